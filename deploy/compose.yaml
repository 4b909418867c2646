# On each Kolla controller: docker compose -f deploy/compose.yaml up -d
# Settings go in loglens.env beside this file, a LOGLENS_* variable a line.
name: loglens
services:
  loglens:
    image: localhost/loglens
    build:
      context: ..
      dockerfile: deploy/Containerfile
      network: host
    container_name: loglens
    command: [follow, /var/log/kolla]
    restart: unless-stopped
    # Kolla turns off Docker's bridge, and its own containers use the host's network too.
    network_mode: host
    # kolla, and mysql: MariaDB's log is closed to the others.
    group_add: ["42400", "42434"]
    env_file:
      - path: loglens.env
        required: false
    volumes:
      - kolla_logs:/var/log/kolla:ro
      - loglens:/var/lib/loglens
      - /etc/localtime:/etc/localtime:ro
    tmpfs: ["/tmp:size=64m,mode=1777"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Room for a `docker exec loglens loglens search ...` beside the follower.
    mem_limit: 512m
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}
volumes:
  kolla_logs:
    external: true
  loglens:
    name: loglens
