"""What Kueue's configuration says of fair sharing."""

from collections.abc import Iterator

from placecheck.kube.objects import dig
from placecheck.model.steps import Settings
from placecheck.systems.kueue.settings import shares_fairly

FINAL_SHARE = "LessThanOrEqualToFinalShare"
INITIAL_SHARE = "LessThanInitialShare"
# The lists of strategies with which Kueue starts.
STRATEGY_LISTS = ([FINAL_SHARE, INITIAL_SHARE], [FINAL_SHARE], [INITIAL_SHARE])
WITHIN_NOMINAL = "FairSharingPreemptWithinNominal"
NON_BORROWING_FIRST = "FairSharingPrioritizeNonBorrowing"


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
