"""The node for one pod that no plan covers: its nomination, its hint, or else the best score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from placecheck.kube.objects import Key
from placecheck.model.observation import Cause, Reason
from placecheck.systems.koordinator.network import Network
from placecheck.systems.koordinator.reference import scoring
from placecheck.systems.koordinator.reference.outcome import Outcome
from placecheck.systems.koordinator.reference.room import Claim, Room, exclusions

# In a larger cluster kube-scheduler scores only some of the nodes that pass the filters.
_ALL_ARE_SCORED = 100


@dataclass(frozen=True)
class Chooser:
    network: Network | None
    max_hint_nodes: int
    # False if scores play a part that the reference cannot work out, so that any node which passes may win.
    knows_scores: bool
    # Where a real run has put each pod. Empty if there is no real run to follow.
    witnessed: Mapping[Key, str | None]

    def _options(self, pod: Claim, room: Room) -> tuple[list[str], Reason]:
        """The nodes that the pod may get, and why: its nomination, else its first preferred node, else the best scored.

        Source: `PreferNodes`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/schedulinghint/scheduling_hint.go#L114
        """
        if pod.hint.malformed:
            return [], Reason("its scheduling hint is malformed", Cause.INVALID)

        def passes(name: str | None) -> bool:
            return name in room and room[name].objection(pod) is None

        if pod.nominated and passes(pod.nominated):
            return [pod.nominated], Reason(f"it was nominated for {pod.nominated}")
        # The list is cut first. Names that are unknown, or outside nodeNames or an affinity, still count towards that.
        preferred = pod.hint.preferred[: self.max_hint_nodes]
        if first := next(filter(passes, preferred), None):
            return [first], Reason(f"{first} is the first of its preferred nodes that passes the filters")
        hosts = [host for host in room.values() if host.objection(pod) is None]
        if not hosts:
            return [], Reason("no node passes the filters", Cause.ROOM, facts={"excluded": exclusions(room, pod)})
        why = "none of its preferred nodes passes the filters, so scores decide" if preferred else "scores decide"
        if not self.knows_scores or len(room) >= _ALL_ARE_SCORED:
            return [host.node.name for host in hosts], Reason(why)
        return scoring.best(hosts, pod, room, self.network), Reason(why)

    def _next(self, pods: Sequence[Claim], room: Room) -> tuple[Claim, list[str], Reason]:
        """Pods are tried in no certain order. Any that may get the node of the real run can have been next."""
        for pod in pods if self.witnessed else ():
            if seen := self.witnessed[pod.key]:
                nodes, why = self._options(pod, room)
                if seen in nodes:
                    return pod, [seen], why
        return pods[0], *self._options(pods[0], room)

    def one_by_one(self, pods: Sequence[Claim], room: Room, outcome: Outcome) -> Iterator[tuple[Claim, str | None]]:
        """Each pod with its node, or with None. What is placed takes room, and all is noted in `outcome`."""
        left, room = list(pods), dict(room)
        while left:
            pod, nodes, why = self._next(left, room)
            left.remove(pod)
            if why not in outcome.reasons:
                outcome.reasons.append(why)
            if nodes:
                outcome.nodes[pod.key], room[nodes[0]] = nodes[0], room[nodes[0]].plus(pod)
            if len(nodes) > 1 and not self.witnessed:
                outcome.doubts.append("chance decides between nodes that are equally good")
            yield pod, nodes[0] if nodes else None
