"""Brings a stack or a cluster of the lab into one state. The arguments are a function's name and the subject's."""

import sys
from typing import Any

import lab

alice = lab.user()
SCRIPT_ERROR = """+ export OS_PASSWORD=made-up-trustee-password
+ podman pull registry.example.org/hyperkube:v1.99.0
Error: initializing source docker://registry.example.org/hyperkube:v1.99.0: reading manifest v1.99.0 in registry.example.org/hyperkube: manifest unknown
"""


def stack(name: str, resources: dict[str, Any], status: str) -> str:
    template = {"heat_template_version": "2018-08-31", "resources": resources}
    uuid: str = alice.heat("POST", "/stacks", {"stack_name": name, "template": template})["stack"]["id"]
    await_stack(name, status)
    return uuid


def await_stack(prefix: str, status: str) -> None:
    query = "SELECT 1 FROM stack WHERE name LIKE %s AND owner_id IS NULL AND CONCAT(action, '_', status) = %s"
    lab.until(lambda: lab.sql(query, prefix + "%", status), 600, 0.3)


def await_cluster(name: str, status: str) -> None:
    lab.until(lambda: lab.sql("SELECT 1 FROM cluster WHERE name = %s AND status = %s", name, status, database="magnum"), 600)


def fail_script(name: str, status: str) -> None:
    lab.signal(lab.until(lambda: lab.deployments(name), 600)[0], 1, "configuring kubernetes\n", SCRIPT_ERROR)
    await_cluster(name, status)


def hanging_cluster(name: str) -> None:
    alice.cluster(name)
    lab.until(lambda: lab.deployments(name), 600)


def failed_create(name: str) -> None:
    """Follows hanging_cluster."""
    fail_script(name, "CREATE_FAILED")


def healthy_cluster(name: str) -> None:
    alice.cluster(name)

    def complete() -> bool:
        for waiting in lab.deployments(name):
            lab.signal(waiting, stdout="the output of the create\n")
        return bool(lab.sql("SELECT 1 FROM cluster WHERE name = %s AND status = 'CREATE_COMPLETE'", name, database="magnum"))

    lab.until(complete, 600, 2)


def failed_upgrade(name: str) -> None:
    """Follows healthy_cluster."""
    template = alice.cluster_template(name + "-newer", labels={"kube_tag": "v1.99.0"})
    alice.magnum("POST", f"/clusters/{name}/actions/upgrade", {"cluster_template": template, "max_batch_size": 1})
    fail_script(name, "UPDATE_FAILED")


def refused_cluster(name: str) -> None:
    alice.cluster(name, labels={"kube_dashboard_enabled": "perhaps"})
    await_cluster(name, "CREATE_FAILED")


def silent_server(name: str) -> None:
    lab.console(name, """[    9.120331] cloud-init[611]: Cloud-init v. 23.1.2 running 'init' at Mon, 02 Mar 2026 09:14:02 +0000. Up 9.01 seconds.
[  131.402118] cloud-init[611]: 2026-03-02 09:16:04,118 - url_helper.py[ERROR]: Timed out, no response from urls: ['http://169.254.169.254/openstack']
[  131.409870] cloud-init[611]: 2026-03-02 09:16:04,119 - util.py[WARNING]: No active metadata service found
""")
    wait = {"type": "OS::Heat::WaitCondition", "depends_on": "vm", "properties": {"handle": {"get_resource": "handle"}, "timeout": 2}}
    handle = {"type": "OS::Heat::WaitConditionHandle", "properties": {"signal_transport": "TOKEN_SIGNAL"}}
    boot: dict[str, Any] = {"image": "ubuntu-22.04", "flavor": "m1.small", "networks": [{"network": "private"}], "user_data": "made-up-user-data"}
    server = {"type": "OS::Nova::Server", "properties": {"name": name + "-vm", **boot}}
    stack(name, {"vm": server, "handle": handle, "wait": wait}, "CREATE_FAILED")


def blocked_delete(name: str) -> None:
    subnet = {"type": "OS::Neutron::Subnet", "properties": {"network": {"get_resource": "net"}, "cidr": "10.9.0.0/24"}}
    uuid = stack(name, {"net": {"type": "OS::Neutron::Net"}, "subnet": subnet}, "CREATE_COMPLETE")
    network = alice.heat("GET", f"/stacks/{name}/{uuid}/resources/net")["resource"]["physical_resource_id"]
    alice.call("POST", lab.url(9696, "/v2.0/ports"), {"port": {"network_id": network, "name": "left-by-hand"}})
    alice.heat("DELETE", f"/stacks/{name}/{uuid}")
    await_stack(name, "DELETE_FAILED")


globals()[sys.argv[1]](sys.argv[2])
