"""Writing what a target did into a scenario file, as heuristics."""

import copy
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from placecheck.authoring.splice import ANCHORED, Splicer
from placecheck.errors import FieldError, InputError, UnsupportedError, said_of
from placecheck.files import Format, Output
from placecheck.jobs.leaderworkerset import REPLICA_ORDER
from placecheck.judge.expectations import judge_expectations
from placecheck.judge.ranks import sent_ranks
from placecheck.kube.documents import Source, plain_scalar, read_source
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Key, Obj
from placecheck.model.faults import Fault, in_force
from placecheck.model.findings import Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.model.races import RACE
from placecheck.model.registry import system_named
from placecheck.model.steps import Expectation, Kill, Plan, Resize, Step
from placecheck.runner.result import Outcome, Result
from placecheck.scenario.expect import read_expectations
from placecheck.scenario.plan import make_plans, read_scenario, scopes_of
from placecheck.scenario.scope import Scope
from placecheck.targets.reference import Simulation

# Past these, a line would be too long to review. Ranks give way to counts, and counts to the number of domains.
MAX_RANKS = 16
MAX_DOMAINS = 32


def _promises(step: Step) -> tuple[Expectation, ...]:
    return tuple(each for each in step.expectations if each.promise)


def without_heuristics(plan: Plan) -> Plan:
    """What is run in order to fill a scenario in. Its old heuristics are about to be corrected."""
    return replace(plan, steps=[replace(step, expectations=_promises(step)) for step in plan.steps])


def _predictions(result: Result) -> Iterator[Observation | None]:
    """Only the reference knows what is left to chance. It is not shown the real run, whose luck it would follow."""
    assert result.build
    try:
        model = Simulation(system_named(result.plan.system), result.plan, result.build)
        for step in result.plan.steps:
            yield model.apply(step)
    except (UnsupportedError, InputError):
        yield from (None for _ in result.plan.steps)


def _placement(seen: Observation, pod_set: PodSet, *, ranks_are_certain: bool) -> Obj:
    placement = pod_set.placement
    if placement is None or not placement.size:
        return {}
    counts, level = placement.counts(), level_name(placement.levels[-1])
    if len(counts) > MAX_DOMAINS:
        pool = seen.pool_of(pod_set)
        levels = pool.levels if pool else ()
        spreads = {level_name(each): seen.spread(pod_set, each) for each in levels}
        spans = {name: len(spread) for name, spread in spreads.items() if spread}
        return {"spans": spans} if spans else {}
    names = {leaf: leaf[-1] if placement.by_host else "/".join(leaf) for leaf in counts}
    sent = sent_ranks(pod_set) or {}
    ranks = [names[leaf] for _, leaf in sorted(sent.items()) if leaf in names]
    if ranks_are_certain and len(counts) > 1 and len(ranks) == pod_set.count <= MAX_RANKS:
        return {"ranks": ranks}
    by_name = {names[leaf]: count for leaf, count in counts.items()}
    return {"nodes": by_name} if placement.by_host else {"domains": {level: by_name}}


def _facts(seen: Observation, gang: Gang, predicted: Observation | None) -> dict[str, Obj]:
    """What can be said of a gang, by subject."""
    name = seen.mention(gang)
    if gang.state is not State.ADMITTED:
        return {} if gang.state is State.UNANSWERED else {name: {"state": gang.state.value}}
    twin = predicted.gangs.get(gang.key) if predicted else None
    facts = {}
    for pod_set in gang.pod_sets:
        other = twin and twin.pod_set(pod_set.name)
        own = _placement(seen, pod_set, ranks_are_certain=bool(other and not other.ranks_by_chance))
        flavors = {*(pod_set.pools or pod_set.flavors.values())}
        if len(flavors) == 1 and len(list(seen.objects.of("ResourceFlavor"))) > 1:
            own["flavor"] = flavors.pop()
        if own:
            facts[name if len(gang.pod_sets) == 1 else f"{name}/{pod_set.name}"] = own
    return facts or {name: {"state": gang.state.value}}


