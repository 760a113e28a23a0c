"""etcd, kube-apiserver and kube-scheduler as child processes on loopback."""

import json
import os
import random
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, holds, key_of, merged
from placecheck.kube.pods import node_of
from placecheck.model.programs import BURST, QPS, Command, Process
from placecheck.targets.live import probes
from placecheck.targets.live.binding import check_skew, minor_of
from placecheck.targets.live.client import Client, HttpError, path_of
from placecheck.targets.live.clock import clock
from placecheck.targets.live.crds import CRD, without_descriptions
from placecheck.targets.live.processes import START_LIMIT, Child, Program
from placecheck.targets.live.watchdog import Watchdog, check_disk

if TYPE_CHECKING:
    from placecheck.targets.live.holds import HoldWatcher

SERVERS = ("etcd", "kube-apiserver", "kube-scheduler")
# All that a child gets of the environment.
INHERITED = ("PATH", "LD_LIBRARY_PATH", "GOCOVERDIR")
SCHEDULER_VERSION = re.compile(r'Starting Kubernetes Scheduler" version="([^"]+)"')
# Below the range from which Linux takes the ports of outgoing connections, which could take ours meanwhile.
_PORTS = range(10_500, 32_000)
# Go collects garbage a quarter as often, until a process nears the limit. That takes a fifth off its use of CPU.
_GO = {"GOGC": "400", "GOMEMLIMIT": "1GiB"}
# Without these gates, these minor versions of the API server drop fields of devices that a scheduler may read.
_DEVICE_GATES = ("DRAConsumableCapacity", "DRAExtendedResource", "DRAPartitionableDevices")
_DEVICES_IN_ALPHA = (34, 35)


def find_servers() -> dict[str, str]:
    search = os.pathsep.join(filter(None, (os.environ.get("KUBEBUILDER_ASSETS"), os.environ.get("PATH"))))
    found = {name: shutil.which(name, path=search) for name in SERVERS}
    if missing := [name for name, path in found.items() if path is None]:
        raise TargetError(
            f"cannot find {', '.join(missing)} on PATH or in KUBEBUILDER_ASSETS; "
            "conda-forge's packages etcd and kubernetes-server have them"
        )
    return {name: str(Path(path).absolute()) for name, path in found.items() if path}


def inherited() -> dict[str, str]:
    return {name: os.environ[name] for name in INHERITED if name in os.environ}


