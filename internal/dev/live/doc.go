// Package live tests the commands against real parts: Keystone, Heat and Magnum, kube-apiserver, and sshd.
// .ci/live runs its tests; anywhere else they skip.
package live
