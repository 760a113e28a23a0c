"""Cluster Autoscaler as a System: the one place that joins its parts."""

from pathlib import Path

from placecheck.model.findings import Terms
from placecheck.model.issues import words_of
from placecheck.model.protocols import Dump, Live, System
from placecheck.model.releases import brought_by
from placecheck.model.settings import Defaults
from placecheck.systems.autoscaler import inputs, launch, settings, symptoms, traits
from placecheck.systems.autoscaler.advice import AutoscalerAdvisor
from placecheck.systems.autoscaler.dialect import AutoscalerDialect, AutoscalerSection
from placecheck.systems.autoscaler.expectations import EXPECTATIONS
from placecheck.systems.autoscaler.inputs import SCHEMAS
from placecheck.systems.autoscaler.launch import AutoscalerDetector
from placecheck.systems.autoscaler.observe import Observer
from placecheck.systems.autoscaler.reference.controller import AutoscalerReference
from placecheck.systems.autoscaler.releases import FEATURES, RELEASES
from placecheck.systems.autoscaler.rules import bookings_fit, certain_fit, pace
from placecheck.systems.autoscaler.settings import settings_among
from placecheck.systems.autoscaler.settle import AutoscalerSettler
from placecheck.systems.autoscaler.shorthand import SHORTHAND
from placecheck.systems.autoscaler.verbs import VERBS

Autoscaler = System(
    name="autoscaler",
    releases=RELEASES,
    schemas=SCHEMAS,
    crd_folders=launch.CRD_FOLDERS,
    dialect=AutoscalerDialect,
    submissions=inputs.submissions,
    pod_sets=inputs.pod_sets,
    observer=Observer,
    reference=AutoscalerReference,
    verbs=VERBS,
    expectations=EXPECTATIONS,
    shorthand=SHORTHAND,
    section=AutoscalerSection,
    descriptions=Path(__file__).with_name("descriptions.yaml"),
    starter=Path(__file__).with_name("starter.yaml"),
    rules=(bookings_fit.RULE, certain_fit.RULE, pace.SIZE, pace.SAVING, pace.TURNS),
    traits=words_of(traits),
    symptoms=words_of(symptoms),
    known_issues=Path(__file__).with_name("known-issues.yaml"),
    advisor=AutoscalerAdvisor(),
    read_settings=settings.read_settings,
    settings_among=settings_among,
    defaults=Defaults(settings.bearing),
    detector=AutoscalerDetector,
    live=Live(launch.LocalAutoscaler.installer, AutoscalerSettler),
    dump=Dump(
        "ProvisioningRequests with their PodTemplates",
        setting=(),
        over_time=("batch-size", "batch-saves-loops", "pods-get-a-loop"),
    ),
    terms=lambda build: Terms(config=build.settings.config),
    all_features=frozenset(FEATURES),
    features=lambda version, running: brought_by(version, FEATURES),
    needs=inputs.needs,
    strategies="placecheck.systems.autoscaler.strategies",
)
