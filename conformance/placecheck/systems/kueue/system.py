"""Kueue as a System: the one place that joins its parts."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from placecheck.jobs import KINDS
from placecheck.model.build import Build
from placecheck.model.findings import Terms
from placecheck.model.issues import words_of
from placecheck.model.protocols import Live, OnCluster, System
from placecheck.model.steps import Plan, Settings
from placecheck.systems.kueue import demands, inputs, launch, settings, verbs
from placecheck.systems.kueue.advice import KueueAdvisor
from placecheck.systems.kueue.assumed_checks import passing_checks
from placecheck.systems.kueue.defaults import DEFAULTS
from placecheck.systems.kueue.detect import KueueDetector, known_features
from placecheck.systems.kueue.dialect import KueueDialect, KueueSection
from placecheck.systems.kueue.dumps import DUMP
from placecheck.systems.kueue.fields.configuration import unknown_configuration
from placecheck.systems.kueue.gates import is_on, unknown_gates
from placecheck.systems.kueue.mutability import EDIT_FEATURES, ruled_out_by
from placecheck.systems.kueue.observe import Observer
from placecheck.systems.kueue.packaging import PACKAGING, KueueIsolation
from placecheck.systems.kueue.reference.controllers.controller import KueueReference
from placecheck.systems.kueue.reference.controllers.updates import objections_to_update
from placecheck.systems.kueue.releases import ALL_FEATURES, RELEASES
from placecheck.systems.kueue.restarts import restart_settings
from placecheck.systems.kueue.rules import (
    can_run,
    devices_charged,
    eviction_due,
    fair_victims,
    growth_due,
    pods_charged,
    preemption_due,
    quota,
    quota_returned,
    reclaim_due,
    replacement_due,
    second_pass_due,
    victims,
    well_formed,
)
from placecheck.systems.kueue.schemas import SCHEMAS
from placecheck.systems.kueue.settle import KueueSettler
from placecheck.systems.kueue.symptoms import (
    answers,
    cycles,
    failed_writes,
    miscounts,
    misreadings,
    omissions,
    replacements,
    serving,
    sharing,
)
from placecheck.systems.kueue.traits import TRAITS


def _features(version: str, running: Settings) -> frozenset[str]:
    return known_features(version, running.gates) | running.features.intersection(
        {*settings.SIMULATOR_FEATURES, *EDIT_FEATURES}
    )


def _unknowns(plan: Plan, effective: Settings) -> list[str]:
    configuration = unknown_configuration(effective.config, partial(is_on, effective))
    return [*unknown_gates(effective), *configuration, *inputs.unknown_input(plan, effective)]


def _terms(build: Build) -> Terms:
    gates = build.gates
    return Terms(
        balanced=gates.get("TASBalancedPlacement", False),
        affinity_first=gates.get("TASRespectNodeAffinityPreferred", False),
        fair_sharing=settings.shares_fairly(build.settings),
        simulated=gates.get(settings.SIMULATOR, False),
        sight=settings.sight_of(Settings(gates, features=build.features)),
        settings=replace(Kueue.settings_of(build.part("kueue")), gates=gates),
    )


Kueue: System = System(
    name="kueue",
    releases=RELEASES,
    schemas=SCHEMAS,
    dialect=KueueDialect,
    submissions=inputs.submissions,
    pod_sets=inputs.pod_sets,
    observer=Observer,
    reference=KueueReference,
    verbs=verbs.VERBS,
    expectations=verbs.EXPECTATIONS,
    section=KueueSection,
    descriptions=Path(__file__).with_name("descriptions.yaml"),
    starter=Path(__file__).with_name("starter.yaml"),
    rules=(
        well_formed.RULE,
        quota.RULE,
        pods_charged.RULE,
        devices_charged.RULE,
        quota_returned.RULE,
        victims.RULE,
        fair_victims.RULE,
        can_run.RULE,
        eviction_due.RULE,
        replacement_due.RULE,
        growth_due.RULE,
        preemption_due.RULE,
        reclaim_due.RULE,
        second_pass_due.RULE,
    ),
    traits=TRAITS,
    symptoms=words_of(
        answers, cycles, failed_writes, replacements, miscounts, misreadings, omissions, serving, sharing
    ),
    known_issues=Path(__file__).with_name("known-issues.yaml"),
    advisor=KueueAdvisor(),
    passing_checks=passing_checks,
    read_settings=PACKAGING.read_settings,
    settings_among=PACKAGING.settings_among,
    restart_settings=restart_settings,
    races=True,
    fault_kinds=("Node", "Pod", *KINDS),
    defaults=DEFAULTS,
    detector=KueueDetector,
    crd_folders=(Path("config", "components", "crd", "bases"),),
    live=Live(launch.LocalKueue.installer, KueueSettler),
    cluster=OnCluster(PACKAGING, KueueIsolation()),
    dump=DUMP,
    terms=_terms,
    demands=demands.demands,
    unknowns=_unknowns,
    all_features=ALL_FEATURES,
    features=_features,
    needs=lambda steps, own: inputs.needs(steps, own.gates),
    without=ruled_out_by,
    objections_to_update=objections_to_update,
    capture="placecheck.systems.kueue.capture:KueueCast",
    strategies="placecheck.systems.kueue.strategies",
)
