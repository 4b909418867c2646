// Package manual has no code. Its tests hold the README and docs/ to the product: they run the commands that the
// pages give, the sos plugin among them, and check the JSON Schema, the links and the order of the packages.
package manual
