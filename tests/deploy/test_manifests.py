"""What an API server does not check: that the resources agree with each other and with Parlor."""

import base64
import ipaddress
from importlib.metadata import version
from ipaddress import ip_address, ip_network

import pytest

from tests.deploy import files
from tests.deploy.commands import parsed
from tests.deploy.files import of_kind, within


@pytest.fixture(params=files.INSTALLATIONS)
def resources(request):
    return files.manifests(request.param)


def pods(resources):
    return {name: d["spec"]["template"] for name, d in of_kind(resources, "Deployment").items()}


def container(pod):
    (only,) = pod["spec"]["containers"]
    return only


def ports(pod):
    return {port["name"]: port["containerPort"] for port in container(pod)["ports"]}


def matches(selector, pod):
    labels = pod["metadata"]["labels"]
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        rule["operator"] == "In" and labels.get(rule["key"]) in rule["values"]
        for rule in selector.get("matchExpressions", [])
    )


def selected(resources, selector):
    return {name for name, pod in pods(resources).items() if matches(selector, pod)}


def behind(resources, service_name):
    """The name of the Deployment that a Service leads to, and its pod's port for each port."""
    spec = of_kind(resources, "Service")[service_name]["spec"]
    (name,) = selected(resources, {"matchLabels": spec["selector"]})
    named = ports(pods(resources)[name])
    return name, {p[key]: named[p["targetPort"]] for p in spec["ports"] for key in ("name", "port")}


def options(resources, name):
    settings, variables = container(pods(resources)[name]), {}
    for source in settings.get("envFrom", []):
        if secret := source.get("secretRef"):
            assert secret["optional"]
            assert f"a Secret named `{secret['name']}`" in files.GUIDE
        else:
            variables |= of_kind(resources, "ConfigMap")[source["configMapRef"]["name"]]["data"]
    for variable in settings.get("env", []):
        reference = variable["valueFrom"]["secretKeyRef"]
        if secret := of_kind(resources, "Secret").get(reference["name"]):
            value = base64.b64decode(secret["data"][reference["key"]]).decode()
        else:
            assert "secret generic {name} --from-literal={key}=".format(**reference) in files.GUIDE
            value = "rediss://outside.example.org"
        variables[variable["name"]] = value
    return parsed(files.image(name), settings["args"], variables)


@pytest.mark.parametrize("name", ["relay", "web"])
def test_a_server_takes_its_settings_and_listens_where_its_pod_says(resources, name):
    given, pod = options(resources, name), pods(resources)[name]
    assert ports(pod) == {"http": given["port"], "metrics": given["metrics_port"]}
    assert container(pod)["livenessProbe"]["httpGet"]["path"] == "/healthz"
    assert container(pod)["readinessProbe"]["httpGet"]["path"] == "/readyz"
    assert container(pod)["image"].endswith(f"parlor-{name}:{version('parlor')}")
    assert files.image(name)["user"].startswith(f"{pod['spec']['securityContext']['runAsUser']}:")


