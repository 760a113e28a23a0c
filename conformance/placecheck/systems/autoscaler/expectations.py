"""The expectations about ProvisioningRequests: one's conditions, and what came of a backlog."""

from collections.abc import Iterator
from typing import Annotated, Any

from placecheck.errors import FieldError
from placecheck.judge.expectations import OwnExpectation, Sides
from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj, condition
from placecheck.model.fields import Count, OneOrMore, WrittenAs, chosen, only
from placecheck.model.language import Word, one_of, section_of, words
from placecheck.model.observation import Gang, Observation, State
from placecheck.scenario.scope import Scope

# Each type of condition, with its reasons.
_REASONS = {
    "Accepted": ("Accepted",),
    "Provisioned": ("CapacityIsFound", "CapacityIsNotFound", "CapacityIsProvisioned"),
    "Failed": ("CapacityIsNotFound", "FailedToCreatePods", "FailedToBookCapacity", "Expired"),
    "BookingExpired": ("CapacityReservationTimeExpired", "CapacityBookingConsumed"),
}


class _OfRequest(OwnExpectation):
    def unmet(self, after: Observation) -> Sides:
        gang = after.gang(self.gang)
        request = (gang and after.objects.get(gang.key)) or {}
        found = {name: condition(request, name) for name in self.wanted}
        if all(
            found[name].get("reason" if isinstance(value, str) else "status") == (None if value is None else str(value))
            for name, value in self.wanted.items()
        ):
            return None
        wanted = (f"{name}: {'none' if value is None else value}" for name, value in self.wanted.items())
        observed = (
            f"{name}: {each['status']}, {each.get('reason')}" if each else f"{name}: none"
            for name, each in found.items()
        )
        return "\n".join(wanted), "\n".join(observed)


class _OfBacklog(OwnExpectation):
    is_about_a_gang = False

    def _members(self, after: Observation) -> list[Gang]:
        return [each for each in after.gangs.values() if each.backlog == self.gang]

    def _count(self, after: Observation) -> int:
        if self.what == "winners":
            return sum(each.state is State.ADMITTED for each in self._members(after))
        return len({each.loop for each in self._members(after)} - {None})

    def unmet(self, after: Observation) -> Sides:
        (least, most), count, size = self.wanted, self._count(after), len(self._members(after))
        if size and least <= count <= most:
            return None
        at_most = plural(most, "Provisioned request" if self.what == "winners" else "loop")
        return f"{least} to {at_most}" if least < most else at_most, f"{count}, in a backlog of {size}"

    def gains(self, after: Observation) -> Iterator[tuple[int, str]]:
        (least, most), count = self.wanted, self._count(after)
        if self.what == "winners":
            yield count - (least if count < least else most), f"{count} admitted of the backlog"


def _conditions_form() -> Any:
    return section_of("Conditions", {name: one_of(reasons) | bool | None for name, reasons in _REASONS.items()})


def conditions(wanted: Annotated[Obj, WrittenAs(_conditions_form)], scope: Scope) -> Obj:
    """Of a request, each condition's status or reason, or null for none."""
    only(wanted, _REASONS, "condition")
    for name, value in wanted.items():
        if not isinstance(value, bool | None):
            chosen("reason", value, _REASONS[name], name)
    return wanted


def _span(counts: list[int], scope: Scope) -> tuple[int, int]:
    if len(counts) not in (1, 2) or counts[0] > counts[-1]:
        raise FieldError((), "expected a count, or the least and the most, such as [2, 3]")
    return counts[0], counts[-1]


def _of_backlog(description: str) -> Word:
    return Word(OneOrMore[Count], f"{description} Two numbers are the least and the most.", _span, _OfBacklog)


EXPECTATIONS = words(conditions, stated_as=_OfRequest) | {
    "winners": _of_backlog("So many requests of a backlog are Provisioned."),
    "loops": _of_backlog("The latest verdicts on a backlog came in so many loops."),
}
