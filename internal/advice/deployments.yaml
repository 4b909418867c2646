# Where a service's files and tools are in each kind of deployment. {log:heat-engine} in a step stands for the `log`
# of that service. In the entries here, {service} is heat-engine, {project} heat, {part} engine, {container}
# heat_engine and {file} heat.conf.
#
#   log, conf   a file to read
#   in          what stands before a program that is installed with the service
#   restart     a command
#   settings    the name of its settings in a sentence; `apply` then follows, and says how to change them
#
# The first deployment is the default. `paths` are parts of an input's path that tell a deployment.
deployments:
  - name: kolla
    paths: [/kolla/]
    each:
      log: /var/log/kolla/{project}/{service}.log
      conf: /etc/kolla/{service}/{file}
      in: docker exec -it {container}
      restart: systemctl restart kolla-{container}-container
      settings: '{file}'
      apply: >-
        Put that change in /etc/kolla/config/{override} on the deploy host, since Kolla overwrites the file on the
        servers. Applying it restarts the service: `kolla-ansible reconfigure -i INVENTORY -t {project}`.
    except:
      libvirt: {in: docker exec -it nova_libvirt, restart: systemctl restart kolla-nova_libvirt-container}
      openvswitch:
        in: docker exec -it openvswitch_vswitchd
        restart: systemctl restart kolla-openvswitch_db-container
      ovn-nb: {in: docker exec -it ovn_nb_db}
  - name: packages
    paths: [/var/log/heat/, /var/log/magnum/, /var/log/nova/, /var/log/neutron/, /var/log/cinder/]
    each:
      # Debian has nova-compute.log and neutron-server.log; RDO has nova-compute.log and server.log.
      log: /var/log/{project}/*{part}.log
      conf: /etc/{project}/{path}
      in: sudo
      restart: systemctl restart {service}
      settings: '{file}'
      apply: >-
        Make that change in /etc/{project}/{path} on each host that runs {service}, then restart the services that
        read it: `systemctl restart {service}`.
    except:
      libvirt: {restart: systemctl restart libvirtd}
      openvswitch: {restart: systemctl restart ovsdb-server}
      rabbitmq: {restart: systemctl restart rabbitmq-server}
      keystone: {apply: &wsgi 'Make that change in /etc/{project}/{path} on each controller, and restart {service}.'}
      barbican-api: {apply: *wsgi}
      neutron-ml2: {apply: 'Make that change in /etc/neutron/{path} on each controller, and restart neutron-server.'}
  - name: kubernetes
    paths: [/pods/openstack_, _openstack_, /pod-logs/openstack/]
    remote: true
    each:
      log: <(kubectl -n openstack logs -l application={project},component={part} --tail=-1)
      conf: <(kubectl -n openstack exec {workload} -- cat /etc/{project}/{path})
      in: kubectl -n openstack exec -it {workload} --
      restart: kubectl -n openstack rollout restart {workload}
      settings: '{file}'
      apply: >-
        Put that change under `conf` in the values of the {project} chart. Applying it restarts the service:
        `helm -n openstack upgrade {project} CHART --reuse-values -f VALUES`.
    except:
      keystone: {log: '<(kubectl -n openstack logs -l application=keystone,component=api --tail=-1)'}
      libvirt: &daemon {restart: kubectl -n openstack delete pod POD}
      nova-compute: *daemon
      openvswitch: *daemon
      nova-api: {log: '<(kubectl -n openstack logs -l application=nova,component=os-api --tail=-1)'}

# The services that a step may name, with what does not follow from the name. `path` is that of the settings below
# /etc/PROJECT, and `override` the same below /etc/kolla/config. POD is a daemon's pod on the host in question.
services:
  barbican-api: {}
  cinder-scheduler: {}
  cinder-volume: {}
  glance-api: {file: glance-api.conf}
  heat-api: {}
  heat-engine: {}
  keystone: {part: keystone, workload: deploy/keystone-api}
  libvirt: {where: compute, workload: POD}
  magnum-api: {}
  magnum-conductor: {workload: statefulset/magnum-conductor}
  mariadb: {workload: statefulset/mariadb-server}
  neutron-ml2:
    {service: neutron-server, file: ml2_conf.ini, path: plugins/ml2/ml2_conf.ini, override: neutron/ml2_conf.ini}
  neutron-server: {}
  nova-api: {workload: deploy/nova-api-osapi}
  nova-compute: {where: compute, workload: POD}
  nova-conductor: {}
  nova-scheduler: {}
  octavia-api: {}
  octavia-worker: {workload: daemonset/octavia-worker}
  openvswitch: {where: compute, workload: POD}
  ovn-nb: {workload: statefulset/ovn-ovsdb-nb}
  rabbitmq: {workload: statefulset/rabbitmq-rabbitmq}
