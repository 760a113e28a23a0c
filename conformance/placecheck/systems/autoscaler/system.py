"""Cluster Autoscaler as a System: the one place that joins its parts."""

from collections.abc import Callable
from pathlib import Path

from placecheck.errors import InputError
from placecheck.kube.objects import Api
from placecheck.model.build import Build
from placecheck.model.findings import Terms
from placecheck.model.options import Options
from placecheck.model.protocols import Dump, Host, Installation
from placecheck.model.steps import AnswerCheck, Plan, Settings
from placecheck.systems.autoscaler import inputs, launch, settings
from placecheck.systems.autoscaler.advice import AutoscalerAdvisor
from placecheck.systems.autoscaler.defaults import AutoscalerDefaults
from placecheck.systems.autoscaler.detect import AutoscalerDetector
from placecheck.systems.autoscaler.dialect import AutoscalerDialect
from placecheck.systems.autoscaler.installed import settings_among
from placecheck.systems.autoscaler.observe import Observer
from placecheck.systems.autoscaler.reference.controller import AutoscalerReference
from placecheck.systems.autoscaler.rules import AUTOSCALER_RULES
from placecheck.systems.autoscaler.schemas import SCHEMAS
from placecheck.systems.autoscaler.settle import AutoscalerSettler
from placecheck.systems.autoscaler.symptoms import AUTOSCALER_SYMPTOMS
from placecheck.systems.autoscaler.traits import AUTOSCALER_TRAITS


class Autoscaler:
    name = "autoscaler"
    pinned = "1.36.1"
    schemas = SCHEMAS
    rules = AUTOSCALER_RULES
    traits = AUTOSCALER_TRAITS
    symptoms = AUTOSCALER_SYMPTOMS
    known_issues = Path(__file__).with_name("known-issues.yaml")
    all_features = settings.ALL_FEATURES
    binds_pods = False
    defaults = AutoscalerDefaults()
    advisor = AutoscalerAdvisor()
    dump = Dump(
        "ProvisioningRequests with their PodTemplates",
        setting=(),
        over_time=("batch-size", "batch-saves-loops", "pods-get-a-loop"),
    )

    detector = AutoscalerDetector
    dialect = AutoscalerDialect
    observer = Observer
    reference = AutoscalerReference
    settler = AutoscalerSettler

    read_settings = staticmethod(settings.read_settings)
    features = staticmethod(settings.features)
    submissions = staticmethod(inputs.submissions)
    settings_among = staticmethod(settings_among)
    pod_sets = staticmethod(inputs.pod_sets)
    needs = staticmethod(inputs.needs)

    def unknowns(self, plan: Plan, effective: Settings) -> list[str]:
        return [f"feature gate {name}={str(on).lower()}" for name, on in effective.gates.items()]

    def terms(self, build: Build) -> Terms:
        return Terms(config=build.settings.config)

    def installer(self, options: Options) -> Callable[[Host], Installation]:
        return launch.installer(options.of(self.name))

    def answer(self, api: Api, action: AnswerCheck) -> None:
        raise InputError("the autoscaler has no admission checks")
