"""Reading a report back. Every field that is merged or shown is checked here."""

from typing import Any

from placecheck.errors import FieldError, InputError, described, said_of
from placecheck.kube import shapes
from placecheck.kube.documents import Source, plain_scalar, read_source
from placecheck.kube.objects import Obj
from placecheck.model.findings import Weight
from placecheck.report.profiles import CORE, EXTENDED
from placecheck.report.results import FORMAT, FORMAT_VERSION, summed_up
from placecheck.runner.result import Outcome

# Far above any topology's levels, and any Configuration's nesting.
MAX_DEPTH = 40


def _path(value: Any) -> None:
    shapes.check(value, str)
    if value.count("/") > MAX_DEPTH:
        raise ValueError(f"a domain lies deeper than the limit of {MAX_DEPTH} levels")


def _spot(value: Any) -> None:
    if type(value) is not list or len(value) not in (2, 3):
        raise ValueError(f"expected a domain, a count and perhaps a rank, not {described(value)}")
    for part, shape in zip(value, (_path, shapes.count, int), strict=False):
        shapes.check(part, shape)


def _shard_count(value: Any) -> None:
    if type(value) is not int or not 1 <= value <= 9999:
        raise ValueError(f"expected a number from 1 to 9999, not {described(value)}")


_SWITCHES = {"*": bool}
_OUTCOMES = {outcome.value for outcome in Outcome}
_FINDING = {
    "step!": shapes.count,
    "weight!": {weight.value for weight in Weight},
    "rule!": str,
    "message!": str,
    "job": {"kind!": str, "name!": str},
    "promise": bool,
    "accepted": bool,
    **dict.fromkeys(("podSet", "wanted", "observed", "knownIssue", "shift"), str),
}
_PODS = {"job!": str, "podSet": str, "bound": [_spot], "assigned": [_spot]}
_STEP = {
    "title!": str,
    "stated": [{"job!": str, "podSet": str, "what!": str, "wanted!": str, "promise": bool}],
    "cluster": {"levels!": [str], "domains!": [_path], "down": [_path], "nodes!": shapes.count},
    "jobs": [{"name!": str, "state!": str, "why": str}],
    "pods": [_PODS],
    "wanted": [_PODS],
    "byReference": bool,
    "cut": bool,
}
_REMARK = {
    "kind!": str,
    "count": shapes.count,
    **dict.fromkeys(("message", "reason", "about", "error", "source"), str),
}
_SIDE = {"step!": shapes.count, "remarks!": [_REMARK], "leftOut": shapes.count, "noLog": bool}
_SCENARIO = {"scenario!": str, "profile": {CORE, EXTENDED}, "features": [str], "covers": [str], "portable": str}
_NOT_RUN = {"test!": str, "name": str, "system": str, **_SCENARIO}
_RESULT = {
    **_SCENARIO,
    "name!": str,
    "system!": str,
    "result!": _OUTCOMES,
    "promises": _OUTCOMES,
    **dict.fromkeys(("source", "version", "problem", "breakdown"), str),
    "gates": _SWITCHES,
    "featureOverrides": _SWITCHES,
    "findings": [_FINDING],
    "schedulerSide": [_SIDE],
    "caveats": [str],
    "unfamiliarGates": [str],
    "knownIssues": shapes.TEXTS,
    "fixedIssues": shapes.TEXTS,
    "steps": [_STEP],
}
_REPORT = {
    "placecheck!": str,
    "target!": str,
    "strict!": bool,
    "exact!": bool,
    "baseline": bool,
    "quick": bool,
    "problems": [str],
    "otherFailures": shapes.count,
    "featureOverrides!": _SWITCHES,
    "operators": [str],
    "systems!": {"*": {"gates!": _SWITCHES, "config!": dict}},
    "suite": {"digest!": str, "tests!": shapes.count},
    "shards": {"numbers!": [_shard_count], "of!": _shard_count},
    "summary!": {"*": shapes.count},
    "notRun": [_NOT_RUN],
    "results!": [_RESULT],
}


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        inner = (each.values() if type(each) is dict else each for each in level)
        level = [each for values in inner for each in values if type(each) in (dict, list)]
    return bool(level)


def _parsed(source: Source) -> Obj:
    name, documents = source.name, source.documents(plain_scalar)
    report = documents[0] if len(documents) == 1 else None
    if not isinstance(report, dict) or report.get("format") != FORMAT or _is_too_deep(report):
        raise InputError(f"{name}: not a report of `placecheck run`")
    found = report.get("version")
    if type(found) is int and found > FORMAT_VERSION:
        raise InputError(f"{name}: a report of version {described(found)}, not {FORMAT_VERSION}; upgrade placecheck")
    return report


def _checked(report: Obj) -> Obj:
    shapes.check(report, _REPORT)
    if report.get("version") != FORMAT_VERSION:
        raise FieldError(("version",), f"expected {FORMAT_VERSION}, not {described(report.get('version'))}")
    for field in ("results", "notRun"):
        for index, each in enumerate(report.get(field, ())):
            if "system" in each and each["system"] not in report["systems"]:
                raise FieldError((field, index, "system"), f"{described(each['system'])} is not among `systems`")
    shards = report.get("shards")
    if shards and not 1 <= max(shards["numbers"], default=0) <= shards["of"]:
        raise FieldError(("shards", "numbers"), f"expected numbers from 1 to {shards['of']}")
    # These are shown along with the results, so none may bring a result's field unchecked.
    known = {field.rstrip("!") for field in _NOT_RUN}
    not_run = [{name: value for name, value in each.items() if name in known} for each in report.get("notRun", ())]
    summed = summed_up({**report, "operators": report.get("operators", [])}, report["results"], not_run)
    if summed["summary"] != report["summary"]:
        raise FieldError(("summary",), "its counts are not those of the results")
    return summed


def read_report(path: str) -> Obj:
    """Profiles and the like are worked out afresh from the results."""
    source = read_source(path)
    with said_of(f"{source.name}: the report is damaged", FieldError):
        return _checked(_parsed(source))