class ControlPlane:
    """It has no kubelet and no controller manager. `stop` removes every trace of it, however far `start` got."""

    client: Client

    def __init__(self, *, lean: bool = False, events: bool = True) -> None:
        self.lean, self._events = lean, events
        self._servers = find_servers()
        self._scratch = tempfile.TemporaryDirectory(prefix="placecheck-", ignore_cleanup_errors=True)
        self.directory = Path(self._scratch.name)
        self.kubeconfig = self.directory / "kubeconfig"
        self._children: list[Program] = []
        self._ports: set[int] = set()
        self._installed: set[str] = set()
        self._watchdog: Watchdog | None = None
        self._holds: HoldWatcher | None = None

    def start(self) -> None:
        with self._first_cause():
            check_disk(self.directory)
            clients, peers, health = self._etcd_addresses()
            etcd = self._start_etcd(clients, peers, health)
            api_server = self._start_api_server(clients)
            self._watchdog = Watchdog(self.directory, etcd, health, api_server)
            api_server.await_ready()
            self._start_scheduler()

    @contextmanager
    def _first_cause(self) -> Iterator[None]:
        """Whatever goes wrong while the disk, etcd or the API server is failing is put down to that."""
        try:
            yield
        except (TargetError, HttpError, OSError):
            if self._watchdog:
                self._watchdog.examine()
            else:
                check_disk(self.directory)
            raise

    def _start_scheduler(self) -> None:
        """It is ready when it has bound a pod, so that one which cannot fails only once."""
        configuration = {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "clientConnection": {"kubeconfig": str(self.kubeconfig), "qps": QPS, "burst": BURST},
            "leaderElection": {"leaderElect": False},
            "podMaxBackoffSeconds": 1,
        }
        served = self.client.request("GET", "/version")["gitVersion"]
        node = {"metadata": {"name": probes.NAME}, "status": {"allocatable": {"pods": "1"}}}
        pod = {"metadata": {"name": probes.NAME}, "spec": {"containers": probes.CONTAINERS}}
        words = self._words("kube-scheduler", {"config": "scheduler.json", "secure-port": 0})
        with self.trial("/api/v1/nodes", node), self.trial("/api/v1/namespaces/default/pods", pod) as latest:

            def has_bound(scheduler: Process) -> bool:
                is_bound = bool(node_of(latest()))
                if version := SCHEDULER_VERSION.search(scheduler.log()):
                    check_skew(version[1], served)
                return is_bound

            command = Command("kube-scheduler", words, has_bound, {"scheduler.json": configuration})
            self.spawn(command).await_ready("binds no pod", probes.PATIENCE)

    @contextmanager
    def trial(self, collection: str, obj: Obj) -> Iterator[Callable[[], Obj]]:
        """An object on which a program without a port shows that it is at work. Gives a function that reads it."""
        path = f"{collection}/{obj['metadata']['name']}"
        self.client.request("POST", collection, obj)
        yield lambda: self.client.request("GET", path)
        self.client.request("DELETE", path, {"gracePeriodSeconds": 0, "propagationPolicy": "Background"})

    def _etcd_addresses(self) -> tuple[str, str, str]:
        """For its clients, for its peers, and for asking after its health."""
        clients, peers = (f"http://127.0.0.1:{self.free_port()}" for _ in range(2))
        return clients, peers, clients

    def _start_etcd(self, clients: str, peers: str, health: str) -> Child:
        flags = {
            "data-dir": "etcd",
            "listen-client-urls": clients,
            "advertise-client-urls": clients,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
            # A lone member elects itself when this runs out.
            "election-timeout": 200,
            "heartbeat-interval": 40,
            "unsafe-no-fsync": "true",
            **({} if health == clients else {"listen-metrics-urls": health}),
        }
        # etcd keeps this many writes in memory. Unlike a flag, a variable that a release has dropped does no harm.
        env = {"ETCD_SNAPSHOT_COUNT": "1000"}
        etcd = self.spawn(Command("etcd", self._words("etcd", flags), f"{health}/health", env=env))
        etcd.await_ready()
        return etcd

    def _admit(self, user: str, port: int, path: Path) -> None:
        """Give a user a token, in a kubeconfig. The API server reads the tokens as it starts."""
        token = secrets.token_hex(16)
        with (self.directory / "tokens.csv").open("a") as tokens:
            tokens.write(f"{token},{user},{user},system:masters\n")
        cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(self.directory / "tls.crt")}
        kubeconfig = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "local",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "local", "user": {"token": token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "local"}}],
        }
        path.write_text(json.dumps(kubeconfig))

    def _prepare_access(self, port: int) -> dict[str, str]:
        """Returns the API server's flags for it."""
        self.issue(self.directory)
        self._admit("placecheck", port, self.kubeconfig)
        return {"tls-cert-file": "tls.crt", "tls-private-key-file": "tls.key", "token-auth-file": "tokens.csv"}

    def _start_api_server(self, etcd: str) -> Child:
        port = self.free_port()
        flags = {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "endpoint-reconciler-type": "none",
            **self._prepare_access(port),
            "anonymous-auth": "false",
            "authorization-mode": "AlwaysAllow",
            # As ordinary clusters do. Nothing here executes a pod.
            "allow-privileged": "true",
            "service-account-issuer": "https://placecheck.test",
            "service-account-key-file": "tls.key",
            "service-account-signing-key-file": "tls.key",
            "service-cluster-ip-range": "10.0.0.0/24",
            # Both wait for a controller manager: the first to make accounts, the second to lift its taint.
            "disable-admission-plugins": "ServiceAccount,TaintNodesByCondition",
            "enable-priority-and-fairness": "false",
            # These keep etcd small through a long run.
            "event-ttl": "1m",
            "etcd-compaction-interval": "1m",
        }
        groups = [] if self._events else ["events.k8s.io/v1=false"]
        if self._api_server_minor() in _DEVICES_IN_ALPHA:
            flags["feature-gates"] = ",".join(f"{gate}=true" for gate in _DEVICE_GATES)
            groups += [f"resource.k8s.io/{version}=true" for version in ("v1beta1", "v1beta2")]
        if groups:
            flags["runtime-config"] = ",".join(groups)
        server = self.spawn(Command("kube-apiserver", self._words("kube-apiserver", flags), self._is_serving))
        self.client = Client(self.kubeconfig)
        return server

    def _api_server_minor(self) -> int | None:
        said = subprocess.run(self._words("kube-apiserver", {"version": "true"}), capture_output=True, check=False)
        return minor_of(said.stdout.decode(errors="replace"))

    def _words(self, server: str, flags: Mapping[str, object]) -> list[str]:
        return [self._servers[server], *(f"--{name}={value}" for name, value in flags.items())]

    def _is_serving(self, api_server: Process) -> bool:
        assert self._watchdog is not None
        self._watchdog.check()
        with suppress(TargetError, HttpError):
            self.client.request("GET", "/readyz")
            self.client.request("GET", "/api/v1/namespaces/default")
            return True
        return False

    def free_port(self) -> int:
        dice = random.SystemRandom()
        while True:
            port = dice.choice(_PORTS)
            with socket.socket() as probe, suppress(OSError):
                probe.bind(("127.0.0.1", port))
                if port not in self._ports:
                    self._ports.add(port)
                    return port

    def issue(self, folder: Path, *names: str) -> None:
        """The authority's key is not kept. The other is of RSA, as Kubernetes's certificate rotators demand."""
        # A run on a kept control plane need not wait for this import.
        import trustme

        authority = trustme.CA()
        leaf = authority.issue_cert("127.0.0.1", *names, key_type=trustme.KeyType.RSA)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "tls.crt").write_bytes(leaf.cert_chain_pems[0].bytes() + authority.cert_pem.bytes())
        (folder / "tls.key").write_bytes(leaf.private_key_pem.bytes())

    def spawn(self, command: Command, *, under_test: bool = False) -> Child:
        """The child inherits no environment, so no proxy, cloud credential or other kubeconfig can reach it."""
        own = {"HOME": str(self.directory), "TMPDIR": str(self.directory), "KUBECONFIG": str(self.kubeconfig)}
        child = Child(command, self.directory, inherited() | _GO | own, under_test=under_test)
        self.look_after(child)
        return child

    def look_after(self, program: Program) -> None:
        self._children = [*(each for each in self._children if not each.stopped and each is not program), program]

    @property
    def under_test(self) -> list[Program]:
        return [each for each in self._children if each.under_test and not each.stopped]

    def allow_holds(self, allowed: bool) -> None:
        """While they are allowed, the clock stands still whenever a program under test does."""
        if allowed and self._holds is None:
            from placecheck.targets.live.holds import HoldWatcher

            self._holds = HoldWatcher(lambda: [pid for each in self.under_test if (pid := each.pid)])
        elif self._holds and not allowed:
            self._holds.stop()
            self._holds = None

    @property
    def held_seconds(self) -> float:
        return self._holds.seconds if self._holds else 0.0

    def install(self, objects: Iterable[Obj]) -> None:
        with self._first_cause():
            created = [(obj["kind"], self._create(without_descriptions(obj))) for obj in objects]
            deadline = clock.deadline(START_LIMIT)
            for kind, path in created:
                while kind == CRD and not holds(self.client.request("GET", path), "Established"):
                    if clock.now() > deadline:
                        raise TargetError(f"the API server does not serve {path.rpartition('/')[2]}")
                    time.sleep(0.05)

    def _create(self, obj: Obj) -> str:
        """Returns its path. What has been installed before is replaced, as in an upgrade."""
        key = key_of(obj)
        collection = path_of(obj["apiVersion"], f"{key.kind.lower()}s", key._replace(name=""))
        path = f"{collection}/{key.name}"
        try:
            if path in self._installed:
                self.client.request("PUT", path, self._in_place_of(path, obj))
            else:
                self.client.request("POST", collection, obj)
        except HttpError as error:
            raise TargetError(f"the API server refused {key}: {error}") from None
        self._installed.add(path)
        return path

    def _in_place_of(self, path: str, obj: Obj) -> Obj:
        version = self.client.request("GET", path)["metadata"]["resourceVersion"]
        return merged(obj, {"metadata": {"resourceVersion": version}})

    def mark_logs(self) -> None:
        for child in self._children:
            child.mark_log()

    def overlook_panics_in(self, functions: Sequence[str]) -> None:
        for child in self._children:
            child.known_panics = functions

    def logs(self) -> dict[str, str]:
        """Since the mark."""
        return {child.name: child.log_since_mark() for child in self._children}

    def check_alive(self) -> None:
        """Raise TargetError for what has failed first. The system under test is blamed only if nothing else has."""
        with self._first_cause():
            if self._watchdog:
                self._watchdog.check()
            for child in self._children:
                child.check_alive()

    def stop(self) -> None:
        self.allow_holds(False)
        if self._watchdog:
            self._watchdog.stop()
        while self._children:
            self._children.pop().stop()
        if hasattr(self, "client"):
            self.client.close()
        self._scratch.cleanup()
