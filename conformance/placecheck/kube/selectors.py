"""Label selectors, node affinity terms and taints."""

import operator
import re
from collections.abc import Iterable, Mapping

from placecheck.kube.objects import Obj

_NAME = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")
_SUBDOMAIN = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*")
_COMPARISONS = {"Gt": operator.gt, "Lt": operator.lt}


def is_object_name(text: str) -> bool:
    return len(text) <= 253 and _SUBDOMAIN.fullmatch(text) is not None


def is_label_value(text: str) -> bool:
    return not text or _NAME.fullmatch(text) is not None


def is_label_name(text: str) -> bool:
    prefix, slash, name = text.rpartition("/")
    return bool(name) and is_label_value(name) and (not slash or is_object_name(prefix))


def has_labels(labels: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return wanted.items() <= labels.items()


def _integer(text: str | None) -> int | None:
    """As Go reads it: 64 bits, and none of the underscores or spaces that Python allows."""
    found = re.fullmatch(r"([-+]?)0*([0-9]{1,19})", text or "")
    return number if found and -(2**63) <= (number := int(found[1] + found[2])) < 2**63 else None


def _compare(comparison: str, left: str | None, right: str | None) -> bool:
    one, other = _integer(left), _integer(right)
    return one is not None and other is not None and bool(_COMPARISONS[comparison](one, other))


def meets(labels: Mapping[str, str], requirement: Obj) -> bool:
    value, values = labels.get(requirement["key"]), requirement.get("values") or []
    match requirement["operator"]:
        case "In":
            return value in values
        case "NotIn":
            return value not in values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
        case comparison:
            return len(values) == 1 and _compare(comparison, value, values[0])


def selects(selector: Obj | None, labels: Mapping[str, str]) -> bool:
    """Whether a LabelSelector matches. An empty one matches everything, a missing one nothing."""
    if selector is None:
        return False
    expressions = selector.get("matchExpressions") or ()
    return has_labels(labels, selector.get("matchLabels") or {}) and all(meets(labels, each) for each in expressions)


def term_matches(term: Obj, node_name: str, labels: Mapping[str, str]) -> bool:
    """Whether a NodeSelectorTerm matches. An empty one matches nothing."""
    expressions, fields = term.get("matchExpressions") or (), term.get("matchFields") or ()
    return (
        bool(expressions or fields)
        and all(meets(labels, each) for each in expressions)
        and all(meets({"metadata.name": node_name}, each) for each in fields)
    )


def tolerates(toleration: Obj, taint: Obj) -> bool:
    if toleration.get("effect") and toleration["effect"] != taint["effect"]:
        return False
    if toleration.get("key") and toleration["key"] != taint["key"]:
        return False
    match toleration.get("operator") or "Equal":
        case "Exists":
            return True
        case "Equal":
            return (toleration.get("value") or "") == (taint.get("value") or "")
        case comparison:
            return _compare(comparison, taint.get("value"), toleration.get("value"))


def untolerated(taints: Iterable[Obj], tolerations: Iterable[Obj]) -> Obj | None:
    """The first taint that keeps a pod off a node. PreferNoSchedule never does."""
    for taint in taints:
        if taint["effect"] != "PreferNoSchedule" and not any(tolerates(each, taint) for each in tolerations):
            return taint
    return None


def spell_taint(taint: Obj) -> str:
    return f"{taint['key']}{'=' + taint['value'] if taint.get('value') else ''}:{taint['effect']}"
