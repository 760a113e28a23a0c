"""Taking from a change that admits a gang all that it can do without."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from placecheck.explain.trials import Trial
from placecheck.model.advice import Change

# More room may let a larger job in first, and so be worse than less. Up to this amount, every smaller one is tried.
MAX_SCANNED = 20


@dataclass
class Trimming:
    """`best` is the least that has been seen to work, also if the trials run out on the way."""

    best: Trial
    run: Callable[[Change], Trial | None]
    # Whether other gangs wait, and may take what the change gives.
    contested: bool

    def __post_init__(self) -> None:
        self._change = self.best.tried
        self._amounts = dict(self._change.amounts)

    def trim(self) -> None:
        """Lower each amount in turn, until none can be lowered."""
        before = None
        while self._amounts != before:
            before = dict(self._amounts)
            for name in before:
                self._lower(name)

    def _does_with(self, name: Hashable, amount: int) -> bool:
        amounts = self._amounts | {name: amount}
        change = self._change.resized(amounts)
        trial = self.run(change) if change else None
        if trial is None or not trial.admits:
            return False
        self.best, self._amounts = trial, amounts
        return True

    def _lower(self, name: Hashable) -> None:
        """One less is tried first, since most proposals are exact."""
        if self._amounts[name] and self._does_with(name, self._amounts[name] - 1):
            fails = -1
            while fails + 1 < self._amounts[name]:
                middle = (fails + self._amounts[name]) // 2
                if not self._does_with(name, middle):
                    fails = middle
        if self.contested and self._amounts[name] <= MAX_SCANNED:
            any(self._does_with(name, amount) for amount in range(self._amounts[name]))
