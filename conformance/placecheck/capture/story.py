"""From what a cluster went through to the steps of a scenario, and the record of each for its trace.

The scenario first builds what was there at the start. Each later step is something that was done to the cluster, such
as a job that came or a node that failed, and its expectations are what the scheduler made of that.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from placecheck.capture import claims
from placecheck.capture.casts import Cast
from placecheck.capture.frames import Frame
from placecheck.capture.layout import Layout, requests_in
from placecheck.errors import InputError
from placecheck.judge.changes import has_failed
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Obj, Objects
from placecheck.model.observation import Gang, Observation, Pod, State
from placecheck.model.protocols import System
from placecheck.model.steps import Settings
from placecheck.scenario.cluster import unmanaged_pod
from placecheck.targets.trace_file import AT_REST, IN_MOTION

# Where only time passed, a scenario waits at most this long for the same to happen.
MAX_WAIT = 60


@dataclass(frozen=True)
class Moment:
    observation: Observation
    at: float
    settled: bool


def moments_of(frames: Sequence[Frame], system: System, settings: Settings) -> list[Moment]:
    """From just before the first job. What a cluster went through until then is of no account."""
    observe = system.observer(settings)
    whole = [frame for frame in frames if all(map(frame.objects.of, system.dump.setting))]
    if not whole:
        last = frames[-1].objects if frames else Objects()
        lacking = " or ".join(kind for kind in system.dump.setting if not last.of(kind))
        raise InputError(f"there is nothing to capture: found no object of kind {lacking}")
    moments = [Moment(observe(each.objects, ()), each.at, each.settled) for each in frames if each.at >= whole[0].at]
    first = next((index for index, each in enumerate(moments) if _live(each.observation)), None)
    if first is None:
        raise InputError(f"there is nothing to capture: found no {system.dump.subjects} that run or wait")
    return moments[max(first - 1, 0) :]


def _live(observation: Observation) -> dict[Key, Gang]:
    return {key: gang for key, gang in observation.gangs.items() if gang.state is not State.FINISHED}


class Story:
    def __init__(self, system: System, cast: Cast, moments: Sequence[Moment], given: int = 0) -> None:
        """The first `given` of the gangs that run at the start are not submitted, but have their places already."""
        self._system, self._cast, self._first = system, cast, moments[0].observation
        first = self._first
        order = sorted(_live(first).values(), key=lambda gang: (cast.turn(cast.members(gang, first)), gang.key))
        self.running = [gang for gang in order if gang.state in (State.ADMITTED, State.RESERVED)]
        fixed = {gang.key: cast.given(gang, first) for gang in self.running[:given]}
        self._bystanders = {key for key, manifests in fixed.items() if not manifests}
        everybody = [self._others(each.observation) for each in moments]
        self._lasting = {
            where
            for where, pod in everybody[0].items()
            if all(where in others and others[where].cost == pod.cost for others in everybody)
        }
        self._layout = Layout([each.observation for each in moments], [everybody[0][each] for each in self._lasting])
        self.cluster = self._layout.section
        self.manifests = [*cast.setting(first), *(obj for manifests in fixed.values() for obj in manifests)]
        self.manifests += [
            unmanaged_pod(pod.key.name, pod.node, requests_in(pod.cost))
            for where, pod in everybody[0].items()
            if where not in self._lasting
        ]
        self._jobs = {key.name for key in fixed.keys() - self._bystanders}
        self._stated: dict[Key, Obj] = {}
        self._sizes: dict[Key, int] = {}
        self._recorded = Objects()
        self.steps: list[Obj] = []
        self.records: list[Obj] = []
        self.loses_nodes = False
        # The first step with which a job grows or shrinks as it runs. Its stand-in is placed afresh, unlike it.
        self.first_growth: int | None = None
        opening = [step for gang in order if gang.key not in fixed for step in self._arrival(gang, first)]
        chosen = self._chosen(moments)
        # The number of steps that build the start. Expectations need one, and so does a scenario.
        self.opening = len(opening) or int(bool(self._gangs(first)) or len(chosen) == 1)
        self._tell(chosen, opening)

    def _gangs(self, observation: Observation) -> dict[Key, Gang]:
        return {key: gang for key, gang in _live(observation).items() if key not in self._bystanders}

    def _others(self, observation: Observation) -> dict[tuple[str, str | None], Pod]:
        given = (observation.gangs[key] for key in self._bystanders if key in observation.gangs)
        theirs = (pod for gang in given for each in gang.pod_sets for pod in each.pods)
        pods = [*self._cast.others(observation), *theirs]
        return {(pod.key.name, pod.node): pod for pod in pods if pod.node in observation.nodes}

    def _arrival(self, gang: Gang, observation: Observation) -> Iterator[Obj]:
        yield {"submit": self._cast.submit(gang, observation, self._first.objects)}
        yield from self._cast.answers(gang, None, observation)

    def _identity(self, gang: Gang, observation: Observation) -> object:
        members = self._cast.members(gang, observation)
        uids = [obj["metadata"].get("uid") for obj in members]
        return uids, self._cast.submit(gang, observation, self._first.objects)

    def _is_another(self, key: Key, before: Observation, after: Observation) -> bool:
        """Whether a gang has been made anew, or edited. Pods that come and go do not make a bound gang another."""
        was, now = before.gangs[key], after.gangs[key]
        if was is now or (self._system.binds_pods and was.state is State.ADMITTED):
            return False
        return self._identity(was, before) != self._identity(now, after)

    def _drained(self, before: Observation, after: Observation) -> list[str]:
        """The failed nodes that have lost pods of gangs which go on."""
        nodes = set()
        for gang, pod_set, placement in before.placed():
            now = self._gangs(after).get(gang.key) if pod_set.pods and placement.by_host else None
            if now and now.admission == gang.admission:
                staying = {(pod.key, pod.node) for each in now.pod_sets for pod in each.pods if not pod.ended}
                for pod in pod_set.pods:
                    node, leaf = after.nodes.get(pod.node or ""), pod.leaf(placement)
                    if node and leaf and (pod.key, pod.node) not in staying and has_failed(after, pod_set, leaf):
                        nodes.add(node.name)
        return sorted(nodes)

    def _causes(self, before: Observation, after: Observation) -> list[Obj]:
        """What was done to the cluster in between."""
        changed, gone = Objects(self._cast.setting(after)).changes_since(Objects(self._cast.setting(before)))
        steps: list[Obj] = [{"apply": changed}] if changed else []
        old, new = self._gangs(before), self._gangs(after)
        renewed = {key for key in old.keys() & new.keys() if self._is_another(key, before, after)}
        for key in (key for key in old if key not in new or key in renewed):
            ended = after.gangs.get(key) if key not in renewed else None
            # A scheduler that binds pods deletes its victims itself.
            if not (ended and ended.evictions and self._system.binds_pods):
                steps.append({"finish" if ended else "delete": key.name})
        was, now = self._others(before), self._others(after)
        staying = {where for where, pod in was.items() if where in now and _can_become(pod, now[where])}
        if left := [f"Pod/{name}" for name, node in was if (name, node) not in staying and node in after.nodes]:
            steps.append({"remove": left})
        steps += self._layout.steps(before.nodes, after.nodes)
        if drained := self._drained(before, after):
            steps.append({"drain": drained})
        for where, pod in now.items():
            if where not in staying:
                steps.append({"startPod": {"pod": pod.key.name, "node": pod.node, "resources": requests_in(pod.cost)}})
            elif resized := {name: value for name, value in pod.cost.items() if value != was[where].cost[name]}:
                steps.append({"resizePod": {"pod": pod.key.name, "resources": requests_in(resized)}})
        for gang in sorted(new.values(), key=lambda gang: self._cast.turn(self._cast.members(gang, after))):
            is_new = gang.key not in old or gang.key in renewed
            steps += self._arrival(gang, after) if is_new else self._cast.answers(gang, before, after)
        removed = [f"{key.kind}/{key.name}" for key in gone if key.kind != "Namespace"]
        return steps + ([{"remove": removed}] if removed else [])

    def _is_half_done(self, moment: Observation, following: Observation) -> bool:
        """Whether a job has no answer yet, or is still getting its pods."""
        return any(
            gang.state is State.UNANSWERED
            or (key in following.gangs and _pod_count(following.gangs[key]) > _pod_count(gang) > 0)
            for key, gang in self._gangs(moment).items()
        )

    def _chosen(self, moments: Sequence[Moment]) -> list[Moment]:
        """The first and the last, those at rest, and those just before something else was done to the cluster."""
        chosen = [moments[0]]
        for moment, following in zip(moments[1:], [*moments[2:], None], strict=False):
            now = moment.observation
            passing = None if moment.settled or following is None else following.observation
            if passing and (self._is_half_done(now, passing) or not self._causes(now, passing)):
                continue
            last = chosen[-1]
            # Pods may end just before their job does. That is no moment of its own.
            news = _standing(last.observation, whole=not passing) != _standing(now, whole=not passing)
            if self._causes(last.observation, now) or (news and (last.settled or len(chosen) == 1)):
                chosen.append(moment)
            elif not last.settled:
                chosen[-1] = moment
        return chosen

    def _claims(self, moment: Moment, *, final: bool) -> Obj:
        """Only news. That a job waits is none while the scheduler may be about to admit it."""
        observation, stated = moment.observation, {"expect": Obj(), "heuristic": Obj()}
        gangs = self._gangs(observation)
        self._stated = {key: said for key, said in self._stated.items() if key in gangs}
        self._sizes = {key: self._sizes.get(key, 0) for key in gangs}
        for key, gang in gangs.items():
            if gang.state is not State.ADMITTED or not self._sizes[key]:
                self._sizes[key] = _pod_count(gang)
            elif self._system.binds_pods and self._sizes[key] != _pod_count(gang):
                # It has lost or gained single pods, and its stand-in has not.
                continue
            said = claims.heuristics(gang, observation, flavors=self._cast.has_several_flavors(observation))
            if said != self._stated.get(key) and (moment.settled or final or gang.state is State.ADMITTED):
                self._stated[key] = said
                stated["heuristic"] |= said
                stated["expect"] |= claims.promises(gang, observation, [*self._layout.levels, HOSTNAME])
        return {name: each for name, each in stated.items() if each}

    def _record(self, objects: Objects, glimpse: str | None) -> None:
        changed, gone = objects.changes_since(self._recorded)
        record = {"changed": changed, "deleted": [key._asdict() for key in gone], "rejected": []}
        self.records.append(record | ({"glimpse": glimpse} if glimpse else {}))
        self._recorded = objects

    def _tell(self, moments: Sequence[Moment], opening: list[Obj]) -> None:
        """A moment may take several steps. The trace has nothing of those before the last."""
        self._record(moments[0].observation.objects, AT_REST if moments[0].settled else IN_MOTION)
        for index, moment in list(enumerate(moments))[0 if self.opening else 1 :]:
            before = moments[max(index - 1, 0)]
            causes = self._causes(before.observation, moment.observation) if index else opening
            stated = self._claims(moment, final=moment is moments[-1])
            fails = any(step.keys() & {"failNode", "removeNode", "taint", "drain"} for step in causes)
            self.loses_nodes |= fails and any(each.pods for _, each, _ in before.observation.placed())
            waited = min(round(moment.at - before.at), MAX_WAIT) if stated and before.settled else 0
            steps = list(self._with_names_freed(causes)) or [{"wait": waited}]
            for _ in steps[1:]:
                self._record(self._recorded, self.records[-1].get("glimpse"))
            # Only where one thing was done between two rests can all that followed be put down to it.
            traced = index and before.settled and len(causes) <= 1
            self._record(moment.observation.objects, (None if traced else AT_REST) if moment.settled else IN_MOTION)
            self.steps += [*steps[:-1], steps[-1] | stated]
            if self.first_growth is None and self._has_grown(before.observation, moment.observation):
                self.first_growth = len(self.steps)

    def _has_grown(self, before: Observation, after: Observation) -> bool:
        old, new = self._gangs(before), self._gangs(after)
        running = (key for key in old.keys() & new.keys() if old[key].state is new[key].state is State.ADMITTED)
        return any(old[key].admission == new[key].admission and self._is_another(key, before, after) for key in running)

    def _with_names_freed(self, steps: Collection[Obj]) -> Iterator[Obj]:
        """A job that has ended keeps its name until it is deleted."""
        for step in steps:
            self._jobs.discard(step.get("delete", ""))
            if "submit" in step:
                name = self._cast.name_of(step["submit"])
                if name in self._jobs:
                    yield {"delete": name}
                self._jobs.add(name)
            yield step


def _standing(observation: Observation, *, whole: bool) -> object:
    """What the scheduler has decided, but not how it words it. Only the `whole` tells of single pods."""
    return {
        key: (
            gang.state,
            gang.admission,
            [(each.placement, whole and each.pods) for each in gang.pod_sets if whole or each.stored],
        )
        for key, gang in _live(observation).items()
    }


def _can_become(old: Pod, new: Pod) -> bool:
    """Whether its stand-in can be resized so. Only cpu and memory can, and neither may come or go."""
    differing = {name for name in {*old.cost, *new.cost} if old.cost.get(name) != new.cost.get(name)}
    return all(name in ("cpu", "memory") and old.cost.get(name) and new.cost.get(name) for name in differing)


def _pod_count(gang: Gang) -> int:
    return sum(len(each.pods) for each in gang.pod_sets)
