"""Known issues as text, for `placecheck issues`."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from placecheck.judge.known_issues import vocabulary_of
from placecheck.kube.go_flags import spell_gates
from placecheck.model.issues import KnownIssue, command_for
from placecheck.model.registry import system_named

_WIDTH = 100


def list_issues(issues: Sequence[KnownIssue]) -> Iterator[str]:
    """One line for each."""
    width = max((len(issue.id) for issue in issues), default=0)
    for issue in issues:
        marks = [mark for mark, holds in (("fixed", issue.fixed_in), ("race", issue.is_race)) if holds]
        yield f"{issue.id:{width}}  {issue.title}" + (f" ({', '.join(marks)})" if marks else "")


def _facts(issue: KnownIssue) -> Iterator[tuple[str, Iterable[str]]]:
    yield "System", [issue.system]
    yield "Since", [issue.since] if issue.since else []
    yield "Fixed in", issue.fixed_in
    yield "Confirmed on", issue.confirmed_on
    yield "A race, seen on", issue.race_seen_on
    yield "Gates", spell_gates(issue.gates)
    yield "Panics, and recovers, in", issue.panics_in
    yield "Kinds", issue.kind
    yield "Scenarios", issue.scenario
    yield "Reproducers", issue.reproducers


def _meanings(names: Sequence[str], tests: Mapping[str, object]) -> Iterator[str]:
    for name in names:
        meaning = tests[name].__doc__ or ""
        if name.startswith("as-if-"):
            meaning = f"The answer would be right if this were so: {meaning[:1].lower()}{meaning[1:]}"
        yield from textwrap.wrap(f"{name}: {meaning}", _WIDTH, initial_indent="  ", subsequent_indent="    ")


def describe_issue(issue: KnownIssue) -> Iterator[str]:
    """All that is known of it, and exactly what it excuses."""
    words = vocabulary_of(system_named(issue.system))
    yield f"{issue.id}: {issue.title}"
    if issue.link != command_for(issue.id):
        yield issue.link
    for paragraph in filter(None, issue.explanation.splitlines()):
        yield ""
        yield from textwrap.wrap(paragraph, _WIDTH, break_long_words=False, break_on_hyphens=False)
    yield ""
    yield from (f"{label}: {text}" for label, values in _facts(issue) if (text := ", ".join(values)))
    if issue.when:
        yield "Input:"
        yield from _meanings(issue.when, words.traits)
    for sign in issue.shows:
        yield f"Excuses {', '.join(sign.breaks)}" + (" if:" if sign.symptoms else ", whatever was observed")
        yield from _meanings(sign.when, words.traits)
        yield from _meanings(sign.symptoms, words.symptoms)
