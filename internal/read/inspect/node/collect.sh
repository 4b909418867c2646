#!/bin/sh
# Runs on a node, from ssh's standard input, and only reads. Each log follows a line of $mark and its path below /var/log.
# shellcheck disable=SC2154 # mark is set by a line before this script
as_root() {
	if sudo -n true 2>/dev/null; then sudo -n "$@"; else "$@"; fi
}
bounded() { tail -c 2000000; }
file() {
	printf '\n%s %s\n' "$mark" "$1"
	as_root tail -n "$2" "/var/log/$1" 2>/dev/null | bounded
}
journal() {
	printf '\n%s %s\n' "$mark" "$1.log"
	as_root journalctl --quiet --no-pager --output short-iso-precise --unit "$1" --lines "$2" 2>/dev/null | bounded
}
collect() {
	for unit in heat-container-agent os-collect-config; do journal "$unit" 3000; done
	as_root ls -t /var/log/heat-config/heat-config-script 2>/dev/null | head -n 3 | while read -r name; do
		file "heat-config/heat-config-script/$name" 1000
	done
	file cloud-init-output.log 1000
	for unit in kubelet containerd docker crio; do journal "$unit" 500; done
}
collect </dev/null
