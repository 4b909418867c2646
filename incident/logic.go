package incident

// LogicVersion names the rules by which records become events and events become incidents. It grows whenever the
// same logs may get another answer, so that a store can tell that what it derived is out of date.
const LogicVersion = 3
