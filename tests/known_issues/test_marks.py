"""The comments that mark Kueue's faults in its reference, against the shipped known issues."""

import re
from pathlib import Path

from placecheck.judge.known_issues import read_known_issues
from placecheck.model.registry import system_named
from placecheck.systems.kueue import reference

KUEUE = system_named("kueue")
ISSUES = read_known_issues(KUEUE.known_issues)
LINES = [
    line.strip()
    for path in sorted(Path(reference.__file__).parent.rglob("*.py"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
MARK = re.compile(r"# Known issue (\S+): \S")
MARKED = {mark[1] for line in LINES if (mark := MARK.match(line))}


def test_every_mark_names_a_shipped_issue():
    assert MARKED - {issue.id for issue in ISSUES} == set()


def test_every_issue_that_is_confirmed_on_the_modelled_release_is_marked():
    confirmed = {issue.id for issue in ISSUES if KUEUE.newest.version in issue.confirmed_on}
    assert confirmed
    assert confirmed - MARKED == set()


def test_every_mark_has_the_one_form():
    assert [line for line in LINES if re.search(r"(?i)#.*known.issue", line) and not MARK.match(line)] == []


def test_every_link_to_a_source_is_to_the_modelled_release():
    assert {tag for line in LINES for tag in re.findall(r"/kueue/blob/([^/]+)/", line)} == {KUEUE.newest.version}
