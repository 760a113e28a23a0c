"""A round: all waiting pods of a group of gangs are tried back to back, and bound together or not at all.

Strict and NonStrict look alike from outside, because the end of a round that has failed releases its pods either way.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from placecheck.kube.objects import Key, Obj, annotations_of
from placecheck.model.observation import Cause, Reason
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering, spec_of
from placecheck.systems.koordinator.gangs import GangInfo, gang_id
from placecheck.systems.koordinator.network import NO_NETWORK
from placecheck.systems.koordinator.reference import planning
from placecheck.systems.koordinator.reference.choosing import Chooser
from placecheck.systems.koordinator.reference.outcome import Outcome, refusal
from placecheck.systems.koordinator.reference.room import Claim, Room
from placecheck.systems.koordinator.settings import TREE, Configuration


def _has_malformed_spec(pod: Obj) -> bool:
    return bool(annotations_of(pod).get(names.TOPOLOGY_SPEC)) and spec_of(annotations_of(pod)) is None


class Round:
    def __init__(self, group: Sequence[GangInfo], pods: Sequence[Claim], configuration: Configuration) -> None:
        self._group, self._pods, self._configuration = group, pods, configuration
        # How many pods of each gang must have a node before any is bound.
        self._quorum: Mapping[str | None, int] = {gang_info.id: self._needed(gang_info) for gang_info in group}
        self._quorum_size = sum(max(each, 0) for each in self._quorum.values())

    def _needed(self, gang_info: GangInfo) -> int:
        """A gang needs its minimum of waiting pods. Under `waiting-and-running` its bound pods count too.

        Source: `isGangValidForPermit`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/gang.go#L554
        """
        counts_bound = gang_info.policy(self._configuration.default_match_policy) == names.WAITING_AND_RUNNING
        return gang_info.minimum - len(gang_info.bound) if counts_bound else gang_info.minimum

    def _is_quorate(self, placed: Mapping[str | None, int]) -> bool:
        """No pod is bound until every gang of the group has nodes for as many as it needs.

        Source: `Permit`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/core.go#L423
        """
        return all(placed[name] >= needed for name, needed in self._quorum.items())

    def run(self, room: Room, chooser: Chooser) -> Outcome:
        specs = [each.gatherings for each in self._group if each.is_declared]
        outcome = self._unplanned(room, chooser) if specs[-1] is None else self._planned(specs[-1], room, chooser)
        if specs[-1] is None and any(_has_malformed_spec(pod.obj) for pod in self._pods):
            outcome.reasons.append(Reason("its network-topology-spec is malformed, and the scheduler ignores it"))
        if len(set(specs)) > 1:
            outcome.doubts.append("the gangs of a group differ in their topology, and the first pod's counts")
        if len({repr((pod.needs, pod.hint)) for pod in self._pods}) > 1:
            outcome.doubts.append("a gang's pods are not alike, and are tried in no certain order")
        if outcome.nodes and len(self._pods) > max(self._quorum_size, 1):
            outcome.doubts.append("a gang has more pods than its minimum, and the round ends when that is reached")
        return outcome

    def _short(self, placed: int) -> Reason:
        whole = "its group" if len(self._group) > 1 else "the gang"
        return Reason(f"{whole} needs nodes for {self._quorum_size} waiting pods, and finds {placed}", Cause.ROOM)

    def _unplanned(self, room: Room, chooser: Chooser) -> Outcome:
        """Pods take nodes one by one until the quorum is reached. If one finds none before that, all are released.

        Source: `AfterPostFilter`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/core.go#L362
        """
        outcome, placed = Outcome(), Counter[str | None]()
        for pod, node in chooser.one_by_one(self._pods, room, outcome):
            if node is None:
                break
            placed[gang_id(pod.obj)] += 1
            if self._is_quorate(placed):
                return outcome
        reasons = [self._short(placed.total()), *(each for each in outcome.reasons if each.cause)]
        return Outcome(reasons=reasons, came_close=bool(placed))

    def _planned(self, spec: Sequence[Gathering], room: Room, chooser: Chooser) -> Outcome:
        """The first pod of a group that asks for a topology makes the plan for all.

        Source: `FindOneNode`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_workflow.go#L70
        """
        if any(pod.hint.malformed for pod in self._pods):
            return refusal("its scheduling hint is malformed", Cause.INVALID)
        if chooser.network is None:
            why = NO_NETWORK if self._configuration.topology_manager else f"{TREE} is off"
            return refusal(f"it asks for a network topology, and {why}", Cause.INVALID)
        if not self._configuration.aware_network_topology:
            # Nothing makes a plan, and every pod but the first is refused for lack of one.
            alone = len(self._pods) == 1
            return self._unplanned(room, chooser) if alone else refusal("awareNetworkTopology is off", Cause.INVALID)
        outcome = planning.plan(self._pods, spec, chooser.network, room)
        return self._carried_out(outcome, room) if outcome.nodes else outcome

    def _carried_out(self, plan: Outcome, room: Room) -> Outcome:
        """Each pod must still pass the filters on its node. Those after the quorum lose their place in the plan.

        Source: `PreFilter`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_workflow.go#L47
        """
        room, placed, nodes = dict(room), Counter[str | None](), dict[Key, str]()
        for pod in self._pods:
            name = plan.nodes[pod.key]
            if objection := room[name].objection(pod):
                why = Reason(f"the plan puts {pod.key.name} on {name}, which {objection}", Cause.ROOM)
                return Outcome(reasons=[why], came_close=bool(placed))
            nodes[pod.key], room[name] = name, room[name].plus(pod)
            placed[gang_id(pod.obj)] += 1
            if self._is_quorate(placed):
                return Outcome(nodes, plan.reasons, plan.doubts)
        return Outcome(reasons=[self._short(placed.total())], came_close=True)
