"""A restart changes no placement, and takes nothing away that a gang holds.

Kueue documents a restart as the ordinary way to change its configuration, and keeps each admission in the Workload:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/getting-started/installation.md#change-the-feature-gates-configuration
Its KEP names only the count of retries as lost in one:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#error-handling

It is judged in the step that starts the scheduler, also as another build. A scheduler then makes up for what it has
missed, so a gang is left out if its job has ended or gone, if one of its nodes has failed, if it has been preempted, or
if its time to get ready has run out. A step that sets gates may take away what a gang was admitted by, which makes it a
note. Usage that is forgotten leaves no mark until another gang is given it, which then breaks `capacity` or `quota`.
"""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.jobs import KINDS
from placecheck.judge.changes import has_failed
from placecheck.judge.restarts import start_in
from placecheck.judge.wording import spell_counts, spell_state
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet, State

_RIGHTFUL_EVICTIONS = ("Preempted", "PodsReadyTimeout")


def _may_have_ended(gang: Gang, observation: Observation) -> bool:
    """The job's object says so. Where that is not all, or there is none, pods that have ended may decide."""
    if any(pod.ended or pod.terminating for pod_set in gang.pod_sets for pod in pod_set.pods):
        return True
    if gang.key.kind not in KINDS:
        return any(len(pod_set.pods) < pod_set.count for pod_set in gang.pod_sets)
    job = observation.objects.get(gang.job)
    return job is None or KINDS[gang.key.kind].has_finished(job)


def _has_lost_a_node(gang: Gang, observation: Observation) -> bool:
    return gang.mending or any(has_failed(observation, each, leaf) for each in gang.pod_sets for leaf in each.places())


def _holdings(pod_set: PodSet) -> str:
    flavors = ", ".join(sorted(set(pod_set.flavors.values())))
    places = f"\n{spell_counts(pod_set.placement.domains)}" if pod_set.placement else ""
    return f"a count of {pod_set.count} in {flavors or 'no flavor'}{places}"


def _losses(was: Gang, now: Gang | None) -> Iterator[Finding]:
    if now is None or now.state not in (was.state, State.ADMITTED):
        message = "it has lost its admission in a restart"
        yield Finding(message, was.key, wanted=spell_state(was), observed=spell_state(now))
    elif now.admission != was.admission:
        yield Finding("it was admitted afresh in a restart", was.key, wanted="no eviction", observed="a new admission")
    elif was.state is State.ADMITTED:
        for old, new in zip(was.pod_sets, now.pod_sets, strict=False):
            # An elastic job may have been waiting to grow.
            if new.count <= old.count and _holdings(old) != _holdings(new):
                yield Finding("a restart has changed what it holds", was.key, old.name, _holdings(old), _holdings(new))


def judge(transition: Transition) -> Iterator[Finding]:
    start, before = start_in(transition), transition.before
    if start is None:
        return
    weight = Weight.NOTE if start.settings.gates else Weight.BROKEN
    for was in (gang for gang in before.gangs.values() if gang.state in (State.ADMITTED, State.RESERVED)):
        now = transition.after.gangs.get(was.key)
        evicted = now and any(now.evictions.get(why, 0) > was.evictions.get(why, 0) for why in _RIGHTFUL_EVICTIONS)
        if not (evicted or _may_have_ended(was, before) or _has_lost_a_node(was, before)):
            yield from (replace(loss, weight=weight) for loss in _losses(was, now))


RULE = Rule("survives-restart", judge)
