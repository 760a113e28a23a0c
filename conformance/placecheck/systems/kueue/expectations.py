"""The expectations that read Kueue's status: that of a Workload, and a queue's usage."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.judge.expectations import OwnExpectation, Sides
from placecheck.kube.objects import Obj, condition, dig, holds, key_of
from placecheck.kube.quantity import amounts, spell
from placecheck.model.fields import Quantities, QuantityText, Section, Text, WrittenAs, at, chosen, only, parse
from placecheck.model.language import one_of, section_of, words
from placecheck.model.mentions import answers_to
from placecheck.model.observation import Observation
from placecheck.scenario.scope import Scope
from placecheck.systems.kueue.catalog import FlavorResource
from placecheck.systems.kueue.editing import Priority
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.workloads import gang_behind

# Each condition, with the reasons that tell apart why it is true. Why one is false differs from release to release.
_REASONS = {
    "QuotaReserved": (),
    "Admitted": (),
    "Evicted": (
        *("Preempted", "NodeFailures", "PodsReadyTimeout", "AdmissionCheck", "Deactivated"),
        *("DeactivatedDueToAdmissionCheck", "ClusterQueueStopped", "LocalQueueStopped"),
    ),
    "Finished": ("Succeeded", "Failed"),
}


def reserved_by(queue: Obj) -> Counter[FlavorResource]:
    """What a ClusterQueue's status says that its workloads hold."""
    reserved = Counter[FlavorResource]()
    for flavor in dig(queue, "status", "flavorsReservation", default=()):
        totals = amounts({each["name"]: each.get("total", 0) for each in flavor.get("resources", ())})
        reserved.update({FlavorResource(flavor["name"], name): total for name, total in totals.items()})
    return reserved


def _workloads(after: Observation, gang: str) -> list[Obj]:
    """Of an elastic job that has several, those that have not finished. If all have, the last to hold quota."""
    own = [obj for obj in after.objects.of("Workload") if answers_to(gang_behind(obj), gang)]
    unfinished = [obj for obj in own if not holds(obj, "Finished")]
    return unfinished or [obj for obj in own if condition(obj, "Finished").get("reason") != "WorkloadSliceReplaced"]


class _OfPriority(OwnExpectation):
    def unmet(self, after: Observation) -> Sides:
        found = {obj["spec"].get("priority", 0) for obj in _workloads(after, self.gang)}
        observed = ", ".join(f"priority {each}" for each in sorted(found)) or "no Workload"
        return None if found == {self.wanted} else (f"priority {self.wanted}", observed)


class _OfQueue(OwnExpectation):
    def unmet(self, after: Observation) -> Sides:
        found = {obj["spec"].get("queueName", "") for obj in _workloads(after, self.gang)}
        observed = ", ".join(f"queue {each}" for each in sorted(found)) or "no Workload"
        return None if found == {self.wanted} else (f"queue {self.wanted}", observed)


class _OfChecks(OwnExpectation):
    def unmet(self, after: Observation) -> Sides:
        workload = max(_workloads(after, self.gang), key=holds_quota, default=None)
        checks = {each["name"]: each for each in dig(workload, "status", "admissionChecks", default=())}
        for name, stated in self.wanted.items():
            if name not in checks:
                return f"the check {name}", "no such check in its Workload"
            state, message = checks[name]["state"], checks[name].get("message", "")
            if stated.state not in (None, state):
                return f"{name}: {stated.state}", f"{name}: {state}"
            if stated.message == "" and message:
                return f"{name}: no message", f"{name}: {message}"
            if stated.message and stated.message not in message:
                return f"{name}: a message with {stated.message!r}", f"{name}: {message or 'no message'}"
        return None


class _OfConditions(OwnExpectation):
    def unmet(self, after: Observation) -> Sides:
        wanted = "\n".join(
            f"{name}: {str(value).lower() if isinstance(value, bool) else value}" for name, value in self.wanted.items()
        )
        own = _workloads(after, self.gang)
        if not own:
            return wanted, "no Workload"
        obj = max(own, key=holds_quota)
        # The reason of each that is true.
        found = {name: holds(obj, name) and condition(obj, name).get("reason", name) for name in self.wanted}
        if all(value in (found[name], bool(found[name])) for name, value in self.wanted.items()):
            return None
        return wanted, "\n".join(
            f"{name}: {f'true, {reason}' if reason else 'false'}" for name, reason in found.items()
        )


