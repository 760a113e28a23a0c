"""The chain as a System. It is seen through Kueue's jobs, and judged by the rules and known issues of both."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import cast

from placecheck.chain.dialect import ChainDialect
from placecheck.chain.links import CONFIG, gang_of, settings_of
from placecheck.chain.live import ChainDetector, ChainInstaller, ChainSettler
from placecheck.chain.reference import ChainReference
from placecheck.errors import UnsupportedError
from placecheck.jobs.provisioning import KIND, REQUEST_SCHEMAS
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, key_of, merged
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.model.build import Build
from placecheck.model.findings import Case, Finding, Rule, Symptom, Terms, Trait, Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.model.options import Options, Supplied
from placecheck.model.programs import Host
from placecheck.model.protocols import Installation, Live, System
from placecheck.model.releases import Release
from placecheck.model.settings import Demands
from placecheck.model.steps import Plan, Settings, Step, Submit
from placecheck.systems.autoscaler.loops import LOOP_LOG
from placecheck.systems.autoscaler.system import Autoscaler
from placecheck.systems.kueue.system import Kueue
from placecheck.targets.live.launcher import Installer

_NAME = f"{Kueue.name}+{Autoscaler.name}"


def _about_jobs(rule: Rule) -> Rule:
    """What a rule of the autoscaler finds of a request is said of its job."""

    def judge(transition: Transition) -> Iterator[Finding]:
        for finding in rule.judge(transition):
            job = gang_of(finding.gang, transition.after.objects) if finding.gang else None
            yield replace(finding, gang=job, message=f"its request: {finding.message}") if job else finding

    return replace(rule, judge=judge)


def _as_requests(gang: Gang, transition: Transition) -> list[Gang]:
    """The job under the key of each of its requests, of which the autoscaler's traits and symptoms are asked."""
    objects = transition.after.objects
    own = [key for key in map(key_of, objects.of(KIND)) if gang_of(key, objects) == gang.key]
    return [replace(gang, key=key) for key in own] or [gang]


def _job_trait(trait: Trait) -> Trait:
    @wraps(trait)
    def has(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
        return any(trait(transition, request, pod_set) for request in _as_requests(gang, transition))

    return has


def _job_symptom(symptom: Symptom) -> Symptom:
    @wraps(symptom)
    def shows(case: Case) -> bool:
        return any(symptom(replace(case, gang=request)) for request in _as_requests(case.gang, case.transition))

    return shows


def _unmarked(obj: Obj) -> Obj:
    """Kueue's labels and annotations on the requests and templates of a dump say nothing of room."""
    if obj["kind"] not in (KIND, "PodTemplate"):
        return obj
    bare = {"metadata": {"labels": None, "annotations": None}}
    return merged(obj, bare | ({"template": {"metadata": None}} if obj["kind"] == "PodTemplate" else {}))


def _submissions(objects: Sequence[Obj], others: Sequence[Obj] = ()) -> tuple[list[Obj], list[Submit]]:
    return Kueue.submissions(list(map(_unmarked, objects)), others)


def _together(kueue: Release, autoscaler: Release) -> Release:
    return Release(f"{kueue.version}+{autoscaler.version}", kueue.gates, kueue.bugs | autoscaler.bugs)


def _bearing(settings: Settings) -> Settings:
    parts = {each.name: each.defaults.bearing(settings_of(each.name, settings)) for each in (Kueue, Autoscaler)}
    return Settings(parts[Kueue.name].gates, {name: each.config for name, each in parts.items()})


def _features(version: str, running: Settings) -> frozenset[str]:
    both = Build(_NAME, version)
    of_kueue = Kueue.features(both.part(Kueue.name).version, settings_of("kueue", running))
    return of_kueue | Autoscaler.features(both.part(Autoscaler.name).version, Settings())


def _settings_among(manifests: Manifests, given: Settings) -> Settings:
    parts = {each.name: each.settings_among(manifests, settings_of(each.name, given)) for each in (Kueue, Autoscaler)}
    if gates := parts["autoscaler"].gates:
        raise UnsupportedError(f"the autoscaler's Deployment sets the feature gate {min(gates)}, which is not modelled")
    return Settings(parts["kueue"].gates, {name: each.config for name, each in parts.items() if each.config})


def _needs(steps: Sequence[Step], own: Settings) -> frozenset[str]:
    return Kueue.needs(steps, own) | Autoscaler.needs(steps, settings_of("autoscaler", own))


def _unknowns(plan: Plan, effective: Settings) -> list[str]:
    return Kueue.unknowns(plan, settings_of("kueue", effective))


def _demands(plan: Plan, settings: Settings) -> Demands:
    own = replace(plan, settings=settings_of("kueue", plan.settings))
    return Kueue.demands(own, settings_of("kueue", settings))


def _terms(build: Build) -> Terms:
    terms = Kueue.terms(replace(build, settings=settings_of("kueue", build.settings)))
    return replace(terms, config=settings_of("autoscaler", build.settings).config)


def _installer(supplied: Supplied) -> Callable[[Host], Installation]:
    options = Options(supplied=supplied.parts)
    return ChainInstaller({each.name: cast("Installer", each.installer(options)) for each in (Kueue, Autoscaler)})


Chain = System(
    name=_NAME,
    releases=[_together(kueue, autoscaler) for kueue in Kueue.releases for autoscaler in Autoscaler.releases],
    schemas={**{each.kind: each for each in (*CORE_SCHEMAS, CONFIG, *REQUEST_SCHEMAS, LOOP_LOG)}, **Kueue.schemas},
    dialect=ChainDialect,
    submissions=_submissions,
    pod_sets=Kueue.pod_sets,
    observer=lambda settings: Kueue.observer(settings_of("kueue", settings)),
    reference=ChainReference,
    verbs={**Kueue.verbs, **Autoscaler.verbs},
    expectations=Kueue.expectations,
    starter=Path(__file__).with_name("starter.yaml"),
    rules=(*Kueue.rules, *map(_about_jobs, Autoscaler.rules)),
    traits={**Kueue.traits, **{name: _job_trait(trait) for name, trait in Autoscaler.traits.items()}},
    symptoms={**Kueue.symptoms, **{name: _job_symptom(each) for name, each in Autoscaler.symptoms.items()}},
    known_issues=Autoscaler.known_issues,
    advisor=Kueue.advisor,
    settings_among=_settings_among,
    fault_kinds=(*Kueue.fault_kinds, KIND, "PodTemplate"),
    defaults=replace(Kueue.defaults, bearing=_bearing),
    detector=ChainDetector,
    live=Live(_installer, ChainSettler),
    dump=replace(Kueue.dump, over_time=(*Kueue.dump.over_time, *Autoscaler.dump.over_time)),
    terms=_terms,
    demands=_demands,
    unknowns=_unknowns,
    all_features=Kueue.all_features | Autoscaler.all_features,
    features=_features,
    needs=_needs,
    without=Kueue.without,
    objections_to_update=lambda old, new, objects, own: Kueue.objections_to_update(
        old, new, objects, settings_of("kueue", own)
    ),
)
