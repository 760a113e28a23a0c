"""Both programs on one local control plane, and when both have come to rest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from placecheck.chain.links import links_in, settings_of, strays_in, unready_checks
from placecheck.kube.objects import Obj, key_of
from placecheck.model.build import Build, joined
from placecheck.model.programs import Host
from placecheck.model.protocols import Installation, LiveApi, PendingWork, Reroutable
from placecheck.model.steps import Plan, Settings
from placecheck.systems.autoscaler.launch import shown_by_starting
from placecheck.systems.autoscaler.settle import AutoscalerSettler
from placecheck.systems.kueue.detect import KueueDetector
from placecheck.systems.kueue.owed import OWED
from placecheck.systems.kueue.settle import KueueSettler
from placecheck.targets.live.launcher import Installer


@dataclass(frozen=True)
class LocalChain:
    """Kueue looks for the CRD of requests only as it starts, so both are installed before either is started."""

    parts: Mapping[str, Installation]

    def reach_api_by(self, kubeconfig: Path) -> None:
        """Only Kueue meets the faults."""
        cast("Reroutable", self.parts["kueue"]).reach_api_by(kubeconfig)

    def start(self, settings: Settings) -> tuple[str, Mapping[str, bool]]:
        started = {name: part.start(settings_of(name, settings)) for name, part in self.parts.items()}
        return joined(version for version, _ in started.values()), started["kueue"][1]


@dataclass(frozen=True)
class ChainInstaller:
    parts: Mapping[str, Installer]

    def __call__(self, host: Host) -> LocalChain:
        return LocalChain({name: install(host) for name, install in self.parts.items()})

    @property
    def objects(self) -> list[Obj]:
        return [obj for each in self.parts.values() for obj in each.objects]

    def take_over(self, installation: Installation) -> None:
        assert isinstance(installation, LocalChain)
        for name, each in self.parts.items():
            each.take_over(installation.parts[name])


class ChainDetector(KueueDetector):
    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        return super().features(plan, build) | shown_by_starting(settings_of("autoscaler", build.settings))


class ChainSettler(KueueSettler):
    def __init__(self, api: LiveApi, settings: Settings, own: Installation | None = None) -> None:
        assert isinstance(own, LocalChain)
        super().__init__(api, settings_of("kueue", settings), own.parts["kueue"])
        self._autoscaler = AutoscalerSettler(api, settings_of("autoscaler", settings), own.parts["autoscaler"])

    def begin(self, plan: Plan) -> None:
        super().begin(replace(plan, settings=settings_of("kueue", plan.settings)))
        self._autoscaler.begin(plan)

    def ready_for(self, obj: Obj) -> None:
        super().ready_for(obj)
        self._autoscaler.ready_for(obj)

    def catch_up(self) -> None:
        self._autoscaler.catch_up()
        super().catch_up()

    def wrote(self, old: Obj | None, new: Obj | None) -> None:
        if (new or old or {})["kind"] != "LoopLog":
            super().wrote(old, new)

    def pending_work(self, changed_at: float, *, last: bool) -> list[PendingWork]:
        objects = self._api.objects()
        owed = [f"deleting {key}" for key in strays_in(objects)]
        owed += [f"activating {key}" for key in unready_checks(objects)]
        owed += [
            f"the check {link.check} of {key_of(link.workload)}"
            for link in links_in(objects)
            if link.due != link.state or (link.request is None and link.state == "Pending")
        ]
        return [*super().pending_work(changed_at, last=last), *(PendingWork(what, changed_at + OWED) for what in owed)]

    def confirm(self, *, last: bool) -> None:
        self._autoscaler.confirm(last=last)
        super().confirm(last=last)

    def settled(self) -> None:
        super().settled()
        self._autoscaler.settled()