def test_a_relay_has_time_to_drain_and_trusts_no_public_address(resources):
    given, pod = options(resources, "relay"), pods(resources)["relay"]
    pause = container(pod)["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["spec"]["terminationGracePeriodSeconds"] >= pause + given["drain_seconds"] + 5
    assert any(ipaddress.ip_address("10.244.0.9") in net for net in given["trusted_proxies"])
    assert not any(network.is_global for network in given["trusted_proxies"])


def test_probes_mounts_and_resources_of_every_pod(resources):
    for name, pod in pods(resources).items():
        settings = container(pod)
        for probe in within(settings, "port"):
            assert probe["port"] in ports(pod)
        for volume in within(pod, "configMap"):
            assert volume["configMap"]["name"] in of_kind(resources, "ConfigMap")
        assert settings["resources"]["requests"].keys() == {"cpu", "memory"}
        assert settings["resources"]["limits"]["memory"]
        assert settings["securityContext"]["readOnlyRootFilesystem"]
        for spread in pod["spec"].get("topologySpreadConstraints", []):
            assert selected(resources, spread["labelSelector"]) == {name}


def test_services_autoscalers_and_budgets_find_their_own_deployment(resources):
    for name in of_kind(resources, "Service"):
        assert behind(resources, name)[0] == name.removesuffix("-replicas")
    for name in ("relay", "web"):
        autoscaler = of_kind(resources, "HorizontalPodAutoscaler")[name]["spec"]
        budget = of_kind(resources, "PodDisruptionBudget")[name]["spec"]
        assert autoscaler["scaleTargetRef"]["name"] == name
        assert autoscaler["minReplicas"] > budget["maxUnavailable"]
        assert selected(resources, budget["selector"]) == {name}
        assert "replicas" not in of_kind(resources, "Deployment")[name]["spec"]


def test_one_entrance_leads_to_the_relays_and_the_site(resources):
    (entrance,) = (item for item in resources if item["kind"] in ("Ingress", "HTTPRoute"))
    routes = {}
    for rule in within(entrance, "backend"):
        service = rule["backend"]["service"]
        routes[rule["path"]] = service["name"], service["port"]["name"]
    for rule in within(entrance, "backendRefs"):
        (service,) = rule["backendRefs"]
        routes[rule["matches"][0]["path"]["value"]] = service["name"], service["port"]
    for path, wanted in {"/ws": "relay", "/": "web"}.items():
        service, port = routes[path]
        name, targets = behind(resources, service)
        assert (name, targets[port]) == (wanted, options(resources, wanted)["port"])
    for tls in entrance["spec"].get("tls", []):
        assert tls["hosts"] == [rule["host"] for rule in entrance["spec"]["rules"]]


def test_proxies_are_told_of_websockets_and_of_slow_downloads(resources):
    (entrance,) = (item for item in resources if item["kind"] in ("Ingress", "HTTPRoute"))
    if entrance["kind"] == "HTTPRoute":
        assert [rule["timeouts"] for rule in entrance["spec"]["rules"]] == [{"request": "0s"}] * 2
        return
    notes = entrance["metadata"]["annotations"]
    services = {r["path"]: r["backend"]["service"]["name"] for r in within(entrance, "backend")}
    assert services[notes["projectcontour.io/websocket-routes"]] == "relay"
    assert notes["nginx.org/websocket-services"] == "relay"
    most = of_kind(resources, "Service")["relay"]["metadata"]["annotations"]
    assert (
        int(most["projectcontour.io/max-connections"]) > options(resources, "relay")["max_sockets"]
    )


def test_the_web_service_trusts_the_proxies_that_the_relays_do(resources):
    trusted = [options(resources, name)["trusted_proxies"] for name in ("relay", "web")]
    assert trusted[0] == trusted[1]


def allows(resources, source, target, port):
    """By the network policies, for two pods of the namespace."""

    def side(kind, own, other, peers):
        policies = [
            policy["spec"]
            for policy in of_kind(resources, "NetworkPolicy").values()
            if kind in policy["spec"]["policyTypes"] and matches(policy["spec"]["podSelector"], own)
        ]
        return not policies or any(
            ("ports" not in rule or port in [entry["port"] for entry in rule["ports"]])
            and (peers not in rule or any(matches(p["podSelector"], other) for p in rule[peers]))
            for policy in policies
            for rule in policy.get(kind.lower(), [])
        )

    source, target = pods(resources)[source], pods(resources)[target]
    return side("Egress", source, target, "to") and side("Ingress", target, source, "from")


def test_the_network_policies_allow_what_is_needed_and_little_more():
    resources = files.manifests("local")
    allowed = {
        (source, target, name)
        for source in pods(resources)
        for target, pod in pods(resources).items()
        for name, port in ports(pod).items()
        if source != target and allows(resources, source, target, port)
    }
    servers = ("relay", "web")
    assert allowed == {
        ("relay", "redis", "redis"),
        ("grafana", "prometheus", "http"),
        *(("prometheus", server, "metrics") for server in servers),
        *(
            (pod, server, "http")
            for pod in ("proxy", "prometheus", "grafana")
            for server in servers
        ),
    }


def test_relays_reach_push_services_but_no_private_address(resources):
    (rule,) = of_kind(resources, "NetworkPolicy")["relay-to-push-services"]["spec"]["egress"]

    def is_open(address):
        return any(
            ip_address(address) in ip_network(block["cidr"])
            and not any(ip_address(address) in ip_network(net) for net in block.get("except", []))
            for block in (peer["ipBlock"] for peer in rule["to"])
        )

    assert rule["ports"] == [{"port": 443}]
    assert all(map(is_open, ("203.0.113.7", "2001:db8::7")))
    assert not any(map(is_open, ("10.96.0.1", "172.18.0.2", "169.254.0.1", "fd00::1")))


def test_a_full_redis_refuses_strangers_before_it_is_killed():
    services = files.compose(COMPOSE_PROFILES="cluster")
    for name in ("redis", "shard-1", "shard-2", "shard-3"):
        assert "--maxmemory 2gb" in " ".join(services[name]["command"])
    (redis,) = pods(files.manifests("local"))["redis"]["spec"]["containers"]
    most = redis["args"][redis["args"].index("--maxmemory") + 1]
    limit = redis["resources"]["limits"]["memory"]
    assert 2 * int(most.removesuffix("mb")) <= int(limit.removesuffix("Mi"))


def test_redis_keeps_mailboxes_on_a_volume():
    resources, services = files.manifests("local"), files.compose(COMPOSE_PROFILES="cluster")
    for name in ("redis", "shard-1", "shard-2", "shard-3"):
        assert "--appendonly yes" in " ".join(services[name]["command"])
        assert [(v["source"], v["target"]) for v in services[name]["volumes"]] == [(name, "/data")]
    (volume,) = pods(resources)["redis"]["spec"]["volumes"]
    claims = of_kind(resources, "PersistentVolumeClaim")
    assert volume["persistentVolumeClaim"]["claimName"] in claims


def test_composes_configuration_finds_the_same_names_in_the_local_cluster():
    resources = files.manifests("local")
    for handler in within(files.caddy(":8000"), "dynamic_upstreams"):
        lookup = handler["dynamic_upstreams"]
        assert int(lookup["port"]) in behind(resources, lookup["name"])[1]
    for job in files.PROMETHEUS["scrape_configs"]:
        ((service,), port) = (job["dns_sd_configs"][0][key] for key in ("names", "port"))
        name, targets = behind(resources, service)
        assert (f"parlor-{name}", targets["metrics"]) == (job["job_name"], port)
        assert of_kind(resources, "Service")[service]["spec"]["clusterIP"] == "None"


@pytest.mark.parametrize("name", ["grafana", "prometheus", "proxy", "redis"])
def test_the_local_cluster_runs_composes_image_with_composes_files(name):
    resources, service = files.manifests("local"), files.compose(GAME_REDIS_MEMORY="128mb")[name]
    pod = pods(resources)[name]
    assert container(pod)["image"] == service["image"]
    assert container(pod).get("args") == service.get("command")
    volumes = {volume["name"]: volume for volume in pod["spec"].get("volumes", [])}
    mounts = {m["mountPath"]: volumes[m["name"]] for m in container(pod).get("volumeMounts", [])}
    for mount in service.get("volumes", []):
        volume = mounts[mount["target"]]
        if mount["type"] == "bind":
            source = files.ROOT / mount["source"]
            data = of_kind(resources, "ConfigMap")[volume["configMap"]["name"]]["data"]
            for file, text in data.items():
                assert (source / file if source.is_dir() else source).read_text() == text


def test_with_the_cluster_component_relays_have_its_url_and_reach_its_nodes():
    resources = files.manifests("guide-2")
    (variable,) = container(pods(resources)["relay"])["env"]
    assert variable["valueFrom"]["secretKeyRef"] == {"name": "redis-cluster", "key": "url"}
    (opened,) = within(of_kind(resources, "NetworkPolicy")["relay-to-redis"], "endPort")
    assert "`redis-cluster` {port} to {endPort} |".format(**opened) in files.GUIDE


def test_the_operator_gives_the_jobs_the_names_that_compose_does():
    resources = files.manifests("guide-1")
    monitor = of_kind(resources, "PodMonitor")["parlor"]["spec"]
    watched = [pods(resources)[name] for name in selected(resources, monitor["selector"])]
    jobs = {pod["metadata"]["labels"][monitor["jobLabel"]] for pod in watched}
    assert jobs == {job["job_name"] for job in files.PROMETHEUS["scrape_configs"]}
    assert all(monitor["podMetricsEndpoints"][0]["port"] in ports(pod) for pod in watched)
