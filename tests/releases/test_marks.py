"""Each release's bugs, the comments that mark them in its reference, and the shipped known issues say the same."""

import re
from pathlib import Path

import pytest

from placecheck.judge.known_issues import read_issue_file
from placecheck.model.build import Build
from placecheck.model.registry import system_named

SYSTEMS = [system_named(name) for name in ("kueue", "koordinator", "autoscaler")]
MARK = re.compile(r"# Known issue (\S+): (not reproduced|\S)")

each_system = pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)


def lines_of(system):
    paths = sorted(Path(system.known_issues).with_name("reference").rglob("*.py"))
    return [line.strip() for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def marks_of(system):
    """By id, whether the reference reproduces it."""
    return {mark[1]: mark[2] != "not reproduced" for line in lines_of(system) if (mark := MARK.match(line))}


def issues_of(system):
    return {issue.id: issue for issue in read_issue_file(system.known_issues).issues}


@each_system
def test_every_mark_has_the_one_form_and_names_a_shipped_issue(system):
    assert [line for line in lines_of(system) if re.search(r"(?i)#.*known.issue", line) and not MARK.match(line)] == []
    assert marks_of(system).keys() - issues_of(system).keys() == set()


@pytest.mark.parametrize(
    ("system", "release"),
    [pytest.param(system, release, id=release.version) for system in SYSTEMS for release in system.releases],
)
def test_a_releases_bugs_are_those_that_are_confirmed_on_it_and_marked(system, release):
    issues, marks = issues_of(system), marks_of(system)
    confirmed = {name for name, issue in issues.items() if release.version in issue.confirmed_on}
    assert confirmed
    assert confirmed - marks.keys() == set()
    assert release.bugs == {name for name in confirmed if marks[name]}
    assert [name for name in release.bugs if not issues[name].affects(Build(system.name, release.version))] == []


@each_system
def test_a_reference_branches_only_on_a_bug_in_which_releases_differ(system):
    bugs = [release.bugs for release in system.releases]
    differing = frozenset.union(*bugs) - frozenset.intersection(*bugs)
    asked = {name for line in lines_of(system) if ".bugs" in line for name in re.findall(r'"([^"]+)"', line)}
    assert asked - differing == set()


@each_system
def test_no_reference_reads_the_known_issues(system):
    assert [line for line in lines_of(system) if re.search(r"known_issues|model\.issues", line)] == []


@each_system
def test_every_link_to_a_source_is_to_the_newest_release(system):
    tags = {tag for line in lines_of(system) for tag in re.findall(rf"/{system.name}/blob/([^/]+)/", line)}
    assert {tag.removeprefix("cluster-autoscaler-") for tag in tags} == {system.newest.version}
