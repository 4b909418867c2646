# The .deb and .rpm. scripts/release sets the variables and fills dist/stage.
name: loglens
arch: ${ARCH}
version: ${VERSION}
section: admin
priority: optional
maintainer: The loglens project
description: |-
  Says why a Heat stack, Magnum cluster or CAPO machine failed
  loglens reads the logs of Heat, Magnum, the node agent and CAPO, and says what
  failed, why, which lines prove it, and what to do next.
contents:
  - {src: dist/stage/loglens, dst: /usr/bin/loglens, file_info: {mode: 0755}}
  - {src: dist/stage/man/*, dst: /usr/share/man/man1/}
  - {src: dist/stage/loglens.bash, dst: /usr/share/bash-completion/completions/loglens}
  - {src: dist/stage/loglens.fish, dst: /usr/share/fish/vendor_completions.d/loglens.fish}
  - {src: dist/stage/loglens.zsh, dst: /usr/share/zsh/vendor-completions/_loglens, packager: deb}
  - {src: dist/stage/loglens.zsh, dst: /usr/share/zsh/site-functions/_loglens, packager: rpm}
  - {src: deploy/loglens.service, dst: /usr/lib/systemd/system/loglens.service, file_info: {mode: 0644}}
  - {src: deploy/sos/loglens.py, dst: /usr/share/loglens/sos/loglens.py, file_info: {mode: 0644}}
  - {src: README.md, dst: /usr/share/doc/loglens/README.md, file_info: {mode: 0644}}
  - {src: docs/*, dst: /usr/share/doc/loglens/docs/, file_info: {mode: 0644}}
