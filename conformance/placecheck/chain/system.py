"""The chain as a System. It is seen through Kueue's jobs, and judged by the rules and known issues of both."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import wraps

from placecheck.chain.defaults import ChainDefaults
from placecheck.chain.dialect import ChainDialect
from placecheck.chain.installed import settings_among
from placecheck.chain.links import CONFIG, gang_of, settings_of
from placecheck.chain.live import ChainDetector, ChainSettler, LocalChain
from placecheck.chain.reference import ChainReference
from placecheck.chain.symptoms import CHAIN_SYMPTOMS
from placecheck.jobs.provisioning import KIND, REQUEST_SCHEMAS
from placecheck.kube.objects import Obj, Objects, key_of, merged
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.model.build import Build
from placecheck.model.demands import Demands
from placecheck.model.findings import Finding, Rule, Terms, Transition
from placecheck.model.observation import Gang, Observation, PodSet
from placecheck.model.options import Options
from placecheck.model.protocols import Host, Installation, Rejection, Trait
from placecheck.model.steps import Plan, Settings, Step, Submit
from placecheck.systems.autoscaler.loops import LOOP_LOG
from placecheck.systems.autoscaler.system import Autoscaler
from placecheck.systems.kueue.system import Kueue

_KUEUE, _AUTOSCALER = Kueue(), Autoscaler()


def _about_jobs(rule: Rule) -> Rule:
    """What a rule of the autoscaler finds of a request is said of its job."""

    def judge(transition: Transition) -> Iterator[Finding]:
        for finding in rule.judge(transition):
            job = gang_of(finding.gang, transition.after.objects) if finding.gang else None
            yield replace(finding, gang=job, message=f"its request: {finding.message}") if job else finding

    return replace(rule, judge=judge)


def _of_requests(trait: Trait) -> Trait:
    """What a trait of the autoscaler asks of a request, it asks of the job's."""

    @wraps(trait)
    def has(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
        objects = transition.after.objects
        own = [key for key in map(key_of, objects.of(KIND)) if gang_of(key, objects) == gang.key]
        return any(trait(transition, replace(gang, key=key), pod_set) for key in own or [gang.key])

    return has


def _unmarked(obj: Obj) -> Obj:
    """Kueue's labels and annotations on the requests and templates of a dump say nothing of room."""
    if obj["kind"] not in (KIND, "PodTemplate"):
        return obj
    bare = {"metadata": {"labels": None, "annotations": None}}
    return merged(obj, bare | ({"template": {"metadata": None}} if obj["kind"] == "PodTemplate" else {}))


class Chain:
    name = f"{_KUEUE.name}+{_AUTOSCALER.name}"
    pinned = f"{_KUEUE.pinned}+{_AUTOSCALER.pinned}"
    schemas = {each.kind: each for each in (*CORE_SCHEMAS, CONFIG, *REQUEST_SCHEMAS, LOOP_LOG)} | _KUEUE.schemas
    rules = (*_KUEUE.rules, *map(_about_jobs, _AUTOSCALER.rules))
    traits = _KUEUE.traits | {name: _of_requests(trait) for name, trait in _AUTOSCALER.traits.items()}
    symptoms = CHAIN_SYMPTOMS
    known_issues = _AUTOSCALER.known_issues
    all_features = _KUEUE.all_features | _AUTOSCALER.all_features
    binds_pods = False
    dump = replace(_KUEUE.dump, over_time=(*_KUEUE.dump.over_time, *_AUTOSCALER.dump.over_time))
    defaults = ChainDefaults()
    advisor = _KUEUE.advisor

    detector = ChainDetector
    dialect = ChainDialect
    reference = ChainReference
    settler = ChainSettler

    settings_among = staticmethod(settings_among)
    pod_sets = staticmethod(_KUEUE.pod_sets)
    answer = staticmethod(_KUEUE.answer)

    def submissions(self, objects: Sequence[Obj], others: Sequence[Obj] = ()) -> tuple[list[Obj], list[Submit]]:
        return _KUEUE.submissions(list(map(_unmarked, objects)), others)

    def features(self, version: str, running: Settings) -> frozenset[str]:
        both = Build(self.name, version)
        of_kueue = _KUEUE.features(both.part(_KUEUE.name).version, settings_of("kueue", running))
        return of_kueue | _AUTOSCALER.features(both.part(_AUTOSCALER.name).version, Settings())

    def needs(self, steps: Sequence[Step], own: Settings) -> frozenset[str]:
        return _KUEUE.needs(steps, own) | _AUTOSCALER.needs(steps, settings_of("autoscaler", own))

    def unknowns(self, plan: Plan, effective: Settings) -> list[str]:
        return _KUEUE.unknowns(plan, settings_of("kueue", effective))

    def demands(self, plan: Plan, settings: Settings) -> Demands:
        own = replace(plan, settings=settings_of("kueue", plan.settings))
        return _KUEUE.demands(own, settings_of("kueue", settings))

    def terms(self, build: Build) -> Terms:
        terms = _KUEUE.terms(replace(build, settings=settings_of("kueue", build.settings)))
        return replace(terms, config=settings_of("autoscaler", build.settings).config)

    def observer(self, settings: Settings) -> Callable[[Objects, Sequence[Rejection]], Observation]:
        return _KUEUE.observer(settings_of("kueue", settings))

    def installer(self, options: Options) -> Callable[[Host], Installation]:
        supplied = options.of(self.name).parts
        installers = {each.name: each.installer(replace(options, supplied=supplied)) for each in (_KUEUE, _AUTOSCALER)}
        return lambda host: LocalChain({name: install(host) for name, install in installers.items()})
