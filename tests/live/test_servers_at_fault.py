"""When etcd, kube-scheduler or the disk lets a run down, the error says so."""

import os
import shlex
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.errors import TargetError
from placecheck.kube.objects import Key
from placecheck.kube.pods import node_of
from placecheck.model.programs import Command
from placecheck.targets.live import binding, probes, watchdog
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.control_plane import ControlPlane

NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "late"}}
CLUSTER = {"levels": {"host": 1}, "node": {"cpu": 1}}


@pytest.fixture
def plane(servers):
    plane = ControlPlane()
    yield plane
    plane.stop()


@pytest.fixture
def scheduler_that(servers, tmp_path, monkeypatch):
    """A control plane, not yet started, whose kube-scheduler claims a version and then runs a command."""
    planes = []

    def make(version, command):
        script = f"""#!/bin/sh\necho '"Starting Kubernetes Scheduler" version="{version}"'; exec {command}\n"""
        (tmp_path / "kube-scheduler").write_text(script)
        (tmp_path / "kube-scheduler").chmod(0o755)
        for name in ("etcd", "kube-apiserver"):
            (tmp_path / name).symlink_to(servers[name].absolute())
        monkeypatch.setenv("KUBEBUILDER_ASSETS", str(tmp_path))
        planes.append(ControlPlane())
        return planes[-1]

    yield make
    for plane in planes:
        plane.stop()


class TestStart:
    def test_a_kube_scheduler_that_binds_nothing_stops_the_start(self, scheduler_that, monkeypatch):
        monkeypatch.setattr(probes, "PATIENCE", 0.5)
        with pytest.raises(TargetError, match="kube-scheduler binds no pod"):
            scheduler_that("unknown", "sleep 600").start()

    def test_a_skewed_kube_scheduler_stops_the_start(self, scheduler_that, servers):
        with pytest.raises(TargetError, match=r"kube-scheduler is of Kubernetes 1\.99 and kube-apiserver of 1\."):
            scheduler_that("v1.99.0", f'{shlex.quote(str(servers["kube-scheduler"]))} "$@"').start()


@pytest.mark.parametrize(("minor", "is_skewed"), [(32, True), (33, False), (34, False), (35, True)])
def test_in_a_cluster_kube_scheduler_may_be_one_minor_version_behind(minor, is_skewed):
    pod = {"spec": {"containers": [{"image": f"example.org/kube-scheduler:v1.{minor}.0"}]}}
    client = SimpleNamespace(request=lambda _, path: {"items": [pod]} if "pods" in path else {"gitVersion": "v1.34.3"})
    if is_skewed:
        with pytest.raises(TargetError, match=rf"kube-scheduler is of Kubernetes 1\.{minor} "):
            binding.check_cluster_skew(client)
    else:
        binding.check_cluster_skew(client)


class TestStall:
    """As on a cluster, where nobody can look at kube-scheduler's process."""

    @pytest.fixture
    def stall(self, shared_plane, process, monkeypatch):
        scheduler = process(os.getpid()).children(shared_plane.directory.resolve())["kube-scheduler"]

        def stall():
            os.kill(scheduler.pid, signal.SIGSTOP)
            monkeypatch.setattr(probes, "PATIENCE", 0.3)
            for name in ("BINDING", "UNSCHEDULABLE"):
                monkeypatch.setattr(binding, name, 0.3)

        yield stall
        os.kill(scheduler.pid, signal.SIGCONT)

    def test_a_pod_that_it_never_looks_at_is_its_fault(self, without_scheduler, stall):
        session, steps = without_scheduler({"cluster": CLUSTER, "steps": [{"submit": {"pod": "a"}}]})
        session.apply(steps[0])
        stall()
        with pytest.raises(TargetError, match=r"kube-scheduler has neither bound nor refused Pod a .* has stalled"):
            session.apply(steps[1])

    def test_its_refusal_counts_only_while_it_is_at_work(self, without_scheduler, stall):
        written = [{"submit": {"pod": "big", "resources": {"cpu": 2}}}, {"addNode": "more"}]
        session, steps = without_scheduler({"cluster": CLUSTER, "steps": written})
        session.apply(steps[0])
        assert node_of(session.apply(steps[1]).objects.get(Key("Pod", "default", "big"))) is None
        stall()
        with pytest.raises(TargetError, match="kube-scheduler has stalled"):
            session.apply(steps[2])


@pytest.mark.parametrize(
    ("blow", "said"),
    [(signal.SIGKILL, "^etcd was killed by signal 9"), (signal.SIGSTOP, "^etcd (was stopped|runs, but does not)")],
)
def test_a_write_is_broken_off_when_etcd_fails(plane, process, core_schemas, monkeypatch, blow, said):
    plane.start()
    etcd = process(os.getpid()).children(plane.directory.resolve())["etcd"]
    api = ClusterApi(plane.client, {"Node": core_schemas["Node"]}, plane.check_alive)
    # So that the request does not end by itself.
    monkeypatch.setattr("placecheck.targets.live.client.REQUEST_TIMEOUT", 600)
    os.kill(etcd.pid, blow)
    try:
        with pytest.raises(TargetError, match=said) as error:
            api.create(NODE)
    finally:
        api.cache.close()
    assert type(error.value) is TargetError
    with pytest.raises(TargetError, match="the API server did not answer"):
        plane.client.request("GET", "/version")


def test_an_etcd_that_runs_and_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "answers", lambda *_: False)
    monkeypatch.setattr(watchdog, "PULSE", 0.01)
    server = SimpleNamespace(check_alive=lambda: None, stop=lambda: None, failure=TargetError)
    dog = watchdog.Watchdog(tmp_path, server, "", server)
    with pytest.raises(TargetError, match="does not answer"):
        dog.examine()
    dog.stop()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_panic_on_a_full_disk_is_put_down_to_the_disk(plane, until):
    plane.start()
    build = plane.spawn(
        Command("build", ["/bin/sh", "-c", "echo 'panic: no certificate'; exit 2"], bool), under_test=True
    )

    def check_on_a_full_disk():
        (plane.directory / "full").symlink_to("/dev/full")
        (plane.directory / "full").replace(plane.directory / "disk-check")
        plane.check_alive()

    until(build.log)
    with pytest.raises(TargetError, match="No space left on device; make room") as error:
        until(check_on_a_full_disk)
    assert type(error.value) is TargetError


def test_the_check_of_the_disk_holds_no_room_for_itself(tmp_path):
    watchdog.check_disk(tmp_path)
    assert list(tmp_path.iterdir()) == []
