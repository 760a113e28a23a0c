"""koord-scheduler's queue: which pods are tried together, in which order, and what is written down."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from placecheck.errors import UnsupportedError
from placecheck.kube.constraints import repels
from placecheck.kube.objects import Api, Key, Obj, Objects, condition, created_at, dig, key_of, new_condition
from placecheck.kube.pods import gates_of, has_ended, node_of, waiting_for, waits_for
from placecheck.model.observation import Observation, Reason
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.filters import unmodelled
from placecheck.systems.koordinator.gangs import GangInfo, gang_id, gaps, group_of, read_gang_infos
from placecheck.systems.koordinator.members import Roster
from placecheck.systems.koordinator.network import Network, read_network
from placecheck.systems.koordinator.reference.choosing import Chooser
from placecheck.systems.koordinator.reference.outcome import Outcome
from placecheck.systems.koordinator.reference.preemption import could_preempt, preempt
from placecheck.systems.koordinator.reference.room import Claim, Room, read_claim, read_room
from placecheck.systems.koordinator.reference.rounds import Round
from placecheck.systems.koordinator.reference.witness import Witness
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.settings import configuration_of


@dataclass(frozen=True)
class _Turn:
    """Pods that are tried back to back: those of a group of gangs, or pods of one job that each stand alone."""

    pods: Sequence[Claim]
    group: Sequence[GangInfo] = ()


class KoordinatorReference:
    def __init__(self, api: Api, settings: Settings) -> None:
        self._api, self._configuration = api, configuration_of(settings)
        self._has_news = False
        # The tree outlives the object that describes it.
        self._network: Network | None = None
        # The groups that have had a bound pod. It may have been created so.
        self._satisfied: set[tuple[str, ...]] = set()
        self._waited: set[Key] = set()
        self._stranded: set[Key] = set()
        # The pods of gangs that take some room and give it back, over and over.
        self._spinning: set[Key] = set()
        self._openings = 0
        self._witness: Witness | None = None
        self._reasons: dict[Key, Sequence[Reason]] = {}
        self._doubts: dict[str, None] = {}

    def admit(self, obj: Obj) -> Obj:
        """Only the scheduler runs, and none of Koordinator's webhooks."""
        return obj

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        self._has_news, obj = True, new or old or {}
        if obj["kind"] == "Reservation":
            raise UnsupportedError("the reference does not model Reservations")
        if obj["kind"] == NETWORK and self._configuration.topology_manager:
            self._network = read_network(self._api.objects()) or self._network
        self._openings += obj["kind"] == "Node" or bool(old and node_of(old) and (new is None or has_ended(new)))
        if obj["kind"] == "Pod" and old is None:
            if waits_for(self._configuration.scheduler, obj) and (problem := next(unmodelled(obj), None)):
                raise UnsupportedError(f"the reference does not model the {problem} of {key_of(obj)}")
            if repels(obj):
                raise UnsupportedError(f"the reference does not model the pod affinity of {key_of(obj)}")
        if obj["kind"] in ("Pod", "PodGroup") and (new is None or has_ended(new)):
            self._forget(obj)

    def _forget(self, obj: Obj) -> None:
        """A gang is forgotten with its last pod, or with its PodGroup."""
        self._waited.discard(key_of(obj))
        self._spinning.discard(key_of(obj))
        self._stranded.discard(key_of(obj))
        if self._satisfied and (obj["kind"] == "PodGroup" or gang_id(obj)):
            self._satisfied &= {gang_info.group for gang_info in read_gang_infos(self._api.objects()).values()}

    def follow(self, witness: Observation | None) -> None:
        """A real run that has been followed so far leaves no doubt about the past."""
        self._witness = Witness(witness, self._witness) if witness else None
        self._doubts = {} if witness else self._doubts

    def _turns(self, claims: Sequence[Claim], gang_infos: Mapping[str, GangInfo], roster: Roster) -> list[_Turn]:
        """The more important come first, and then the older. A gang stays out until its whole group has enough pods.

        Source: `PreEnqueue`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/core.go#L198
        """
        pods: dict[object, list[Claim]] = {}
        groups: dict[object, Sequence[GangInfo]] = {}
        checked: set[str] = set()
        queued = (each for each in claims if waits_for(self._configuration.scheduler, each.obj))
        for claim in (each for each in queued if each.key not in self._stranded):
            gang_info = gang_infos.get(gang_id(claim.obj) or "")
            if gang_info is None or (gang_info.is_declared and self._is_free(gang_info)):
                pods.setdefault(roster.seat(claim.obj).job, []).append(claim)
            elif any(gaps(gang_info, gang_infos)):
                self._waited.add(claim.key)
            else:
                if gang_info.id not in checked:
                    groups[gang_info.group] = self._checked(group_of(gang_info, gang_infos))
                    checked.add(gang_info.id)
                pods.setdefault(gang_info.group, []).append(claim)
        turns = [_Turn(own, groups.get(name, ())) for name, own in pods.items()]
        return sorted(turns, key=lambda turn: -max(pod.priority for pod in turn.pods))

    def _is_free(self, gang_info: GangInfo) -> bool:
        """Under the default policy, once a group has had a bound pod, neither its minimum nor its topology counts.

        Source: `BeforePreFilter`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/core.go#L286
        """
        return (
            gang_info.policy(self._configuration.default_match_policy) == names.ONCE_SATISFIED
            and gang_info.group in self._satisfied
        )

    def _checked(self, group: Sequence[GangInfo]) -> Sequence[GangInfo]:
        terms = {(each.group, each.policy(self._configuration.default_match_policy)) for each in group}
        if len(terms) > 1 or any(each.id not in each.group for each in group):
            raise UnsupportedError("the reference does not model gangs that disagree on their group or match policy")
        if any(gates_of(pod) for each in group for pod in each.pods):
            raise UnsupportedError("the reference does not model scheduling gates on the pods of a gang")
        return group

    def _try(self, turn: _Turn, room: Room) -> Outcome:
        witness = self._witness
        # A pod that has been released keeps its node's name for a while, and goes back there whatever the scores.
        goes_back = any(pod.key in self._spinning for pod in turn.pods)
        knows_scores = not (goes_back or self._configuration.profile is not None or (witness and witness.has_services))
        witnessed = witness.nodes if witness else {}
        chooser = Chooser(self._network, self._configuration.max_hint_nodes, knows_scores, witnessed)
        if turn.group:
            return Round(turn.group, turn.pods, self._configuration).run(room, chooser)
        outcome = Outcome()
        for _ in chooser.one_by_one(turn.pods, room, outcome):
            pass
        return outcome

    def act(self) -> bool:
        """One turn succeeds, or else all are refused."""
        if not self._has_news:
            return False
        self._has_news = False
        objects = self._api.objects()
        gang_infos = read_gang_infos(objects)
        self._satisfied |= {gang_info.group for gang_info in gang_infos.values() if gang_info.bound}
        if not waiting_for(self._configuration.scheduler, objects):
            self._openings = 0
            return False
        claims = [read_claim(pod, objects, self._configuration) for pod in objects.of("Pod")]
        room, roster = read_room(objects, claims), Roster(objects)
        turns = self._turns(claims, gang_infos, roster)
        if self._witness:
            for pod in (pod for turn in turns for pod in turn.pods):
                self._witness.recognize(pod.key, roster.seat(pod.obj))
        tried = [(turn, self._try(turn, room)) for turn in turns]
        for turn, outcome in tried:
            self._reasons |= dict.fromkeys((pod.key for pod in turn.pods), outcome.reasons)
        if ready := [(turn, outcome) for turn, outcome in tried if outcome.nodes]:
            turn, outcome = next((each for each in ready if self._is_witnessed(each[1])), ready[0])
            self._doubts |= dict.fromkeys((*outcome.doubts, *self._races(turn, outcome, ready, room)))
            self._bind(turn, outcome, objects)
            return True
        for turn, outcome in tried:
            self._refuse(turn, outcome, room)
            if self._has_news:
                return True
        self._openings = 0
        return False

    def _is_witnessed(self, outcome: Outcome) -> bool:
        return self._witness is not None and outcome.nodes.items() <= self._witness.nodes.items()

    def _races(
        self, turn: _Turn, outcome: Outcome, ready: Sequence[tuple[_Turn, Outcome]], room: Room
    ) -> Iterator[str]:
        own = {pod.key for pod in turn.pods}
        if self._spinning - own:
            yield "a gang that waits takes room and gives it back on every try"
        if self._spinning & own:
            yield "room may have come in the middle of a round that was failing"
        if self._openings > 1 and own & self._waited:
            yield "room came free bit by bit, and a waiting pod may have been tried in between"
        for other, alone in (each for each in ready if each[0] is not turn):
            one_way = outcome.nodes | self._try(other, _after(room, turn, outcome)).nodes
            if one_way != alone.nodes | self._try(turn, _after(room, other, alone)).nodes:
                yield "two gangs or pods are ready at once, and it matters which is tried first"

    def _bind(self, turn: _Turn, outcome: Outcome, objects: Objects) -> None:
        newest = max(map(created_at, objects.of("Pod")))
        for pod in turn.pods:
            self._spinning.discard(pod.key)
            if pod.key in outcome.nodes:
                status = {"conditions": [new_condition("PodScheduled", True, newest)], "nominatedNodeName": None}
                self._api.patch(pod.key, {"spec": {"nodeName": outcome.nodes[pod.key]}, "status": status})
            elif turn.group and pod.key in self._waited:
                # Known issue koordinator-stranded-pods: one pod stands in the queue for its group, and when the round
                # succeeds nothing calls up the others.
                self._stranded.add(pod.key)

    def _refuse(self, turn: _Turn, outcome: Outcome, room: Room) -> None:
        self._doubts |= dict.fromkeys(outcome.doubts)
        for pod in turn.pods:
            self._waited.add(pod.key)
            if outcome.came_close:
                self._spinning.add(pod.key)
            if condition(pod.obj, "PodScheduled").get("status") != "False":
                refused = new_condition("PodScheduled", False, self._api.now(), "Unschedulable", "it does not fit")
                self._api.patch_status(pod.key, {"conditions": [refused]})
            if could_preempt(pod, room) and not pod.hint.malformed:
                self._preempt(pod, turn, room)

    def _preempt(self, pod: Claim, turn: _Turn, room: Room) -> None:
        if turn.group or self._configuration.enable_preemption or len(turn.pods) > 1:
            raise UnsupportedError("the reference does not model gang preemption, or that of several pods at once")
        if (clearing := preempt(pod, room)) is None:
            return
        if clearing.by_chance:
            self._doubts["other victims would have done as well"] = None
        self._api.patch_status(pod.key, {"nominatedNodeName": clearing.node})
        evicted = new_condition("DisruptionTarget", True, self._api.now(), "PreemptionByScheduler")
        for victim in clearing.victims:
            conditions = dig(victim.obj, "status", "conditions", default=())
            self._api.patch_status(victim.key, {"conditions": [*conditions, evicted]})
            self._api.delete(victim.key, linger=victim.obj["spec"].get("terminationGracePeriodSeconds") != 0)

    def explain(self, observation: Observation) -> Observation:
        gangs = {}
        for key, gang in observation.gangs.items():
            own = {id(own): own for each in gang.pod_sets for pod in each.pods if (own := self._reasons.get(pod.key))}
            reasons = [reason for listed in own.values() for reason in listed]
            unasked = [reason for reason in gang.reasons if reason.cause]
            gangs[key] = replace(gang, reasons=tuple(unasked or reasons))
        return replace(observation, gangs=gangs, doubts=tuple(self._doubts))


def _after(room: Room, turn: _Turn, outcome: Outcome) -> Room:
    room = dict(room)
    for pod in (pod for pod in turn.pods if pod.key in outcome.nodes):
        room[outcome.nodes[pod.key]] = room[outcome.nodes[pod.key]].plus(pod)
    return room
