"""Putting the reports of shards together again."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations

from placecheck.errors import InputError
from placecheck.kube.objects import Obj, stated
from placecheck.report.results import summed_up
from placecheck.report.text import one_line

Named = tuple[str, Obj]
"""A report, after the name of its file."""


def _traits(report: Obj) -> Iterator[tuple[str, object]]:
    """What all shards of one run agree on. A shard that never met its system knows no version of it."""
    yield "the number of shards", report["shards"]["of"]
    yield "the version of placecheck", report["placecheck"]
    yield "the target", report["target"]
    yield "the systems", sorted(report["systems"])
    yield "the scenarios that were collected", report["suite"]
    yield "--strict", report["strict"]
    yield "--exact", report["exact"]
    yield "--baseline", report.get("baseline", False)
    yield "--quick", report.get("quick", False)
    yield "the feature overrides", report["featureOverrides"]
    yield "the operators", report["operators"]
    for name, system in report["systems"].items():
        yield f"the gates of {name}", system["gates"]
        yield f"the configuration of {name}", system["config"]
        if system["versions"]:
            yield f"the version of {name}", ", ".join(system["versions"])


def _refuse_strangers(shards: Sequence[Named]) -> None:
    seen: dict[str, tuple[str, object]] = {}
    owners: dict[int, str] = {}
    for name, report in shards:
        if "suite" not in report:
            raise InputError(f"{name}: this shard ended before it knew its scenarios; run it again")
        for trait, value in _traits(report):
            first, wanted = seen.setdefault(trait, (name, value))
            if value != wanted:
                one, other = (one_line(json.dumps(each, sort_keys=True), 200) for each in (wanted, value))
                raise InputError(
                    f"{first} and {name} are not shards of one run: they differ in {one_line(trait)}, {one} against "
                    f"{other}. To compare two runs, first merge the shards of each with --json"
                )
        for number in report["shards"]["numbers"]:
            if number in owners:
                raise InputError(f"{owners[number]} and {name} both hold shard {number}/{report['shards']['of']}")
            owners[number] = name


def _merged(shards: Sequence[Named]) -> Obj:
    _refuse_strangers(shards)
    head = dict(shards[0][1])
    left_out = [(name, {each["test"] for each in report["notRun"]}) for name, report in shards]
    for (one, its), (other, others) in combinations(left_out, 2):
        if len(its | others) != head["suite"]["tests"]:
            raise InputError(
                f"{one} and {other} did not share the scenarios out between them; give all shards the same paths and -k"
            )
    missing = set.intersection(*(tests for _, tests in left_out))
    numbers = sorted(number for _, report in shards for number in report["shards"]["numbers"])
    head["shards"] = {"numbers": numbers, "of": head["shards"]["of"]}
    if not missing_shards(head):
        del head["shards"]
    problems = dict.fromkeys(each for _, report in shards for each in report.get("problems", ()))
    other_failures = sum(report.get("otherFailures", 0) for _, report in shards)
    head |= stated({"problems": list(problems), "otherFailures": other_failures})
    results = [each for _, report in shards for each in report["results"]]
    return summed_up(head, results, [each for each in head["notRun"] if each["test"] in missing])


def missing_shards(report: Obj) -> list[str]:
    """As --shard takes them."""
    shards = report.get("shards", {"numbers": [1], "of": 1})
    return [f"{number}/{shards['of']}" for number in sorted(set(range(1, shards["of"] + 1)) - set(shards["numbers"]))]


def runs_of(reports: Sequence[Named]) -> list[Obj]:
    """The shards make one run, which stands where the first of them does. Any other report is a run of its own."""
    shards = [each for each in reports if "shards" in each[1]]
    runs = [report for _, report in reports if "shards" not in report]
    if shards:
        first = next(index for index, (_, report) in enumerate(reports) if "shards" in report)
        runs.insert(first, _merged(shards) if len(shards) > 1 else shards[0][1])
    return runs
