# Runs loglens on each Kolla controller, from kolla-ansible's own inventory:
#   ansible-playbook -i multinode deploy/playbook.yaml -e loglens_image=registry.example.org/loglens:1.0
# It takes docker or podman from Kolla's globals.yml in loglens_kolla_dir.
# Settings go in the dictionary loglens_env; keep it in a vault if it holds a webhook or a token.
- name: Run loglens beside Heat
  hosts: "{{ loglens_hosts | default('control') }}"
  become: true
  gather_facts: false
  vars:
    loglens_kolla_dir: "{{ lookup('env', 'KOLLA_CONFIG_PATH') or '/etc/kolla' }}"
    loglens_engine: "{{ kolla_container_engine | default('docker') }}"
    loglens_env_file: /etc/loglens/loglens.env
    loglens_settings: "{{ {'LOGLENS_WRITER': inventory_hostname} | combine(loglens_env | default({})) }}"
    loglens_run:
      - --name=loglens
      - --restart=unless-stopped
      - --network=host
      - --group-add=42400 # kolla
      - --group-add=42434 # mysql, for MariaDB's log
      - --env-file={{ loglens_env_file }}
      - --volume=kolla_logs:/var/log/kolla:ro
      - --volume=loglens:/var/lib/loglens
      - --volume=/etc/localtime:/etc/localtime:ro
      - --tmpfs=/tmp:size=64m,mode=1777
      - --read-only
      - --cap-drop=ALL
      - --security-opt=no-new-privileges
      - --memory=512m
      - --log-driver=json-file
      - --log-opt=max-size=10m
      - "{{ loglens_image }}"
      - follow
      - "{{ loglens_path | default('/var/log/kolla') }}"
    # The container carries this as a label, and is replaced when it differs.
    loglens_wanted: "{{ [loglens_run, loglens_settings, loglens_image_id.stdout] | to_json(sort_keys=true) | hash('sha256') }}"
  tasks:
    - name: Check that an image is named
      ansible.builtin.assert:
        that: loglens_image is defined
        fail_msg: Set loglens_image to an image built from deploy/Containerfile.
        quiet: true

    # Only the kolla-ansible command passes these files to Ansible.
    - name: Read Kolla's settings
      ansible.builtin.include_vars: "{{ item }}"
      loop: "{{ query('fileglob', loglens_kolla_dir ~ '/globals.yml') + query('fileglob', loglens_kolla_dir ~ '/globals.d/*.yml') | sort }}"
      no_log: true
      tags: [engine]

    # Without this check the engine would make an empty volume of that name.
    - name: Check that Kolla's log volume is there
      ansible.builtin.command:
        argv: ["{{ loglens_engine }}", volume, inspect, kolla_logs]
      changed_when: false
      tags: [engine]

    - name: Pull the image
      ansible.builtin.command:
        argv: ["{{ loglens_engine }}", pull, --quiet, "{{ loglens_image }}"]
      when: loglens_pull | default(true) | bool
      changed_when: false

    - name: Identify the image
      ansible.builtin.command:
        argv: ["{{ loglens_engine }}", image, inspect, !unsafe "--format={{.Id}}", "{{ loglens_image }}"]
      register: loglens_image_id
      changed_when: false
      check_mode: false

    - name: Make the directory for the settings
      ansible.builtin.file:
        path: "{{ loglens_env_file | dirname }}"
        state: directory
        mode: "0755"

    - name: Write the settings
      ansible.builtin.copy:
        dest: "{{ loglens_env_file }}"
        content: |
          {% for name, value in loglens_settings | dictsort %}
          {{ name }}={{ value }}
          {% endfor %}
        mode: "0600"
      no_log: true

    - name: Look at the container
      ansible.builtin.command:
        argv: ["{{ loglens_engine }}", container, inspect, !unsafe "--format={{.State.Running}} {{.Config.Labels.loglens}}", loglens]
      register: loglens_container
      failed_when: false
      changed_when: false
      check_mode: false

    - name: Replace the container
      when: loglens_container.stdout != 'true ' ~ loglens_wanted
      block:
        - name: Stop and remove the old one
          ansible.builtin.command:
            argv: ["{{ loglens_engine }}", "{{ item }}", loglens]
          loop: [stop, rm]
          when: loglens_container.rc == 0
          changed_when: true

        - name: Start the new one
          ansible.builtin.command:
            argv: "{{ [loglens_engine, 'run', '--detach', '--label=loglens=' ~ loglens_wanted] + loglens_run }}"
          changed_when: true
