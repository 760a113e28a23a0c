"""What follows from a system's settings: how they stand to its defaults, and what they demand of the cluster."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from placecheck.kube.objects import Obj, Objects
from placecheck.model.observation import Observation
from placecheck.model.steps import Settings


@dataclass(frozen=True)
class Defaults:
    """How settings stand to the defaults of their release. If a system says nothing, whatever is set may matter."""

    # The settings, less all that is the default or has no bearing on placement.
    bearing: Callable[[Settings], Settings] = lambda settings: settings
    # The gates that the reference follows at either value.
    modelled_gates: Collection[str] = ()
    # Of the gates that another build has by default, those that are on, and that the reference does not model so.
    unfamiliar: Callable[[Settings], list[str]] = lambda settings: []
    # Why a build with these gates is meant to differ from the reference's answer, if it is.
    intended_changes: Callable[[Mapping[str, bool], Observation], list[str]] = lambda gates, predicted: []


# On a pod that is none of the system's business. A local control plane shows it to none of the system's webhooks.
OUTSIDER = "placecheck.test/outsider"


@dataclass(frozen=True)
class Demands:
    # Namespaces that are set up before anything else.
    namespaces: Sequence[Obj] = ()
    # An object of the scenario, as it is created.
    prepared: Callable[[Obj], Obj] = lambda obj: obj
    # Whether bound pods turn ready, and their jobs say so.
    ready_pods: bool = False
    # Whether the system takes every pod that its webhooks see for a job.
    claims_all_pods: bool = False
    # Whether an object that the system deletes is the record of a verdict, so that its last state still counts.
    outlasts: Callable[[Obj], bool] = lambda obj: False
    # Why no real build with this configuration can answer the scenario, if that is so.
    refusal: str | None = None
    # The same, for a cluster whose webhooks are not ours to set up.
    refusal_if_shared: str | None = None
    # The same, where the reference does answer, and names what it has assumed.
    refusal_if_live: str | None = None
    # Why these objects, at rest, tell nothing of what the scenario is about, if the configuration makes that so.
    holds_back: Callable[[Objects], str | None] = lambda objects: None
