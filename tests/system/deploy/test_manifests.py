"""What the deployment files must agree on with the code. .ci/deploy checks their form."""

import re

import pytest
import yaml

from fairtable_cli.supervisor.supervisor import SERVICES
from fairtable_domain.match_ids import engine_name
from fairtable_rules import games
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.permissions import may_call
from fairtable_runtime.rpc.service_auth import KINDS, ServiceCredentials, kind_of
from fairtable_runtime.site_time.sync import ANSWERING
from tests.system.deploy.compose import REPOSITORY, services

KUBERNETES = REPOSITORY / "deploy/kubernetes"
PRODUCERS = ("accounts", "engine", "matchmaking", "review", "tournaments")
FURTHER_APIS = {
    "accounts": ("site",),
    "review": ("archive",),
    "messages": ("inbox", "push", "email", "chat", "privacy"),
}
EVERY_SERVICE = {*SERVICES, *map(engine_name, games())}


def admitted(kind, port):
    policies = [policy["spec"] for policy in yaml.safe_load_all((KUBERNETES / "network-policies.yml").read_text())]
    return {
        caller
        for policy in policies
        if policy["podSelector"] in ({}, {"matchLabels": {"kind": kind}})
        for rule in policy.get("ingress", ())
        if {"port": port} in rule["ports"]
        for source in rule["from"]
        for caller in source["podSelector"]["matchExpressions"][0]["values"]
    }


def methods_of(kind):
    apis = {kind, "status", *FURTHER_APIS.get(kind, ())}
    apis |= {"facts"} if kind in PRODUCERS else set()
    apis |= {"time"} if kind in ANSWERING else set()
    apis |= set() if kind in ("gateway", "dealer") else {"store"}
    for file in (REPOSITORY / "protos/fairtable_proto/v1").glob("*.proto"):
        if file.stem in apis:
            yield from (f"{file.stem.title()}Service/{name}" for name in re.findall(r"\brpc (\w+)\(", file.read_text()))


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"operator"}))
def test_the_network_admits_exactly_those_whose_pass_would_do(kind):
    assert admitted(kind, 7000) == {c for c in KINDS for method in methods_of(kind) if may_call(c, method)}


def test_the_network_admits_to_the_bus_those_who_can_sign_in_to_it():
    users = authorization({kind: ServiceCredentials(kind, bytes(32)) for kind in KINDS})["users"]
    assert admitted("nats", 4222) == {user["user"] for user in users}


def test_only_the_messages_service_may_leave_the_cluster_and_only_it_gets_the_mail_password():
    policies = [policy["spec"] for policy in yaml.safe_load_all((KUBERNETES / "network-policies.yml").read_text())]
    leaving = [
        policy["podSelector"]
        for policy in policies
        for rule in policy.get("egress", ())
        if any("ipBlock" in place for place in rule["to"])
    ]
    assert leaving == [{"matchLabels": {"kind": "messages"}}]
    told = [name for name, service in services().items() if "FAIRTABLE_SMTP_URL" in service.get("environment", {})]
    assert told == ["messages"]


def test_compose_and_kubernetes_run_every_service():
    named = {service.get("environment", {}).get("FAIRTABLE_NAME") for service in services().values()}
    assert EVERY_SERVICE - {"feed"} <= named
    files = (yaml.safe_load_all(file.read_text()) for file in KUBERNETES.glob("*.yml"))
    workloads = {found["metadata"]["name"] for file in files for found in file if "template" in found.get("spec", ())}
    assert workloads >= EVERY_SERVICE


def test_a_container_is_given_only_its_own_secrets():
    for name, service in services().items():
        drawers = {mount.split(":")[0].split("/")[2] for mount in service["volumes"] if mount.startswith("./secrets")}
        assert drawers <= ({"operator", "keys"} if name == "operator" else {kind_of(name)}), name