def _is_promised(subject: str, what: str, promises: Sequence[Expectation]) -> bool:
    gang, _, pod_set = subject.partition("/")
    own = [each for each in promises if each.gang == gang]
    if what == "state":
        states = [each.wanted for each in own if each.what == "state"]
        return len(states[0]) == 1 if states else bool(own) and own[0].what not in ("because", "evicted")
    own = [each for each in own if not pod_set or each.pod_set == pod_set]
    if any(each.what == "ranks" and isinstance(each.wanted, list) for each in own) and what != "flavor":
        return True
    return what != "ranks" and any(each.what == what for each in own)


def _spelled_out(claims: Any) -> Obj:
    return dict(claims) if isinstance(claims, dict) else {"state": claims}


class _Filler:
    """Makes the heuristic of one step."""

    def __init__(self, transition: Transition, scope: Scope, old: Obj) -> None:
        """`scope` is as that step has left it, and `old` is the heuristic that is written there."""
        assert transition.step
        self._transition, self._step, self._scope, self._old = transition, transition.step, scope, old

    def _holds(self, heuristic: Obj) -> bool:
        """The parser and the judge decide, so nothing is written that they would refuse."""
        try:
            stated = read_expectations(copy.deepcopy(heuristic), self._scope, promise=False)
        except FieldError:
            return False
        step = replace(self._step, expectations=(*_promises(self._step), *stated))
        findings = judge_expectations(replace(self._transition, step=step), promises=False)
        return all(each.weight is not Weight.BROKEN for each in findings)

    def heuristic(self, news: dict[str, Obj], now: dict[str, Obj], unsure: Collection[str]) -> Obj:
        """What still holds of a step's heuristic, and the news. A subject that loses a claim gets its facts of now.

        What it says of the `unsure` gangs is left as it is, since one run can neither prove nor refute it.
        """
        old = self._old
        claims = {subject: _spelled_out(each) for subject, each in old.items()}
        if old and not self._holds(old):
            for subject, own in list(claims.items()):
                if subject.partition("/")[0] in unsure:
                    continue
                claims[subject] = {what: own[what] for what in own if self._holds({subject: {what: own[what]}})}
                if claims[subject] != own:
                    gang = subject.partition("/")[0]
                    news = news | {name: each for name, each in now.items() if name.partition("/")[0] == gang}
        promises = _promises(self._step)
        for subject, facts in news.items():
            for what, value in facts.items():
                is_open = what not in claims.get(subject, {}) and not _is_promised(subject, what, promises)
                if is_open and self._holds({subject: {what: value}}):
                    claims.setdefault(subject, {})[what] = value

        def shortest(subject: str, own: Obj) -> Any:
            if subject in old and own == _spelled_out(old[subject]):
                return old[subject]
            return own["state"] if list(own) == ["state"] else own

        return {subject: shortest(subject, own) for subject, own in claims.items() if own}


def _refusal(plan: Plan, result: Result) -> str | None:
    if plan.portable:
        return "it is for several systems, and a heuristic would bind them all"
    if result.outcome is not Outcome.PASSED:
        return f"its result is {result.outcome}, and not passed"
    if len(result.observations) < len(plan.steps):
        return "the run ended early"
    return None


def _chance(step: Step, predicted: Observation | None) -> str | None:
    """The race that may decide this step and all later ones.

    Replicas are alike, so their order decides only which of them is where, until a step picks one out.
    """
    if step.race:
        return RACE
    doubts = predicted.doubts if predicted else ()
    if predicted is None or doubts != (REPLICA_ORDER,):
        return next((each for each in doubts if each != REPLICA_ORDER), None)
    jobs = {gang.job for gang in predicted.gangs.values() if gang.replica is not None}
    killed = {action.pods.job for action in step.actions if isinstance(action, Kill)}
    resized = {action.job for action in step.actions if isinstance(action, Resize)}
    return REPLICA_ORDER if jobs & (killed | resized) else None


def _interchangeable(seen: Observation, gangs: Sequence[Gang], predicted: Observation | None) -> dict[str, Gang]:
    """By name, the replicas that another run may give each other's places."""
    if predicted is None or REPLICA_ORDER not in predicted.doubts:
        return {}
    with_several = {gang.job for gang in gangs if gang.replica}
    return {seen.mention(gang): gang for gang in gangs if gang.job in with_several}


