"""The verbs that stop and start the scheduler."""

from typing import Literal

from pydantic import Field

from placecheck.kube.objects import Obj
from placecheck.model.fields import Section, at
from placecheck.model.language import words
from placecheck.model.steps import Action, Settings, Start, Stop
from placecheck.scenario.scope import Scope


class SchedulerSection(Section):
    short_for = "program"
    program: Literal["scheduler"] = Field("scheduler", description="The only one that a step can start.")
    gates: dict[str, bool] = Field(default_factory=dict, description="Feature gates, over those that it last ran with.")
    config: Obj = Field(default_factory=dict, description="Merged into the configuration that it last ran with.")
    upgrade: bool = Field(False, description="From now on it is the build that --upgrade-bin names.")


def stop(program: Literal["scheduler"], scope: Scope) -> list[Action]:
    """Kills the scheduler, and with it its webhooks."""
    return [Stop()]


def start(section: SchedulerSection, scope: Scope) -> list[Action]:
    """Starts the scheduler after a stop."""
    read = scope.system.restart_settings
    with at("config"):
        settings = read(section.config, section.gates) if read else Settings()
    return [Start(settings, section.upgrade)]


def restart(section: SchedulerSection, scope: Scope) -> list[Action]:
    """Kills the scheduler and starts it again."""
    return [Stop(), *start(section, scope)]


VERBS = words(stop, start, restart)
