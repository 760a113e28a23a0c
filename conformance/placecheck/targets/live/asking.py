"""Asking a live build what it has: its features, its own defaults, and the versions of the API that it serves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from placecheck.errors import UnsupportedError
from placecheck.kube.devices import DEVICE_API, DEVICE_KINDS
from placecheck.kube.objects import Obj, dig, key_of
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.protocols import Detector, LiveApi, System
from placecheck.model.steps import Plan, Settings, objects_in
from placecheck.targets.builds import with_overrides
from placecheck.targets.live.binding import minor_of
from placecheck.targets.live.client import Client, listed, path_of

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def plurals_served(client: Client, api_version: str) -> set[str]:
    return {each["name"] for each in listed(client, path_of(api_version, "").rstrip("/"), "resources")}


def in_old_versions(system: System, plan: Plan) -> set[tuple[str, str]]:
    """Each kind that a scenario writes in another version than the system's current one, with that version."""
    written = {(obj["kind"], obj["apiVersion"]) for obj in objects_in(plan.steps)}
    return {(kind, version) for kind, version in written if version != system.schemas[kind].api_versions[0]}


def _check_devices(client: Client, objects: Sequence[Obj]) -> None:
    """Kubernetes 1.34 wants shared counters in the ResourceSlice of their devices, and later releases in another."""
    if objects and not plurals_served(client, DEVICE_API):
        raise UnsupportedError(f"the API server does not serve {DEVICE_API}, as those of Kubernetes 1.34 and later do")
    for obj in (each for each in objects if dig(each, "spec", "sharedCounters")):
        wants_both = minor_of(client.request("GET", "/version")["gitVersion"]) == 34
        if wants_both != bool(dig(obj, "spec", "devices")):
            where = "beside their devices" if wants_both else "in a ResourceSlice without devices"
            raise UnsupportedError(f"this API server takes the sharedCounters of {key_of(obj)} only {where}")


def check_served(client: Client, system: System, plan: Plan) -> None:
    """Raises UnsupportedError if the scenario is written in a version of the API that the build has dropped."""
    _check_devices(client, [obj for obj in objects_in(plan.steps) if obj["kind"] in DEVICE_KINDS])
    for kind, version in sorted(in_old_versions(system, plan)):
        if system.schemas[kind].plural not in plurals_served(client, version):
            current = system.schemas[kind].api_versions[0]
            raise UnsupportedError(f"the build does not serve {kind} in {version}; write it in {current}")


def _crd_named(client: Client, name: str) -> Obj:
    crd: Obj = dig(client.request("GET", f"{CRDS}?fieldSelector=metadata.name%3D{name}"), "items", 0, default={})
    return crd


def detector_for(system: System, client: Client, api: LiveApi) -> Detector | None:
    """For a build that has just started, if its system can be asked for features."""
    return system.detector(api, partial(_crd_named, client)) if system.detector else None


def with_detected(build: Build, detector: Detector | None, system: System, plan: Plan) -> Build:
    found = detector.features(plan, build) if detector else frozenset()
    return replace(build, features=with_overrides(build.features | found, system, build.overrides))


class OwnDefaults:
    """The defaults of one build's gates. It reports only their values, so it has to be seen with no gate named."""

    def __init__(self, system: System, options: Options) -> None:
        self._usual, self._modelled = system.newest.gates, system.defaults.modelled_gates
        self._given = options.of(system.name).settings.gates
        self._gates: Mapping[str, bool] | None = None

    def _in_question(self, settings: Settings) -> list[str]:
        """The named gates that would cost a judge or a heuristic, unless the build has them so by default."""
        changed = (name for name, on in settings.gates.items() if self._usual.get(name) != on)
        return [name for name in changed if name in self._given or name not in self._modelled]

    def are_needed_for(self, settings: Settings) -> bool:
        """Whether the build should be started without gates first."""
        return self._gates is None and bool(self._in_question(settings))

    def learn(self, reported: Mapping[str, bool]) -> None:
        """From a build for which no gate is named."""
        self._gates = reported

    def left_out_of(self, settings: Settings) -> Settings:
        """The settings, less the gates that only say what the build does anyway."""
        own = self._gates or {}
        idle = {name for name in self._in_question(settings) if own.get(name) == settings.gates[name]}
        return replace(settings, gates={name: on for name, on in settings.gates.items() if name not in idle})
