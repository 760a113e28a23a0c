"""What Kueue's configuration and its queues say of fair sharing, and of admission fair sharing."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj, dig
from placecheck.kube.quantity import exact
from placecheck.model.steps import Settings
from placecheck.systems.kueue.catalog import weight_of
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.settings import shares_fairly

FINAL_SHARE = "LessThanOrEqualToFinalShare"
INITIAL_SHARE = "LessThanInitialShare"
# The lists of strategies with which Kueue starts.
STRATEGY_LISTS = ([FINAL_SHARE, INITIAL_SHARE], [FINAL_SHARE], [INITIAL_SHARE])
WITHIN_NOMINAL = "FairSharingPreemptWithinNominal"
NON_BORROWING_FIRST = "FairSharingPrioritizeNonBorrowing"
_DEFAULT_INTERVAL = 300


def preemption_strategies(settings: Settings) -> list[str]:
    """Only a configuration of v1beta1 has a default for them."""
    default = STRATEGY_LISTS[0] if "v1beta1" in settings.config.get("apiVersion", "") else []
    return list(dig(settings.config, "fairSharing", "preemptionStrategies") or default)


def objections_to_sharing(settings: Settings) -> Iterator[str]:
    """In words, what keeps Kueue from starting.

    Source: `validateFairSharing`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/config/validation.go#L407
    """
    if shares_fairly(settings) and preemption_strategies(settings) not in STRATEGY_LISTS:
        choices = " or ".join(f"[{', '.join(each)}]" for each in STRATEGY_LISTS)
        yield f"fairSharing.preemptionStrategies must be {choices}"


def configuration_lacking(obj: Obj, settings: Settings) -> Iterator[str]:
    """In words, that a queue from a dump shows a kind of fair sharing which these settings do not have."""
    reported = dig(obj, "status", "fairSharing")
    if obj["kind"] == "ClusterQueue" and reported is not None and not shares_fairly(settings):
        yield "the ClusterQueues report shares, but no configuration with fairSharing was given (--kueue-config)"
    if reported_consumption(obj) and sampling_of(settings) is None:
        yield "the LocalQueues report usage, but no configuration with admissionFairSharing was given (--kueue-config)"


@dataclass(frozen=True)
class Sampling:
    """The section `admissionFairSharing`. Times are in seconds."""

    half_life: float
    interval: float
    weights: Mapping[str, float]

    def part_of(self, seconds: float) -> float:
        """How much of a LocalQueue's history so long a time replaces. Without a half-life, nothing is ever counted."""
        return 1 - math.pow(0.5, seconds / self.half_life) if self.half_life else 0


def sampling_of(settings: Settings) -> Sampling | None:
    """None if admission fair sharing is off."""
    section = settings.config.get("admissionFairSharing")
    if section is None or not is_on(settings, "AdmissionFairSharing"):
        return None
    half_life, interval = (
        duration(section.get(name) or "0s") for name in ("usageHalfLifeTime", "usageSamplingInterval")
    )
    return Sampling(half_life, interval or _DEFAULT_INTERVAL, section.get("resourceWeights") or {})


def reported_consumption(local_queue: Obj) -> dict[str, float]:
    """What its status says that it has consumed."""
    reported = dig(local_queue, "status", "fairSharing", "admissionFairSharingStatus", "consumedResources", default={})
    return {name: float(exact(amount)) for name, amount in reported.items() if exact(amount)}


def weighted_usage(consumed: Mapping[str, float], local_queue: Obj, weights: Mapping[str, float]) -> float:
    """A LocalQueue of weight 0 comes last, whatever it has consumed.

    Source: `CalculateUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/util/admissionfairsharing/admission_fair_sharing.go#L86
    """
    weight = weight_of(local_queue.get("spec", {}))
    total = math.fsum(weights.get(name, 1) * amount for name, amount in consumed.items())
    return total / weight if weight > 0 else math.inf
