"""Koordinator as a System: the one place that joins its parts."""

from collections.abc import Callable
from pathlib import Path

from placecheck.errors import InputError
from placecheck.kube.objects import Api
from placecheck.model.build import Build
from placecheck.model.findings import Terms
from placecheck.model.options import Options
from placecheck.model.protocols import Dump, Host, Installation
from placecheck.model.steps import AnswerCheck, Plan, Settings
from placecheck.systems.koordinator import inputs, launch, settings
from placecheck.systems.koordinator.advice import KoordinatorAdvisor
from placecheck.systems.koordinator.defaults import KoordinatorDefaults
from placecheck.systems.koordinator.detect import KoordinatorDetector
from placecheck.systems.koordinator.dialect import KoordinatorDialect
from placecheck.systems.koordinator.installed import settings_among
from placecheck.systems.koordinator.isolation import KoordinatorIsolation
from placecheck.systems.koordinator.observe import Observer
from placecheck.systems.koordinator.packaging import KoordinatorPackaging
from placecheck.systems.koordinator.reference.scheduler import KoordinatorReference
from placecheck.systems.koordinator.rules import KOORDINATOR_RULES
from placecheck.systems.koordinator.schemas import SCHEMAS
from placecheck.systems.koordinator.settle import KoordinatorSettler
from placecheck.systems.koordinator.symptoms import KOORDINATOR_SYMPTOMS
from placecheck.systems.koordinator.traits import KOORDINATOR_TRAITS


class Koordinator:
    name = "koordinator"
    pinned = "v1.8.0"
    schemas = SCHEMAS
    rules = KOORDINATOR_RULES
    traits = KOORDINATOR_TRAITS
    symptoms = KOORDINATOR_SYMPTOMS
    known_issues = Path(__file__).with_name("known-issues.yaml")
    all_features = settings.ALL_FEATURES
    binds_pods = True
    dump = Dump("pods of koord-scheduler", setting=("Node",), over_time=("hint-order",))
    defaults = KoordinatorDefaults()
    advisor = KoordinatorAdvisor()
    isolation = KoordinatorIsolation()
    packaging = KoordinatorPackaging()

    detector = KoordinatorDetector
    dialect = KoordinatorDialect
    observer = Observer
    reference = KoordinatorReference
    settler = KoordinatorSettler

    read_settings = staticmethod(settings.read_settings)
    features = staticmethod(settings.features)
    submissions = staticmethod(inputs.submissions)
    settings_among = staticmethod(settings_among)
    pod_sets = staticmethod(inputs.pod_sets)
    needs = staticmethod(inputs.needs)

    def unknowns(self, plan: Plan, effective: Settings) -> list[str]:
        inputs.check_addressed(plan.steps, settings.configuration_of(effective).scheduler)
        return [*settings.unknown_settings(effective), *inputs.unknown_marks(plan.steps)]

    def terms(self, build: Build) -> Terms:
        switches = settings.configuration_of(build.settings)
        return Terms(hinted_nodes=switches.max_hint_nodes if switches.hints else 0)

    def installer(self, options: Options) -> Callable[[Host], Installation]:
        return launch.installer(options.of(self.name))

    def answer(self, api: Api, action: AnswerCheck) -> None:
        raise InputError("Koordinator has no admission checks")
