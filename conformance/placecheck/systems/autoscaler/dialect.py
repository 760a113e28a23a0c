"""The `autoscaler` section of a scenario. A check of capacity has no queues, gangs or topology to speak of."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, key_of
from placecheck.model.fields import parse
from placecheck.model.observation import Locality
from placecheck.model.protocols import Dialect, Queueing, Site
from placecheck.model.steps import Settings, Submit
from placecheck.systems.autoscaler.inputs import FOREIGN_KINDS
from placecheck.systems.autoscaler.settings import Switches


class AutoscalerSection(Switches):
    gates: dict[str, bool] = Field(default_factory=dict)


class AutoscalerDialect(Dialect):
    def __init__(self, data: Any, site: Site) -> None:
        section: AutoscalerSection = parse(AutoscalerSection, {} if data is None else data)
        self.settings = Settings(
            section.gates, section.model_dump(by_alias=True, exclude_unset=True, exclude={"gates"})
        )

    def expectable(self, gang: str, jobs: Mapping[str, Submit]) -> Collection[str]:
        """Each job is a request or a backlog of them, and nothing is published of where their pods would go."""
        is_request = any(key_of(obj).name == gang for submit in jobs.values() for obj in submit.objects)
        return ("state", "because", "conditions") if is_request else ("winners", "loops")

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
