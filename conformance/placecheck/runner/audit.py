"""Judging a dump of a cluster by the rules. A dump is one moment of a moving system, and may be incomplete."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Objects, dig, seconds_of
from placecheck.model.build import Build
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import Observation, State
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.steps import Plan
from placecheck.runner.hearing import apply_rules, excused
from placecheck.runner.runner import known_issues

# Longer than a scheduler takes to hear of freed room and to try again.
RECENT = 15


@dataclass(frozen=True)
class Audit:
    observation: Observation
    findings: list[Finding]
    links: dict[str, str]


def _freed_lately(objects: Objects) -> bool:
    """Whether room came free after a workload began to wait, and in the last seconds that the dump knows of."""
    stamps, freed, waiting = [0.0], [0.0], []
    for obj in objects:
        created = seconds_of(dig(obj, "metadata", "creationTimestamp"))
        changes = {
            each["type"]: seconds_of(each.get("lastTransitionTime"))
            for each in dig(obj, "status", "conditions", default=())
        }
        stamps += [created, *changes.values()]
        if obj["kind"] == "Node":
            freed += [created, changes.get("Ready", 0)]
        elif obj["kind"] == "Workload":
            freed += [changes.get("Finished", 0), changes.get("Evicted", 0)]
            waiting += [created] * (not dig(obj, "status", "admission") and "Finished" not in changes)
    return bool(waiting) and max(freed) > max(min(waiting), max(stamps) - RECENT)


def _blind_spots(observation: Observation) -> Iterator[str]:
    """Why a refusal that looks needless in this dump may not be."""
    objects = observation.objects
    if not objects.of("Pod") and any(dig(node, "status", "nodeInfo", "kubeletVersion") for node in objects.of("Node")):
        yield "the dump holds no Pods, so what others use of the nodes is unknown"
    if _freed_lately(objects):
        yield "room came free just before the dump, and a retry may be on its way"


def _gaps(observation: Observation) -> Iterator[Finding]:
    for gang, pod_set, _ in observation.placed():
        gap = None
        if not observation.nodes:
            gap = "capacity, eligible-node", "the dump holds no Nodes"
        elif observation.pool_of(pod_set) is None:
            gap = "capacity, eligible-node", "its flavor or topology is not in the dump"
        elif not pod_set.pods and gang.state is State.ADMITTED:
            gap = "rank-order, pods-match", "its pods are not in the dump"
        if gap:
            yield Finding(gap[1], gang.key, pod_set.name, weight=Weight.NOT_JUDGED, check=gap[0])
    yield Finding(
        "they compare two moments, and a dump is one", weight=Weight.NOT_JUDGED, check="survivors-stay, allowed-victims"
    )


def audit(system: System, paths: Sequence[Path | str], options: Options) -> Audit:
    supplied = options.of(system.name)
    objects = Objects(Manifests(system.schemas).read(paths).objects)
    observation = system.observer(supplied.settings)(objects, ())
    if not any(gang.pod_sets for gang in observation.gangs.values()):
        raise InputError("there is nothing to judge: the dump holds no Workloads")
    blind = tuple(_blind_spots(observation))
    observation = replace(
        observation, gangs={key: replace(gang, excuses=gang.excuses + blind) for key, gang in observation.gangs.items()}
    )
    build = Build(system.name, supplied.version or "unknown", supplied.settings)
    # Without a version, any known issue may be the one.
    issues = [
        issue
        for issue in known_issues(options)
        if issue.system == system.name and (not supplied.version or issue.affects(build))
    ]
    unknowns = system.unknowns(Plan("", "", system.name, ()), supplied.settings)
    transition = Transition(observation, terms=system.terms(build))
    findings = [
        excused(each, transition, issues, system)
        for each in apply_rules(system, transition, unknown_switches=bool(unknowns))
    ]
    if unknowns:
        findings.append(
            Finding(
                f"placecheck does not know {'; '.join(unknowns)}",
                weight=Weight.NOT_JUDGED,
                check="needless-refusal, preferred-level",
            )
        )
    return Audit(observation, [*findings, *_gaps(observation)], {issue.id: issue.link for issue in issues})
