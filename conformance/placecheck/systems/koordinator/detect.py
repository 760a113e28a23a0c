"""Asking a running koord-scheduler which fields of its annotations it knows. Its binary does not say its version.

A field is given a value of the wrong type. A build that knows the field cannot read that, and one that does not know it
passes it over. So the answer stays the same when what the field does is broken, and its scenarios then run, and fail.
"""

import json

from placecheck.model.build import Build
from placecheck.model.protocols import CrdReader, LiveApi
from placecheck.model.steps import Plan
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.probe import NO_ROOM, Probe
from placecheck.systems.koordinator.settings import MULTIPLES, PREFERRED_NODES, configuration_of
from placecheck.targets.live.probes import NAME


def hint_knows(probe: Probe, field: str) -> bool:
    """A hint that cannot be read is an error, which names the field."""
    return field in probe.refusal({names.OLD_HINT: json.dumps({field: True})})


def spec_knows(probe: Probe, field: str) -> bool:
    """A gang whose spec cannot be read is refused as a plain gang is, and no topology is looked for."""
    spec = {"gatherStrategy": [{"layer": NAME, "strategy": "MustGather", field: True}]}
    gang = {names.GANG_NAME: NAME, names.MINIMUM: "1", names.TOPOLOGY_SPEC: json.dumps(spec)}
    refusal = probe.refusal(gang)
    return NO_ROOM in refusal and "topology" not in refusal


class KoordinatorDetector:
    """For one life of the scheduler. Nothing is asked twice."""

    def __init__(self, api: LiveApi, crd_named: CrdReader) -> None:
        self._api = api
        self._answers: dict[str, bool] = {}

    def _has(self, feature: str, build: Build) -> bool:
        """Where a field's plugin is off, the field does nothing in any build, and none is set apart by it."""
        switches = configuration_of(build.settings)
        if feature == PREFERRED_NODES:
            return not switches.hints or hint_knows(Probe(self._api, switches.scheduler), feature)
        plans = switches.topology_manager and switches.aware_network_topology
        return not plans or spec_knows(Probe(self._api, switches.scheduler), feature)

    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        for feature in sorted({PREFERRED_NODES, MULTIPLES} - {*build.features, *build.overrides, *self._answers}):
            self._answers[feature] = self._has(feature, build)
        return frozenset(feature for feature, has in self._answers.items() if has)
