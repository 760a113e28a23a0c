"""The configuration and flags with which placecheck starts koord-scheduler, and what it says as it starts."""

import copy
import re

from placecheck.kube.objects import Obj
from placecheck.model.steps import Settings
from placecheck.systems.koordinator.settings import (
    CONFIG_KIND,
    HINTS,
    PLANNING,
    TREE,
    Configuration,
    configuration_of,
    enables,
    plugin_args,
)

_GANG_POINTS = (
    "preEnqueue",
    "preFilter",
    "postFilter",
    "preScore",
    "score",
    "reserve",
    "permit",
    "preBind",
    "postBind",
)


def _profile(wanted: Configuration) -> Obj:
    """Without a profile of the user's, the plugins whose data comes from koordlet or koord-manager are left out."""
    plugins = {point: {"enabled": [{"name": "Coscheduling"}]} for point in _GANG_POINTS}
    profile: Obj = copy.deepcopy(wanted.profile or {"schedulerName": wanted.scheduler, "plugins": plugins})
    if wanted.hints and not enables(profile, "preFilter", HINTS):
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
        *({"name": name, "args": plugin_args(profile, name) | own} for name, own in args.items()),
    ]
    return profile


def configuration(settings: Settings) -> Obj:
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": CONFIG_KIND,
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"qps": 1000, "burst": 2000},
        "podMaxBackoffSeconds": 1,
        "profiles": [_profile(configuration_of(settings))],
    }


def flags(settings: Settings) -> list[str]:
    gates = ",".join(f"{name}={str(on).lower()}" for name, on in settings.gates.items())
    return [f"--feature-gates={gates}", f"--{TREE}={str(configuration_of(settings).topology_manager).lower()}"]


def version_in(log: str) -> str | None:
    """A binary from Koordinator's own Makefile has no version."""
    found = re.search(r'Scheduler version" version="(v\d[^"]*)"', log)
    return found[1] if found and not found[1].startswith("v0.0.0") else None


def refused_gate(log: str) -> str | None:
    gate = re.search(r"(?:unrecognized feature gate:|cannot set feature gate) (\w+)", log)
    return gate[1] if gate else None
