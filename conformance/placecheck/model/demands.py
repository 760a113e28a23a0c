"""What a system's configuration demands of the cluster around it, for a scenario to mean what it says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from placecheck.kube.objects import Obj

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
