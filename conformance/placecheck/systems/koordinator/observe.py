"""From API objects to an Observation. Koordinator publishes no placement, so that is read from the bound pods."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from placecheck.jobs import KINDS
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, condition, key_of
from placecheck.kube.pods import gates_of, is_live, is_terminating, node_of, read_needs, scheduler_of
from placecheck.kube.resizes import held_needs
from placecheck.model.observation import (
    Cause,
    Gang,
    Locality,
    Mode,
    Observation,
    Placement,
    Pod,
    PodSet,
    Pool,
    Reason,
    State,
    read_pod,
    without_a_place,
)
from placecheck.model.protocols import Rejection
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import excuses, names
from placecheck.systems.koordinator.filters import hinted_needs, scheduler_node
from placecheck.systems.koordinator.gangs import GangInfo, gang_id, gaps, group_of, read_gang_infos
from placecheck.systems.koordinator.history import History
from placecheck.systems.koordinator.intent import ANYWHERE, locality_of
from placecheck.systems.koordinator.members import Roster, Seat
from placecheck.systems.koordinator.network import NETWORK_KEY, read_network
from placecheck.systems.koordinator.settings import Configuration, configuration_of

# Koordinator does not promise its wording. A message that matches none of these has no cause, and none is judged.
_WORDING = {
    Cause.INVALID: r"no cluster network topology|no planned pods|nodeinfo not found"
    r"|invalid character|cannot unmarshal|end of JSON",
    Cause.ROOM: r"no candidate topology nodes|Insufficient |Too many pods|didn't (match|satisfy)|untolerated taint"
    r"|were unschedulable",
}
# The words of plugins whose data no observation holds.
_OTHER_GROUNDS = r"usage exceed|quota|[Rr]eservation|NUMA|[Dd]evice|free ports|volume|(anti-|pod )affinity rules"
EVERYWHERE = Pool("as a whole", (HOSTNAME,), noun="the cluster")


class Observer:
    """Reads one cluster again and again."""

    def __init__(self, settings: Settings) -> None:
        self._configuration, self._history = configuration_of(settings), History()

    def __call__(self, objects: Objects, rejections: Sequence[Rejection] = ()) -> Observation:
        return _Reading(objects, self._configuration, self._history).observation(rejections)


@dataclass(frozen=True)
class _Member:
    obj: Obj
    seat: Seat
    gang_info: GangInfo | None


def _is_victim(pod: Obj) -> bool:
    return is_terminating(pod) and condition(pod, "DisruptionTarget").get("reason") == "PreemptionByScheduler"


def _reasons(pods: Sequence[Obj]) -> Iterator[Reason]:
    for message in dict.fromkeys(filter(None, (condition(pod, "PodScheduled").get("message") for pod in pods))):
        cause = next((cause for cause, wording in _WORDING.items() if re.search(wording, message)), None)
        yield Reason(message, cause)


class _Reading:
    def __init__(self, objects: Objects, configuration: Configuration, history: History) -> None:
        self._objects, self._configuration = objects, configuration
        self._roster, self._gang_infos, self._network = Roster(objects), read_gang_infos(objects), read_network(objects)
        self._changed = history.changed_since_bound(self._gang_infos)
        self._nodes = {node.name: self._located(node) for node in map(scheduler_node, objects.of("Node"))}
        self._tree = Pool(NETWORK_KEY.name, self._network.levels, noun="network topology") if self._network else None
        self._is_whole_tree = self._tree is not None and all(map(self._tree.holds, self._nodes.values()))
        self._common_excuses = tuple(excuses.of_the_cluster(objects))
        self._holders = excuses.holders(objects, self._gang_infos)
        self._was_held = history.has_seen(self._holders)

    def _located(self, node: Node) -> Node:
        """The node with one label for each layer, whichever of a layer's labels it has."""
        if self._network is None or (path := self._network.path(node.name, node.labels)) is None:
            return node
        return replace(node, labels={**node.labels, **dict(zip(self._network.levels[:-1], path, strict=False))})

    def _pod(self, obj: Obj, rank: int | None = None) -> Pod:
        """It counts as sent to the host to which it is bound. Its host ports are not modelled."""
        name = node_of(obj)
        host = self._nodes[name].labels[HOSTNAME] if name in self._nodes else name
        explained = condition(obj, "PodScheduled").get("status") == "False"
        selector, cost = {HOSTNAME: host} if host else {}, held_needs(obj).cost
        return replace(read_pod(obj), cost=cost, selector=selector, rank=rank, explained=explained, ports=())

    def _is_ours(self, pod: Obj) -> bool:
        return scheduler_of(pod) == self._configuration.scheduler and names.GIVEN not in annotations_of(pod)

    def observation(self, rejections: Sequence[Rejection]) -> Observation:
        by_job: dict[Key, list[_Member]] = {
            key_of(job): []
            for kind in KINDS
            for job in self._objects.of(kind)
            if not self._roster.owner(job)
            and any(self._is_ours(role.template) for role in self._roster.roles(key_of(job)))
        }
        for pod in self._objects.of("Pod"):
            if self._is_ours(pod) and (not is_terminating(pod) or _is_victim(pod)):
                seat = self._roster.seat(pod)
                by_job.setdefault(seat.job, []).append(_Member(pod, seat, self._gang_infos.get(gang_id(pod) or "")))
        gangs = {key: self._gang(key, members) for key, members in by_job.items()}
        for each in rejections:
            gangs[each.job] = Gang(each.job, State.REJECTED, reasons=(Reason(each.message, Cause.INVALID),))
        rest = without_a_place(self._objects, gangs.values())
        return Observation(
            nodes=self._nodes,
            pools={pool.name: pool for pool in (EVERYWHERE, self._tree) if pool},
            gangs=gangs,
            unmanaged=[self._pod(pod) for pod in rest if not self._is_ours(pod)],
            leftovers=[self._pod(pod) for pod in rest if self._is_ours(pod)],
            objects=self._objects,
        )

    def _is_short(self, gang_info: GangInfo | None) -> bool:
        """Whether it was bound with fewer pods than its minimum."""
        if gang_info is None or gang_info.id in self._changed:
            return False
        return 0 < len(gang_info.bound) < gang_info.minimum

    def _gang(self, key: Key, everybody: Sequence[_Member]) -> Gang:
        job, members = self._objects.get(key), [each for each in everybody if is_live(each.obj)]
        victims = sum(_is_victim(each.obj) for each in everybody)
        gang = Gang(key, State.FINISHED, evictions={"Preempted": victims} if victims else {})
        if (job and key.kind in KINDS and KINDS[key.kind].has_finished(job)) or (everybody and not members):
            return gang
        by_gang_id: dict[str | None, list[Obj]] = {}
        for each in members:
            by_gang_id.setdefault(gang_id(each.obj), []).append(each.obj)
        mending = bool(by_gang_id.keys() & self._changed)
        gang = replace(gang, state=State.ADMITTED, pod_sets=tuple(self._pod_sets(key, members)), mending=mending)
        waiting = {name: pods for name, pods in by_gang_id.items() if not any(map(node_of, pods))}
        if members and (not waiting or any(self._is_short(each.gang_info) for each in members)):
            return replace(gang, excuses=tuple(dict.fromkeys(self._for_stragglers(members))))
        return self._pending(gang, waiting)

    def _hindrances(self, pods: Sequence[Obj]) -> Iterator[str]:
        own = set(map(key_of, pods))
        yield from self._common_excuses
        yield from (why for key, why in self._holders.items() if key not in own)
        yield from excuses.of_pods(pods, self._configuration)

    def _for_stragglers(self, members: Sequence[_Member]) -> Iterator[str]:
        """What may hold up the unbound pods of a job that has started."""
        waiting = [each for each in members if not node_of(each.obj)]
        yield from self._hindrances([each.obj for each in waiting]) if waiting else ()
        for gang_info in (each.gang_info for each in waiting if each.gang_info):
            policy = gang_info.policy(self._configuration.default_match_policy)
            if policy != names.ONCE_SATISFIED or not gang_info.is_declared or self._is_short(gang_info):
                yield "its gang's minimum still counts"

    def _pending(self, gang: Gang, waiting: dict[str | None, list[Obj]]) -> Gang:
        pods = [pod for own in waiting.values() for pod in own]
        gang_infos = [self._gang_infos[name] for name in waiting if name]
        fellows = [pod for own in gang_infos for each in group_of(own, self._gang_infos) for pod in each.unbound]
        # The scheduler does not look at these pods, and so says nothing.
        unasked = [gap for gang_info in gang_infos for gap in gaps(gang_info, self._gang_infos)]
        if not pods:
            unasked.append("it has no pods")
        if any(map(gates_of, (*pods, *fellows))):
            unasked.append("it has a scheduling gate")
        reasons = (*(Reason(each, Cause.INVALID) for each in dict.fromkeys(unasked)), *_reasons([*pods, *fellows]))
        grounds = [*unasked, *self._hindrances([*pods, *fellows])]
        for gang_info in gang_infos:
            grounds += excuses.of_a_gang(gang_info, self._gang_infos, self._network, self._configuration)
            if gang_info.id in self._changed:
                grounds.append("it has been bound before")
            if gang_info.gatherings is not None and not self._is_alone(gang_info):
                grounds.append("it is planned together with other pod sets")
        if any(self._roster.seat(pod).job != gang.key for pod in fellows):
            grounds.append("it waits for the rest of its group")
        said = (each.message for each in reasons if re.search(_OTHER_GROUNDS, each.message))
        grounds += [f"the scheduler says: {message}" for message in said]
        state = State.PENDING if reasons else State.UNANSWERED
        return replace(gang, state=state, reasons=reasons, excuses=tuple(dict.fromkeys(grounds)))

    def _pod_sets(self, key: Key, members: Sequence[_Member]) -> Iterator[PodSet]:
        roles = {role.name: role for role in self._roster.roles(key)}
        by_role: dict[str, list[list[_Member]]] = {name: [] for name in roles}
        for member in members:
            kinds = by_role.setdefault(member.seat.role, [])
            like = next((own for own in kinds if self._are_alike(own[0], member)), None)
            if like is None:
                kinds.append([member])
            else:
                like.append(member)
        started = {gang_id(each.obj) for each in members if node_of(each.obj)}
        for name, kinds in by_role.items():
            if not kinds:
                yield PodSet(name, 0, read_needs(roles[name].template["spec"]))
            for number, own in enumerate(kinds, 1):
                yield self._pod_set(name if number == 1 else f"{name}-{number}", own, gang_id(own[0].obj) in started)

    def _are_alike(self, one: _Member, other: _Member) -> bool:
        return one.gang_info is other.gang_info and excuses.are_alike([one.obj, other.obj], self._configuration)

    def _is_alone(self, gang_info: GangInfo) -> bool:
        """Whether its whole group is one pod set."""
        pods = [pod for each in group_of(gang_info, self._gang_infos) for pod in each.pods]
        seats = {(seat.job, seat.role, gang_id(pod)) for pod in pods for seat in [self._roster.seat(pod)]}
        return len(seats) == 1 and excuses.are_alike(pods, self._configuration)

    def _locality(self, gang_info: GangInfo | None) -> Locality | None:
        """What is promised of a pod set in this gang, if it is placed by a plan."""
        if gang_info is None or gang_info.gatherings is None or not self._network or gang_info.id in self._changed:
            return None
        if any(excuses.beyond_the_solver(group_of(gang_info, self._gang_infos), self._configuration)):
            return None
        locality = locality_of(gang_info.gatherings, self._network)
        if locality and locality.mode is Mode.PREFERRED and self._was_held:
            # The tightest domain may not have been free at that very moment.
            locality = replace(locality, mode=Mode.UNCONSTRAINED, level=None)
        if locality is None or self._is_alone(gang_info):
            return locality
        # Multiples and preferences are of the whole group, which the rule group-gathered judges.
        return replace(locality, layers=()) if locality.mode is Mode.REQUIRED else ANYWHERE

    def _pod_set(self, name: str, members: Sequence[_Member], started: bool) -> PodSet:
        """Once its gang has `started`, a pod that waits is a straggler, and no part of the placement."""
        gang_info, locality = members[0].gang_info, self._locality(members[0].gang_info)
        pods = [self._pod(each.obj, each.seat.rank) for each in members]
        pods.sort(key=lambda pod: (pod.rank or 0, pod.selector.get(HOSTNAME, "")))
        hosts = [pod.selector[HOSTNAME] for pod in pods if pod.node]
        domains = tuple(((host,), len(list(own))) for host, own in groupby(hosts))
        short = self._is_short(gang_info)
        minimum = gang_info.minimum if gang_info and gang_info.is_declared else 1
        count = len(hosts) if started else len(pods)
        if gang_info and short:
            count = max(len(pods), minimum if self._is_alone(gang_info) else len(hosts) + 1)
        pool = self._tree if self._tree and (locality or self._is_whole_tree) else EVERYWHERE
        return PodSet(
            name=name,
            count=count,
            needs=hinted_needs(members[0].obj, hints=self._configuration.hints),
            locality=locality or ANYWHERE,
            min_count=minimum if 0 < minimum < len(pods) and (gang_info is None or self._is_alone(gang_info)) else None,
            pools=(pool.name,),
            placement=Placement((HOSTNAME,), domains, published=False) if hosts or short else None,
            pods=tuple(pods),
            first_rank=pods[0].rank or 0,
            ranks_by_chance=locality is None,
        )
