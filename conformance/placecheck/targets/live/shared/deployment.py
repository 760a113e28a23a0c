"""The Deployment in which a cluster runs the system: finding it, reading it, restarting it, and noticing its death."""

import signal
import time
from collections.abc import Iterator
from urllib.parse import quote

from placecheck.errors import TargetError, UnsupportedError
from placecheck.kube.objects import Obj, dig, holds
from placecheck.kube.pods import is_terminating
from placecheck.model.packaging import Identity, Packaging
from placecheck.model.steps import Settings
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.clock import clock
from placecheck.targets.live.deaths import death, log_tail, refused_gate, without_jobs

# It may have to pull its image, and waits for the kubelet to mount a new certificate.
START_LIMIT = 300.0
# The version and the gates are among the first lines of the log.
_HEAD_BYTES = 262_144

Lives = frozenset[tuple[str, int]]
"""Each pod's UID, and how often its containers have restarted."""


def _statuses(pod: Obj) -> list[Obj]:
    return list(dig(pod, "status", "containerStatuses", default=()))


def _lives(pods: list[Obj]) -> Lives:
    return frozenset((pod["metadata"]["uid"], sum(each["restartCount"] for each in _statuses(pod))) for pod in pods)


class Deployment:
    def __init__(self, client: Client, name: str, packaging: Packaging) -> None:
        self._client, self._name, self._packaging = client, name, packaging
        found = client.request("GET", f"/apis/apps/v1/deployments?labelSelector={quote(packaging.selector)}")["items"]
        if len(found) != 1:
            raise TargetError(
                f"expected one Deployment of {name}, labelled {packaging.selector}, and found {len(found)}"
            )
        metadata, labels = found[0]["metadata"], dig(found[0], "spec", "selector", "matchLabels", default={})
        self._core = f"/api/v1/namespaces/{metadata['namespace']}"
        self._path = f"/apis/apps/v1/namespaces/{metadata['namespace']}/deployments/{metadata['name']}"
        self._selector = quote(",".join(f"{label}={value}" for label, value in labels.items()))

    def _pods(self) -> list[Obj]:
        return list(self._client.request("GET", f"{self._core}/pods?labelSelector={self._selector}")["items"])

    def _log(self, pod: Obj, query: str) -> str:
        path = f"{self._core}/pods/{pod['metadata']['name']}/log?container={self._packaging.container}&{query}"
        try:
            return self._client.text(path)
        except HttpError as error:
            return f"(no log: {error})"

    def _config_maps(self, deployment: Obj) -> Iterator[Obj]:
        for volume in dig(deployment, "spec", "template", "spec", "volumes", default=()):
            if name := dig(volume, "configMap", "name"):
                yield self._client.request("GET", f"{self._core}/configmaps/{name}")

    def _death(self, pod: Obj) -> tuple[int, str] | None:
        """The exit status and the log of a container that has ended with an error, if there is one."""
        for status in _statuses(pod):
            for state in ("state", "lastState"):
                if code := dig(status, state, "terminated", "exitCode"):
                    earlier = "terminated" not in status["state"]
                    log = self._log(pod, f"tailLines=2000&previous={str(earlier).lower()}")
                    # A container's runtime adds 128 to the number of a signal.
                    return 128 - code if 128 < code < 128 + signal.NSIG else code, log
        return None

    def await_ready(self, settings: Settings | None) -> Lives:
        """With `settings`, it is first restarted if it has others, and a pod that dies is not waited for."""
        if settings:
            self.configure(settings)
        deadline = clock.deadline(START_LIMIT)
        while True:
            deployment, pods = self._client.request("GET", self._path), self._pods()
            wanted, status = deployment["spec"].get("replicas", 1), deployment.get("status", {})
            current = status.get("observedGeneration") == deployment["metadata"]["generation"]
            rolled_out = current and status.get("updatedReplicas") == status.get("replicas") == wanted == len(pods)
            if not wanted:
                raise TargetError(f"the Deployment of {self._name} has no replicas")
            if rolled_out and all(holds(pod, "Ready") and not is_terminating(pod) for pod in pods):
                return _lives(pods)
            if rolled_out and settings and (ended := next(filter(None, map(self._death, pods)), None)):
                _, log = ended
                if why := refused_gate(log, settings.gates):
                    raise UnsupportedError(why)
                raise TargetError(f"{self._name} does not start. {log_tail(log)}")
            waiting = [dig(each, "state", "waiting", default={}) for pod in pods for each in _statuses(pod)]
            if clock.now() > deadline or any("Image" in each.get("reason", "") for each in waiting):
                said = "; ".join(f"{each.get('reason')}: {each.get('message', '')}" for each in waiting if each)
                raise TargetError(f"{self._name} does not become ready{f' ({said})' if said else ''}")
            time.sleep(0.3)

    def configure(self, settings: Settings) -> None:
        """Restart it with these settings, unless it has them."""
        deployment = self._client.request("GET", self._path)
        changed, config_map = self._packaging.configured(deployment, list(self._config_maps(deployment)), settings)
        if changed["spec"] == deployment["spec"]:
            return
        self._client.request(
            "PATCH", f"{self._core}/configmaps/{config_map['metadata']['name']}", {"data": config_map["data"]}
        )
        self._client.request("PATCH", self._path, {"spec": {"template": changed["spec"]["template"]}})

    def identify(self) -> Identity:
        deployment = self._client.request("GET", self._path)
        log = "".join(self._log(pod, f"limitBytes={_HEAD_BYTES}") for pod in self._pods()[:1])
        return self._packaging.identify(deployment, list(self._config_maps(deployment)), log)

    def check_alive(self, lives: Lives) -> None:
        pods = [pod for pod in self._pods() if not is_terminating(pod)]
        stopped = any("terminated" in each["state"] for pod in pods for each in _statuses(pod))
        if stopped or _lives(pods) != lives:
            ended = next(filter(None, map(self._death, pods)), None)
            if ended is None:
                raise TargetError(f"{self._name} was restarted while the scenario ran")
            status, log = ended
            raise death(f"{self._name} died while the scenario ran: it", status, without_jobs(log), under_test=True)

    def logs(self, seconds: float) -> dict[str, str]:
        return {pod["metadata"]["name"]: self._log(pod, f"sinceSeconds={int(seconds) + 1}") for pod in self._pods()}

    def stamped_log(self, seconds: float) -> str:
        """Of all its pods, with the kubelet's time before each line. Raises HttpError if one cannot be read."""
        query = f"container={self._packaging.container}&sinceSeconds={int(seconds) + 1}&timestamps=true"
        paths = (f"{self._core}/pods/{pod['metadata']['name']}/log?{query}" for pod in self._pods())
        return "\n".join(map(self._client.text, paths))
