"""What koord-scheduler needs in order to start, and what it says as it does."""

import copy
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from placecheck.errors import InputError
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj, dig, merged, new_namespace
from placecheck.model.programs import BURST, QPS, Command
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import settings as known
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.settings import HINTS, PLANNING, TREE, configuration_of
from placecheck.targets.live.crds import crds_in
from placecheck.targets.live.launcher import Launcher

CHECKOUT_CRDS = Path("config", "crd", "bases")
# Where ElasticQuota keeps its own objects, if the user's profile has it.
_NAMESPACE = new_namespace("koordinator-system")
# Without one of these the scheduler waits for ever, while it reports that it is healthy.
_NEEDED = (NETWORK, "PodGroup", "Reservation", "Device")
_POINTS = ("preEnqueue", "preFilter", "postFilter", "preScore", "score", "reserve", "permit", "preBind", "postBind")


def prerequisites(crds: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
    """The namespace, and each CRD once. Raises InputError if one that it needs was not among those from `paths`."""
    by_kind = {dig(crd, "spec", "names", "kind"): crd for crd in crds}
    if missing := [kind for kind in _NEEDED if kind not in by_kind]:
        raise InputError(
            f"{', '.join(map(str, paths))}: there is no CRD for {', '.join(missing)}; "
            "give a checkout of Koordinator v1.7 or later, or its rendered Helm chart"
        )
    return [_NAMESPACE, *by_kind.values()]


def _profile(wanted: known.Configuration) -> Obj:
    """Without a profile of the user's, the plugins whose data comes from koordlet or koord-manager are left out."""
    plugins = {point: {"enabled": [{"name": "Coscheduling"}]} for point in _POINTS}
    profile: Obj = copy.deepcopy(wanted.profile or {"schedulerName": wanted.scheduler, "plugins": plugins})
    if wanted.hints and not known.enables(profile, "preFilter", HINTS):
        profile["plugins"].setdefault("preFilter", {}).setdefault("enabled", []).insert(0, {"name": HINTS})
    if not wanted.hints:
        for point in profile["plugins"].values():
            point["enabled"] = [each for each in point.get("enabled", ()) if each["name"] != HINTS]
    args: dict[str, Obj] = {
        "Coscheduling": {
            PLANNING: wanted.aware_network_topology,
            "enablePreemption": wanted.enable_preemption,
            "defaultMatchPolicy": wanted.default_match_policy,
        }
    }
    # Before v1.8.0 the plugin has no arguments.
    if "max_hint_nodes" in wanted.model_fields_set:
        args[HINTS] = {"maxHintNodes": wanted.max_hint_nodes}
    profile["pluginConfig"] = [
        *(each for each in profile.get("pluginConfig", ()) if each["name"] not in args),
        *({"name": name, "args": known.plugin_args(profile, name) | own} for name, own in args.items()),
    ]
    return profile


def configuration(settings: Settings) -> Obj:
    """With which placecheck starts it, on any target."""
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": known.CONFIG_KIND,
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"qps": QPS, "burst": BURST},
        "podMaxBackoffSeconds": 1,
        "profiles": [_profile(configuration_of(settings))],
    }


def flags(settings: Settings) -> list[str]:
    gates = ",".join(spell_gates(settings.gates))
    return [f"--feature-gates={gates}", f"--{TREE}={str(configuration_of(settings).topology_manager).lower()}"]


class LocalKoordinator(Launcher):
    system = "koordinator"
    log_flag = "--v"

    @staticmethod
    def read_manifests(paths: Sequence[Path]) -> list[Obj]:
        return prerequisites(crds_in(paths, CHECKOUT_CRDS), paths)

    def command(self, settings: Settings) -> Command:
        port = self.host.free_port()
        # By default it serves its state to every interface, without authentication.
        listeners = ["--address=127.0.0.1", f"--port={port}", "--bind-address=127.0.0.1", "--secure-port=0"]
        config = merged(configuration(settings), {"clientConnection": {"kubeconfig": str(self.kubeconfig)}})
        return Command(
            "koord-scheduler",
            [self.binary, "--config=koord-scheduler.json", *listeners, *flags(settings)],
            # Unlike /healthz, this answers only once the caches are filled.
            ready=f"http://127.0.0.1:{port}/apis/v1/__services__",
            files={"koord-scheduler.json": config},
        )

    @staticmethod
    def reported(log: str) -> tuple[str, Mapping[str, bool]]:
        """A binary from Koordinator's own Makefile has no version."""
        found = re.search(r'Scheduler version" version="(v\d[^"]*)"', log)
        return found[1] if found and not found[1].startswith("v0.0.0") else "", {}
