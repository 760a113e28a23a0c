"""Judging a dump of a cluster by the rules. A dump is one moment of a moving system, and may be incomplete."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from placecheck.errors import InputError
from placecheck.judge.rules import SHARED_RULES
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, Objects, created_at, dig, seconds_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.kube.scalars import dump_scalar
from placecheck.kube.shapes import Schema
from placecheck.model.build import Build, parts_of
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import Cause, Gang, Observation, State
from placecheck.model.options import Options
from placecheck.model.protocols import Dump, System
from placecheck.model.steps import Plan
from placecheck.runner.excusing import excused, known_issues
from placecheck.runner.step_judge import apply_rules
from placecheck.targets.builds import version_for

# Longer than a scheduler takes to hear of freed room and to try again.
RECENT = 15


@dataclass(frozen=True)
class Audit:
    observation: Observation
    findings: list[Finding]
    links: dict[str, str]


def read_dump(schemas: Mapping[str, Schema], paths: Sequence[Path | str]) -> Manifests:
    return Manifests(schemas, dump_scalar).read_input(paths)


def _heartbeats(node: Obj) -> Iterator[float]:
    for each in dig(node, "status", "conditions", default=()):
        with suppress(TypeError, ValueError):
            yield seconds_of(each.get("lastHeartbeatTime"))


def _freed_lately(objects: Objects, system: System) -> bool:
    """Whether room came free after a job began to wait, and in the last seconds that the dump knows of."""
    stamps, freed, waiting = [0.0], [0.0], []
    for obj in (*objects.of("Node"), *objects.of("Pod"), *objects.of(system.dump.kind)):
        created = created_at(obj)
        changes = {
            each["type"]: seconds_of(each.get("lastTransitionTime"))
            for each in dig(obj, "status", "conditions", default=())
        }
        stamps += [created, *changes.values()]
        if obj["kind"] == "Node":
            freed += [created, changes.get("Ready", 0)]
            stamps += _heartbeats(obj)
        elif obj["kind"] == "Pod":
            freed += changes.values() if has_ended(obj) else ()
            if system.binds_pods and not node_of(obj) and not has_ended(obj):
                waiting.append(created)
        else:
            freed += [changes.get(name, 0) for name in system.dump.freeing]
            if system.dump.waits(obj):
                waiting.append(created)
    return bool(waiting) and max(freed) > max(min(waiting), max(stamps) - RECENT)


def _blind_spots(observation: Observation, system: System) -> Iterator[str]:
    """Why a refusal that looks needless in this dump may not be."""
    objects = observation.objects
    if not objects.of("Pod") and any(dig(node, "status", "nodeInfo", "kubeletVersion") for node in objects.of("Node")):
        yield "the dump holds no Pods, so what others use of the nodes is unknown"
    if _freed_lately(objects, system):
        yield "room came free just before the dump, and a retry may be on its way"


def _other_grounds(gang: Gang, dump: Dump) -> Iterator[str]:
    """A dump lacks the scheduler's configuration, and may lack its limits. Its own word stands in for them."""
    if any(reason.cause is Cause.ROOM for reason in gang.reasons):
        return
    for reason in filter(dump.is_irrefutable, gang.reasons):
        yield f"the scheduler gives a reason that a dump cannot refute: {reason.message}"


def _gaps(observation: Observation, dump: Dump) -> Iterator[Finding]:
    lacking = [kind for kind in dump.setting if not observation.objects.of(kind)]
    if lacking and any(gang.state is State.PENDING for gang in observation.gangs.values()):
        message = f"the dump holds no object of kind {' or '.join(lacking)}"
        yield Finding(message, weight=Weight.NOT_JUDGED, check="needless-refusal")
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
    if dump.over_time:
        why = "they compare two moments, and a dump is one"
        yield Finding(why, weight=Weight.NOT_JUDGED, check=", ".join(dump.over_time))


def _refuse_if_blind(observation: Observation, dump: Dump) -> None:
    """That no violation was found says nothing where no placement could be held against a node."""
    if not observation.nodes:
        raise InputError("no placement can be judged: the dump holds no Node; add `kubectl get nodes -o yaml`")
    pools = [observation.pool_of(pod_set) for _, pod_set, _ in observation.placed()]
    if pools and not any(pools):
        raise InputError(
            "no placement can be judged: the dump lacks their flavors or topologies; "
            f"add `kubectl get -A -o yaml {','.join(dump.setting).lower()}`"
        )


def audit(system: System, paths: Sequence[Path | str], options: Options) -> Audit:
    dump, supplied = read_dump(system.schemas, paths), options.of(system.name)
    supplied = replace(supplied, settings=system.settings_among(dump, supplied.settings))
    objects = Objects(dump.objects)
    observation = system.observer(supplied.settings)(objects, ())
    if not any(each.pods or not system.binds_pods for gang in observation.gangs.values() for each in gang.pod_sets):
        raise InputError(f"there is nothing to judge: the dump holds no {system.dump.subjects}")
    blind = tuple(_blind_spots(observation, system))
    sent = system.dump.sent_elsewhere(objects)
    elsewhere = [key for key, gang in observation.gangs.items() if gang.job in sent]
    gangs = {
        key: replace(gang, excuses=(*gang.excuses, *blind, *_other_grounds(gang, system.dump)))
        for key, gang in observation.gangs.items()
        if key not in elsewhere
    }
    observation = replace(observation, gangs=gangs)
    build = Build(system.name, version_for(system, "unknown", options), supplied.settings)
    # Without a version, any known issue may be the one.
    issues = [
        issue
        for issue in known_issues(options)
        if issue.system in parts_of(system.name)
        and (not supplied.parts.get(issue.system, supplied).version or issue.affects(build))
    ]
    unknowns = system.unknowns(Plan("", "", system.name, ()), system.settings_of(build))
    transition = Transition(observation, terms=system.terms(build))
    findings = [
        excused(each, transition, issues, system)
        for each in apply_rules(system, transition, unknown_switches=bool(unknowns))
    ]
    if not any(each.weight is Weight.BROKEN for each in findings):
        _refuse_if_blind(observation, system.dump)
    findings += [
        Finding("it was sent to another cluster", key, weight=Weight.NOT_JUDGED, check="every rule")
        for key in elsewhere
    ]
    if unknowns:
        why = f"placecheck does not know {'; '.join(unknowns)}"
        off = ", ".join(rule.name for rule in (*SHARED_RULES, *system.rules) if rule.assumes_defaults)
        findings.append(Finding(why, weight=Weight.NOT_JUDGED, check=off))
    findings += [
        Finding(why, weight=Weight.NOT_JUDGED, check=rules)
        for rules, why in dict.fromkeys(system.dump.unjudged(transition))
    ]
    return Audit(observation, [*findings, *_gaps(observation, system.dump)], {issue.id: issue.link for issue in issues})
