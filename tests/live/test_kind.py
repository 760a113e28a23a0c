"""What the kind and cluster targets do before they reach a cluster. `kind` and `docker` are scripts that keep a log."""

import json
import socket
from importlib.util import find_spec

import pytest

from placecheck.cli import main
from placecheck.errors import TargetError
from placecheck.model.options import KindOptions
from placecheck.targets.live.kind.cluster import KindCluster

SCENARIO = "name: One pod\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\n"
MANIFESTS = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: manager
  labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager}
spec:
  template: {spec: {containers: [{name: manager, image: theirs, args: [--config=c, --feature-gates=Old=true]}]}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data: {controller_manager_config.yaml: "{webhook: {port: 9443}}"}
"""
KIND = """\
echo "$1 $2" >> "$LOGS/kind"
for word; do case $word in --kubeconfig=*) /bin/cat "$LOGS/kubeconfig" > "${word#*=}";; esac; done
case $1 in get) docker ps && echo theirs;; "$FAILING") exit 1;; esac
"""
KUBECTL = """\
for word; do case $word in --filename=*) /bin/cat "${word#*=}" > "$LOGS/applied";; esac; done
"""
PODMAN = """\
case "$1 $*" in
image*mine:1) echo '["localhost/other:2", "localhost/mine:1"]';;
save*) echo "$3" > "${2#*=}";;
*) echo no such image >&2; exit 125;;
esac
"""
# As the real one, it cannot load from Podman by an image's name.
KIND_ON_PODMAN = """\
case "$1 $2" in
"load docker-image") exit 1;;
"load image-archive") /bin/cat "$4" > "$LOGS/loaded";;
create*) for word; do case $word in --kubeconfig=*) /bin/cat "$LOGS/kubeconfig" > "${word#*=}";; esac; done;;
esac
"""
TOKEN = "a-very-secret-token"
KIND_FLAGS = ("--target", "kind", "--kueue-manifests", "manifests.yaml", "--kueue-image", "mine:1")
needs_extra = pytest.mark.skipif(find_spec("pytest_kind") is None, reason="needs the extra [kind]")


@pytest.fixture
def program(tmp_path):
    def write(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    (tmp_path / "bin").mkdir()
    for name, script in {"docker": "", "kind": KIND, "kubectl": KUBECTL}.items():
        write(name, script)
    return write


@pytest.fixture
def run(tmp_path, program, kubeconfig_for, monkeypatch, start):
    """Runs one scenario. The cluster's port is the test's own, and refuses connections."""

    def run(*arguments):
        status, output = start("one.scenario.yaml", *arguments).end()
        assert "Traceback" not in output
        assert TOKEN not in output
        return status, output

    (tmp_path / "one.scenario.yaml").write_text(SCENARIO)
    (tmp_path / "manifests.yaml").write_text(MANIFESTS)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("KIND_EXPERIMENTAL_PROVIDER", raising=False)
    monkeypatch.setenv("LOGS", str(tmp_path))
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KUBECONFIG", str(kubeconfig_for(f"http://127.0.0.1:{port.getsockname()[1]}", TOKEN)))
        yield run


def changes(tmp_path):
    return [line for line in (tmp_path / "kind").read_text().splitlines() if line.endswith(" cluster")]


@needs_extra
@pytest.mark.parametrize("workers", ["0", "2"])
def test_no_container_engine_gives_exit_3_and_says_what_to_install(run, tmp_path, workers):
    (tmp_path / "bin" / "docker").unlink()
    status, output = run(*KIND_FLAGS, "-n", workers)
    assert status == 3, output
    assert "install and start Docker or Podman" in output


@needs_extra
def test_an_engine_that_does_not_run_is_quoted(run, program):
    program("docker", "echo cannot connect to the daemon >&2; exit 1")
    status, output = run(*KIND_FLAGS)
    assert status == 3, output
    assert "`kind get clusters` failed: cannot connect to the daemon" in output


def test_a_missing_kind_is_named_and_not_downloaded(run, tmp_path):
    (tmp_path / "bin" / "kind").unlink()
    status, output = run(*KIND_FLAGS)
    assert status == 3, output
    assert "needs `kind` on PATH" in output


@needs_extra
@pytest.mark.parametrize(
    ("flags", "failing", "wanted"),
    [
        ((), "", ["create", "delete"]),
        (("-n", "2"), "", ["create", "delete"]),
        ((), "load", ["create", "delete"]),
        (("--kind-keep",), "", ["create"]),
        (("--kind-cluster", "new"), "", ["create", "delete"]),
        (("--kind-cluster", "new"), "create", ["create"]),
        (("--kind-cluster", "theirs"), "", []),
    ],
)
def test_only_a_cluster_that_the_run_has_created_is_deleted(run, tmp_path, monkeypatch, flags, failing, wanted):
    monkeypatch.setenv("FAILING", failing)
    status, output = run(*KIND_FLAGS, *flags)
    assert status == 3, output
    assert changes(tmp_path) == [f"{each} cluster" for each in wanted]
    assert ("kind delete cluster --name placecheck-" in output) == ("--kind-keep" in flags)
    assert list((tmp_path / "scratch").glob("placecheck-*")) == []
    assert not (tmp_path / ".pytest-kind").exists()


@needs_extra
def test_the_system_is_installed_with_the_users_image_and_gates(run, tmp_path):
    run(*KIND_FLAGS, "--feature-gates", "TASBalancedPlacement=true")
    deployment, config_map = json.loads((tmp_path / "applied").read_text())["items"]
    assert deployment["spec"]["template"]["spec"]["containers"] == [
        {"name": "manager", "image": "mine:1", "imagePullPolicy": "Never", "args": ["--config=c"]}
    ]
    config = json.loads(config_map["data"]["controller_manager_config.yaml"])
    assert (config["featureGates"], config["webhook"]) == ({"TASBalancedPlacement": True}, {"port": 9443})


@needs_extra
@pytest.mark.parametrize(
    ("docker", "provider"), [(None, ""), ("podman version 5.0.0", ""), ("Docker version 28.0.0", "podman")]
)
def test_an_image_is_loaded_from_podman(run, program, tmp_path, monkeypatch, docker, provider):
    program("podman", PODMAN)
    program("kind", KIND_ON_PODMAN)
    program("docker", f"echo {docker}") if docker else (tmp_path / "bin" / "docker").unlink()
    monkeypatch.setenv("KIND_EXPERIMENTAL_PROVIDER", provider)
    cluster = KindCluster(KindOptions())
    cluster.load(cluster.full_name("mine:1"))
    assert (tmp_path / "loaded").read_text() == "localhost/mine:1\n"
    with pytest.raises(TargetError, match="Podman does not have the image absent:1"):
        cluster.full_name("absent:1")
    cluster.stop()


@needs_extra
@pytest.mark.parametrize(("docker", "image"), [("", "localhost/mine:1"), ("Docker version 28.0.0", "mine:1")])
def test_the_deployment_names_the_image_as_the_engine_does(run, program, tmp_path, docker, image):
    program("podman", PODMAN)
    program("docker", f"echo {docker}")
    run(*KIND_FLAGS)
    deployment = json.loads((tmp_path / "applied").read_text())["items"][0]
    assert deployment["spec"]["template"]["spec"]["containers"][0]["image"] == image


@needs_extra
def test_manifests_without_the_system_are_refused_before_a_cluster_is_made(run, tmp_path):
    (tmp_path / "manifests.yaml").write_text(MANIFESTS.partition("---")[2])
    status, output = run(*KIND_FLAGS)
    assert status == 2, output
    assert "expected one Deployment labelled" in output
    assert not (tmp_path / "kind").exists()


def test_a_cluster_that_does_not_answer_gives_exit_3_and_a_report_without_the_token(run, tmp_path):
    status, output = run("--target", "cluster", "--context", "mine", "--report", "r.json", "--junitxml", "r.xml")
    assert status == 3, output
    for name in ("r.json", "r.xml"):
        assert "the API server did not answer" in (tmp_path / name).read_text()
        assert TOKEN not in (tmp_path / name).read_text()


def test_a_damaged_kubeconfig_is_not_quoted(run, tmp_path):
    (tmp_path / "kubeconfig").write_text(f"users: [{{token: {TOKEN}")
    status, output = run("--target", "cluster", "--context", "mine")
    assert status == 2, output
    assert "not a usable kubeconfig" in output


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run --target cluster", "acts only on a context that you name"),
        ("run --target cluster --context mien", "'mine'"),
        ("run --target cluster --context mine --kubeconfig absent", "absent: no such file"),
        ("run --target cluster --context mine --kueue-manifests manifests.yaml", "is for --target local or kind"),
        ("run --context mine", "--context is for --target cluster"),
        ("run --kueue-image mine:1", "--kueue-image is for --target kind"),
        ("run --target kind", "give --kueue-manifests"),
        ("run --target kind --kueue-manifests manifests.yaml --kueue-bin x", "--kueue-bin is for --target local"),
        ("run --target kind --kueue-manifests manifests.yaml --kind-config absent", "absent: no such file"),
        ("clean", "--context"),
    ],
)
def test_bad_usage_gives_exit_2(run, tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main([*words.split(), *(["one.scenario.yaml"] if words.startswith("run") else [])])
    assert stop.value.code == 2
    assert message in "".join(capsys.readouterr())
    assert not (tmp_path / "kind").exists()
