"""A control plane that the user may look into with kubectl, and on which they may start the scheduler."""

import json
import time
from pathlib import Path

from placecheck.kube.objects import Obj
from placecheck.model.programs import Command
from placecheck.targets.live.clock import clock
from placecheck.targets.live.control_plane import ControlPlane, inherited
from placecheck.targets.live.kept.slots import Slot
from placecheck.targets.live.own_manager import OwnManager
from placecheck.targets.live.processes import Child

_GUEST = "placecheck-guest"
# The API server notes each write of the guest before it carries that out, whatever the kind of object.
_AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["ResponseStarted", "ResponseComplete"],
    "rules": [
        # `kubectl auth` creates reviews, which are not stored.
        {"level": "None", "resources": [{"group": "authorization.k8s.io"}, {"group": "authentication.k8s.io"}]},
        {"level": "Metadata", "users": [_GUEST], "verbs": ["create", "update", "patch", "delete", "deletecollection"]},
    ],
}
# For a program to say what it is, and to find that it has no cluster.
_INTRODUCTION_LIMIT = 20.0


def _spelled(event: Obj) -> str:
    subject = event.get("objectRef", {})
    return " ".join(filter(None, (event["verb"], subject.get("resource"), subject.get("name"))))


class KeptPlane(ControlPlane):
    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self._slot, self._audit_log = slot, self.directory / "guest-writes.jsonl"
        # How many it has served.
        self.scenarios = 0
        slot.plane.unlink(missing_ok=True)
        slot.plane.symlink_to(self.directory)

    def _etcd_addresses(self) -> tuple[str, str, str]:
        """etcd asks for no credential, so its data is served on sockets in the directory. Their names need a port."""
        return "unix://etcd-clients:0", "unix://etcd-peers:0", f"http://127.0.0.1:{self.free_port()}"

    def _prepare_access(self, port: int) -> dict[str, str]:
        flags = super()._prepare_access(port)
        self._admit(_GUEST, port, self._slot.kubeconfig)
        self._slot.kubeconfig.chmod(0o600)
        (self.directory / "audit-policy.json").write_text(json.dumps(_AUDIT_POLICY))
        return flags | {"audit-policy-file": "audit-policy.json", "audit-log-path": str(self._audit_log)}

    def first_write_of_guest(self) -> str | None:
        """Such as `create nodes`, if anything has been written with the user's kubeconfig."""
        lines = self._audit_log.read_text().splitlines(keepends=True) if self._audit_log.exists() else []
        events = (json.loads(line) for line in lines if line.endswith("\n"))
        return next((_spelled(each) for each in events if "dryRun=All" not in each["requestURI"]), None)

    def leave_to_user(self, command: Command) -> OwnManager:
        return OwnManager(command, self.directory, self._slot.plane)

    @property
    def no_cluster(self) -> Path:
        """A kubeconfig that does not exist."""
        return self.directory / "no-kubeconfig"

    def first_words(self, command: Command) -> str:
        """What a program logs until it fails for lack of a cluster. Its files are kept apart from the real ones."""
        folder = self.directory / "introduction"
        folder.mkdir(exist_ok=True)
        own = {"HOME": str(folder), "TMPDIR": str(folder), "KUBECONFIG": str(self.no_cluster)}
        child, deadline = Child(command, folder, inherited() | own), clock.now() + _INTRODUCTION_LIMIT
        try:
            while child.exit_status() is None and clock.now() < deadline:
                time.sleep(0.02)
        finally:
            child.stop()
        return child.log()