def _shared_states(replicas: Mapping[str, Gang]) -> dict[str, Obj]:
    """A replica's state is certain where all of its job have the same."""
    states: dict[Key, set[State]] = {}
    for gang in replicas.values():
        states.setdefault(gang.job, set()).add(gang.state)
    return {
        name: {"state": gang.state.value}
        for name, gang in replicas.items()
        if len(states[gang.job]) == 1 and gang.state is not State.UNANSWERED
    }


def _filled(data: Obj, scopes: Iterator[Scope], result: Result) -> tuple[Obj, list[str]]:
    filled, remarks = copy.deepcopy(data), []
    before: dict[str, Obj] = {}
    faults: list[Fault] = []
    run = zip(result.plan.steps, scopes, result.observations, _predictions(result), strict=False)
    for number, (step, scope, seen, predicted) in enumerate(run):
        if chance := _chance(step, predicted):
            remarks.append(f"from step {number} on, heuristics were not added or checked: {chance}")
            break
        faults = in_force([*faults, *step.actions])
        if any(fault.is_lasting for fault in faults):
            # The scheduler has yet to answer. What it does is news in the step that lifts the fault.
            continue
        if predicted is None and not remarks:
            remarks.append(f"from step {number} on the reference cannot tell what is chance; run it several times")
        # The requests of a backlog are taken in no order.
        gangs = [gang for gang in seen.gangs.values() if not gang.backlog]
        replicas = _interchangeable(seen, gangs, predicted)
        facts = (_facts(seen, gang, predicted) for gang in gangs if seen.mention(gang) not in replicas)
        now = {subject: own for each in facts for subject, own in each.items()} | _shared_states(replicas)
        if number:
            news = {subject: own for subject, own in now.items() if before.get(subject) != own}
            written = data["steps"][number - 1]
            transition = Transition(seen, result.observations[number - 1], step)
            heuristic = _Filler(transition, scope, written.get("heuristic", {})).heuristic(news, now, replicas)
            fields = written | {"heuristic": heuristic}
            filled["steps"][number - 1] = {name: part for name, part in fields.items() if part or name != "heuristic"}
        before = now
    return filled, remarks


def output_for(path: Path, text: str | None = None) -> Output:
    """The file of a scenario that is filled in. It may be replaced only while it holds the text that was read."""
    return Output(path, Format("the scenario that was run", lambda file: text in (None, read_source(file).text)))


def fill(path: Path, plan: Plan, result: Result) -> list[str]:
    """`result` is of the plan without its heuristics. Returns what to tell the user, or raises InputError."""
    if refusal := _refusal(plan, result):
        return [f"not filled in: {refusal}"]
    source, document, data, _ = read_scenario(path)
    if make_plans(data, plan.id, path.parent, [plan.system])[0] != plan:
        raise InputError(f"{path} was not filled in: it has changed during the run")
    filled, remarks = _filled(data, scopes_of(data, system_named(plan.system), path.parent), result)
    changed = [index for index, step in enumerate(data["steps"]) if step != filled["steps"][index]]
    if not changed:
        return ["nothing to fill in", *remarks]
    with said_of(f"{path} was not filled in"):
        splicer = Splicer(source.text, document)
        for index in changed:
            splicer.change(("steps", index), data["steps"][index], filled["steps"][index])
        text = splicer.spliced()
        _check(Source(source.name, text), document, filled)
    output_for(path, source.text).write(text.encode(json.detect_encoding(path.read_bytes())))
    noun = "steps" if len(changed) > 1 else "step"
    return [f"filled in {noun} {', '.join(str(index + 1) for index in changed)}", *remarks]


def _check(source: Source, document: int, wanted: Obj) -> None:
    """An edit within an anchor reaches its aliases too, and those may be promises."""
    try:
        is_right = source.documents(plain_scalar)[document] == wanted
    except InputError:
        is_right = False
    if not is_right:
        raise InputError(ANCHORED)
