# How programs word their errors. Phrases with no capital letter are matched against lower-case text.

# A line with no level of its own reads like an error.
failing: [error, fail, exception, fatal, panic, timed out, traceback, unable to, could not, "couldn't", abort]

# These are taken out of such a line first.
harmless: ["failed=0", "unreachable=0", "failed: 0", "failures: 0", "0 failed", "error=null", "err=nil", pipefail,
           errexit, "--fail", on-failure, no error, failure-domain, failuredomain, failurepolicy, failurethreshold,
           error.log]

# It says what is wrong, rather than only what could not be done.
states: ["cannot ", "can't ", "can not ", denied, refused, not found, "no such ", "invalid ", unreachable, forbidden,
         unauthorized, exceed, "does not ", "doesn't ", not allowed, not permitted, not supported, unsupported,
         "is not ", "are not ", "must ", "already ", "missing ", is required, unknown flag, "unrecognized ",
         not be found, unable to find, could not find, "not enough ", "too many ", "insufficient ", "no suitable ",
         "no valid "]

# The name of an exception class.
class:
  has: [Error, Exception, Fail, NotFound, Invalid, Timeout, Conflict, Forbidden, Unauthorized, BadRequest, Exceed,
        OverQuota, OverLimit, InUse, NotSupported, Unavailable, Denied, Missing, NoValid, Duplicate, "_Remote"]
  unless: {is: [Error]}

# An exception class that only carries another error.
wrapper_class:
  is: [Exception]
  starts: [Failed]
  ends: [ResourceFailure, ResourceInError, ResourceUnknownStatus, RemoteError, ".Error", CalledProcessError,
         CreateError, UpdateError, DeleteError, CreateFailed, ReconcileFailed]

# A clause that only introduces the one after it.
wrapper:
  starts: ["resources.", "resources[", "error ", "failed ", "unable to ", "could not ", "couldn't ", "cannot ",
           "can't "]
  ends: [failed, failure, " error", " err", " instead", error message, reason, exception, cannot be created,
         cannot continue, deploy_status_code, "/returns", serving api]
  has: [" failed to ", " unable to ", " could not ", "machine error ", "_failed ", error occurred]

# So does one that begins with such a verb and goes on.
wrapper_verb:
  is: [create, delete, reconcile, get, update, associate, ensure, resolve]
  ends: [ing]
  unless: {is: [missing, nothing, warning]}

# A clause that is only a severity.
label:
  is: [error, fatal, critical, err, "e"]

# A line that calls itself a warning, as Puppet's, Ansible's and kubectl's do.
warning:
  starts: ["Warning: ", "WARNING: ", "[WARNING]: ", "[DEPRECATION WARNING]", "warning: "]

# The same in a script's output, with the remains of the JSON that held it.
quoted_warning:
  has: ["\"Warning: ", "\\Warning: "]
  unless: {has: [Error, error]}

# A last clause that tells nothing.
empty:
  is: ["", unknown, none, "null", error, failed, failure, state changed, resource not found, not found, eof,
       createerror, updateerror, deleteerror, unknown error, failed to find object, "none) unknown",
       deploy_status_code, internal error, timeout, timed out]

# A reason that says only that something failed, ran out of time or was given up...
vague:
  ends: [timeout occurred, service failed to start, could not be completed, " unhealthy", unhealthy cluster,
         "% complete", timed out, " cancelled", " canceled", " aborted", " received", deadline exceeded, " failed",
         "_failed", is not ready, not yet available, not ready yet]
  has: [timed out waiting, timeout waiting, "timed out (", non-zero status code, non-zero exit, "exit status ",
        exit code, exited with, "instead of one of [", "traceback (most recent", state is error, "state \"error\"",
        status error, error state, changed to error, back-off restarting, "unknown, code: unknown"]

# ...unless it says what could not be reached.
unreached:
  has: ["dial ", connect, handshake, reply to message]

# Something has yet to happen, which tells where work stands but not why.
waiting:
  starts: ["waiting for ", "waiting on ", "waiting up to ", "waiting until ", "failed waiting for ", still waiting,
           "\"back-off ", "back-off "]
  ends: [", retrying", ", requeuing", ", requeueing", ", waiting"]
  has: [requeuing until, already being initialized, is still being, is still provisioning, not yet initialized,
        not yet ready, not yet been, is not ready after]

# Work was given up because of something else.
cancelled:
  ends: [" cancelled", " aborted"]

# A command's complaint that its work was done already: what it should make exists, or what it should remove is gone.
leftover:
  has: [File exists, already exists]
  with:
    has: ["mkdir: ", "ln: ", "mknod: ", "useradd: ", "groupadd: ", "RTNETLINK answers: ",
          "Error from server (AlreadyExists)"]
  or:
    has: ["rm: cannot remove", "rmdir: failed to remove"]
    with: {has: [No such file]}
    or: {has: ["umount: "], with: {has: [not mounted]}}

# The commands by which a script gives up.
giving_up:
  starts: [exit, return, "echo ", "printf ", "trap ", "'[' ", "[[ ", "rc=", cleanup]

# The keys under which a JSON or Python body holds its message, the best first.
body_keys: [message, faultstring, description, error_message, details, detail, explanation, stderr]

# What clients append to an error, and Go's second error from a failed clean-up.
trailers: [" (request-id:", neutron server returns request_ids, "\\ntraceback (most", ": error cleaning up",
           ": error deleting port"]

# What stands before an HTTP status.
before_status: ["(http ", "but got ", "http/1.1\" ", "http/1.0\" ", "http error ", "http/1.1 ", "status code ",
                "status: ", "returned error: ", "http "]
