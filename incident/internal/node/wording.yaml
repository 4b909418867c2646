# The services whose logs are the agent's or its scripts'.
services: [heat-container-agent, heat-config-script, os-collect-config, os-refresh-config, heat-config]
# On a Magnum node the agent's container has one of these tags in the journal.
runtimes: [podman, runc, conmon]

# The lines by which the agent tells what it runs.
started: {starts: ["Running "], with: {has: [/hooks/]}}
returned: {starts: ["Completed "], with: {has: [/hooks/]}}
notifying: {starts: [Running heat-config-notify]}
owner: {starts: [deploy_stack_id=]}
failed: {starts: [Error running /]}

# Programs that the agent runs around each script. Only their errors are kept.
housekeeping: {has: [dib-run-parts, os-refresh-config, os-apply-config]}
# One step of a script has ended well.
step_ended: {starts: ["Finished running ", "END: "]}
# A script checks what it has downloaded.
checksum: {has: [checksum, sha256sum], ends: [FAILED open or read]}