class _OfUsage(OwnExpectation):
    is_about_a_gang = False

    def _misses(self, reserved: Mapping[FlavorResource, int]) -> Iterator[tuple[str, str]]:
        for flavor, stated in self.wanted.items():
            for resource, amount in amounts(stated).items():
                what = f"{resource} in {flavor}" if flavor else resource
                totals = [total for (own, name), total in reserved.items() if name == resource and flavor in ("", own)]
                if not totals or sum(totals) != amount:
                    observed = spell(resource, sum(totals)) if totals else "not in its status"
                    yield f"{what}: {spell(resource, amount)}", f"{what}: {observed}"

    def unmet(self, after: Observation) -> Sides:
        queue = after.objects.named("ClusterQueue", self.gang.partition("/")[2])
        misses = list(self._misses(reserved_by(queue or {})))
        return ("\n".join(each for each, _ in misses), "\n".join(each for _, each in misses)) if misses else None


def priority(value: Priority, scope: Scope) -> int:
    """The priority in its Workload."""
    return value


def queue(name: Text, scope: Scope) -> str:
    """The LocalQueue that its Workload names."""
    return key_of(scope.existing("LocalQueue", name)).name


CheckState = Literal["Pending", "Ready", "Retry", "Rejected"]


class CheckSection(Section):
    short_for = "state"
    state: CheckState | None = Field(None, description="The check's state.")
    message: str | None = Field(None, description='Words that its message holds. "" means that it has none.')


Checks = Annotated[dict[str, CheckSection], Field(min_length=1), WrittenAs(dict[str, CheckState | CheckSection])]


def checks(given: Checks, scope: Scope) -> dict[str, CheckSection]:
    """Of its Workload, the state and the message of admission checks, by name."""
    for name, stated in given.items():
        with at(name):
            scope.existing("AdmissionCheck", name)
            if stated.state is None and stated.message is None:
                raise FieldError((), "this expects nothing; give a `state` or a `message`")
    return given


def _conditions_form() -> Any:
    forms = {name: one_of(reasons) | bool if reasons else bool for name, reasons in _REASONS.items()}
    return section_of("WorkloadConditions", forms)


def conditions(wanted: Annotated[Obj, WrittenAs(_conditions_form)], scope: Scope) -> Obj:
    """Of its Workload, whether each condition is true, or the reason for which it is."""
    only(wanted, _REASONS, "condition")
    for name, value in wanted.items():
        if isinstance(value, str) and _REASONS[name]:
            chosen("reason", value, _REASONS[name], name)
        elif not isinstance(value, bool):
            raise FieldError((name,), f"expected true or false{', or a reason' if _REASONS[name] else ''}")
    return wanted


def usage(given: Annotated[Obj, WrittenAs(dict[str, QuantityText | Quantities])], scope: Scope) -> dict[str, Obj]:
    """Of ClusterQueue/name: the quota that its status says is reserved, by resource or by flavor and then resource."""
    by_flavor = {name: stated for name, stated in given.items() if isinstance(stated, dict)}
    for name, stated in by_flavor.items():
        with at(name):
            scope.existing("ResourceFlavor", name)
            by_flavor[name] = parse(Quantities, stated)
    in_all = parse(Quantities, {name: amount for name, amount in given.items() if name not in by_flavor})
    return by_flavor | ({"": in_all} if in_all else {})


EXPECTATIONS = {
    **words(priority, stated_as=_OfPriority),
    **words(queue, stated_as=_OfQueue),
    **words(checks, stated_as=_OfChecks),
    **words(conditions, stated_as=_OfConditions),
    "usage": replace(words(usage, stated_as=_OfUsage)["usage"], about="ClusterQueue"),
}
