"""The `autoscaler` section of a scenario. A check of capacity has no queues, gangs or topology to speak of."""

from collections.abc import Collection, Sequence
from typing import Any

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube.objects import Key, Obj
from placecheck.model.fields import parse
from placecheck.model.observation import Locality
from placecheck.model.protocols import Queueing, Site
from placecheck.model.steps import Settings, Step
from placecheck.systems.autoscaler.schemas import FOREIGN_KINDS
from placecheck.systems.autoscaler.settings import Switches


class AutoscalerSection(Switches):
    gates: dict[str, bool] = Field(default_factory=dict)


class AutoscalerDialect:
    def __init__(self, data: Any, site: Site) -> None:
        section: AutoscalerSection = parse(AutoscalerSection, {} if data is None else data)
        self.settings = Settings(
            section.gates, section.model_dump(by_alias=True, exclude_unset=True, exclude={"gates"})
        )

    def setup(self) -> list[Obj]:
        return []

    def idle(self, steps: Sequence[Step]) -> Collection[Key]:
        return ()

    def edit_queues(self, edits: Any) -> list[Obj]:
        raise FieldError((), "the autoscaler has no queues; this is for `system: kueue`")

    def annotations(self, locality: Locality, hint: Obj | None) -> dict[str, str]:
        if locality != Locality() or hint is not None:
            raise FieldError((), "the autoscaler knows no levels, slices, groups or hints; use `nodeSelector`")
        return {}

    def enqueue(self, objects: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        stated = {"queue": queueing.queue, "priority": queueing.priority, "minPods": queueing.min_pods}
        for field, given in (stated | {"elastic": queueing.elastic or None, "gang": queueing.gang}).items():
            if given is not None:
                raise FieldError((field,), "a request has no such thing")
        if objects[-1]["kind"] in (*FOREIGN_KINDS, "Pod"):
            raise FieldError(
                (), "no request is derived from this kind; use `request`, or `startPod` for an ordinary pod"
            )
        return list(objects)
