"""Where a later Kueue is meant to answer otherwise than the listed releases, in a way that can look worse.

The reference does not model these changes. Where one is in force and an input has its shape, a difference from the
reference proves nothing. The rules and expectations still judge it.
"""

from collections.abc import Callable, Mapping

from placecheck.kube.nodes import HOSTNAME
from placecheck.model.observation import Observation


def _has_a_topology_without_hosts(observation: Observation) -> bool:
    """A job that fits a rack's sum and none of its nodes now waits."""
    in_use = {name for gang in observation.gangs.values() for pod_set in gang.pod_sets for name in pod_set.pools}
    return any(HOSTNAME not in pool.levels for name, pool in observation.pools.items() if name in in_use)


def _has_a_pod_group_of_several_roles(observation: Observation) -> bool:
    """Its roles are placed in another order, and the first takes its pick."""
    return any(gang.key.kind == "Pod" and len(gang.pod_sets) > 1 for gang in observation.gangs.values())


def _has_a_remainder(observation: Observation) -> bool:
    """The pods that make no whole slice now need room too."""
    pod_sets = (pod_set for gang in observation.gangs.values() for pod_set in gang.pod_sets)
    return any(layer.size > 0 and each.count % layer.size for each in pod_sets for layer in each.locality.layers)


def _has_a_default_priority_class(observation: Observation) -> bool:
    """Jobs that name no class now get that one, and with it other victims."""
    return observation.objects.named("WorkloadPriorityClass", "default") is not None


_CHANGES: dict[str, tuple[str, Callable[[Observation], bool]]] = {
    "TASNodeFeasibilityForAllLevels": ("a topology without hosts", _has_a_topology_without_hosts),
    "PodGroupSchedulingShapeOrdering": ("a pod group of several roles", _has_a_pod_group_of_several_roles),
    "TASPartialSlices": ("slices that leave a remainder", _has_a_remainder),
    "WorkloadPriorityClassDefaulting": ("a WorkloadPriorityClass named default", _has_a_default_priority_class),
}


def intended_changes(gates: Mapping[str, bool], predicted: Observation) -> list[str]:
    """In words, those that a build with these gates applies to what the reference has been given."""
    return [
        f"the reference does not model what the build's gate {gate} does to {shape}"
        for gate, (shape, applies) in _CHANGES.items()
        if gates.get(gate) and applies(predicted)
    ]
