"""Koordinator as a System: the one place that joins its parts."""

from pathlib import Path

from placecheck.model.build import Build
from placecheck.model.findings import Terms
from placecheck.model.issues import words_of
from placecheck.model.protocols import Dump, Live, OnCluster, System
from placecheck.model.settings import Defaults
from placecheck.model.steps import Plan, Settings
from placecheck.systems.koordinator import inputs, launch, settings, symptoms, traits
from placecheck.systems.koordinator.advice import KoordinatorAdvisor
from placecheck.systems.koordinator.detect import KoordinatorDetector
from placecheck.systems.koordinator.dialect import GangSection, HintSection, KoordinatorDialect, KoordinatorSection
from placecheck.systems.koordinator.observe import Observer
from placecheck.systems.koordinator.packaging import PACKAGING, KoordinatorIsolation
from placecheck.systems.koordinator.reference.scheduler import KoordinatorReference
from placecheck.systems.koordinator.releases import RELEASES
from placecheck.systems.koordinator.rules import groups, hint_order, stragglers
from placecheck.systems.koordinator.schemas import SCHEMAS
from placecheck.systems.koordinator.settle import KoordinatorSettler


def _unknowns(plan: Plan, effective: Settings) -> list[str]:
    inputs.check_addressed(plan.steps, settings.configuration_of(effective).scheduler)
    return [*settings.unknown_settings(effective), *inputs.unknown_marks(plan.steps)]


def _terms(build: Build) -> Terms:
    switches = settings.configuration_of(build.settings)
    return Terms(hinted_nodes=switches.max_hint_nodes if switches.hints else 0)


Koordinator = System(
    name="koordinator",
    releases=RELEASES,
    schemas=SCHEMAS,
    crd_folders=(launch.CHECKOUT_CRDS,),
    dialect=KoordinatorDialect,
    submissions=inputs.submissions,
    pod_sets=inputs.pod_sets,
    observer=Observer,
    reference=KoordinatorReference,
    section=KoordinatorSection,
    forms={"hint": HintSection, "gang": bool | GangSection},
    descriptions=Path(__file__).with_name("descriptions.yaml"),
    starter=Path(__file__).with_name("starter.yaml"),
    rules=(hint_order.RULE, groups.WHOLE, groups.GATHERED, stragglers.RULE),
    traits=words_of(traits),
    symptoms=words_of(symptoms),
    known_issues=Path(__file__).with_name("known-issues.yaml"),
    advisor=KoordinatorAdvisor(),
    read_settings=PACKAGING.read_settings,
    settings_among=PACKAGING.settings_among,
    fault_kinds=("Node", "Pod", "PodGroup"),
    defaults=Defaults(settings.bearing),
    detector=KoordinatorDetector,
    live=Live(launch.LocalKoordinator.installer, KoordinatorSettler),
    cluster=OnCluster(PACKAGING, KoordinatorIsolation()),
    binds_pods=True,
    dump=Dump("pods of koord-scheduler", setting=("Node",), over_time=("hint-order",)),
    terms=_terms,
    unknowns=_unknowns,
    all_features=settings.ALL_FEATURES,
    features=settings.features,
    needs=inputs.needs,
    capture="placecheck.systems.koordinator.capture:KoordinatorCast",
    strategies="placecheck.systems.koordinator.strategies",
)
