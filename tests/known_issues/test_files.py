"""Users' files of known issues, in both versions."""

import pytest

from placecheck.errors import InputError
from placecheck.runner.excusing import known_issues
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

FITS = "{name: fits, cluster: {levels: {host: 1}}, steps: [{submit: {job: j}, expect: {j: %s}}]}"
REMAINDER = (
    "{name: odd, pods: false, cluster: {levels: {host: 1}}, steps: [{submit: {job: j, pods: 5, slices: {host: 2}}}]}"
)
FIRST = "{version: 1, issues: [{id: mine, title: Mine, link: 'https://example.org/1', %s}]}"
SECOND = "{version: 2, issues: [{id: mine, title: Mine, explanation: Why, when: sliced, %s}]}"
SHOWS = "shows: {symptoms: remainder-unplaced, breaks: whole-gang}"


@pytest.fixture
def options(tmp_path):
    def make(issues, **words):
        (tmp_path / "issues.yaml").write_text(issues, encoding="utf-8")
        return options_from({"known_issues": [tmp_path / "issues.yaml"], **words})

    return make


@pytest.fixture
def run(tmp_path, options):
    def run(issues, scenario, name="a", **words):
        (path := tmp_path / f"{name}.scenario.yaml").write_text(scenario, encoding="utf-8")
        return Runner(options(issues, **words)).run(load_plans(path)[0])

    return run


@pytest.mark.parametrize(("name", "outcome"), [("ours-1", "known issue"), ("theirs", "failed")])
def test_version_1_still_excuses_by_name_and_without_a_symptom(run, name, outcome):
    assert run(FIRST % "breaks: expect.state, scenario: 'ours-*'", FITS % "pending", name).outcome == outcome


def test_version_1_still_names_its_reproducer_by_id(run):
    issues = FIRST % "breaks: capacity, kind: Job, reproducer: ours, confirmedOn: v0.19.2"
    result = run(issues, FITS % "admitted", "ours")
    assert (result.outcome, result.fixed_issues) == ("failed", {"mine": "https://example.org/1"})


@pytest.mark.parametrize(("symptom", "outcome"), [("remainder-unplaced", "known issue"), ("unplaced", "failed")])
def test_version_2_excuses_only_what_it_describes(run, symptom, outcome):
    issues = SECOND % SHOWS.replace("remainder-unplaced", symptom)
    assert run(issues, REMAINDER, no_shipped_issues=True).outcome == outcome


def test_a_users_entry_keeps_its_own_link_beside_a_shipped_one_of_its_id(run):
    issues = (SECOND % f"link: 'https://example.org/2', {SHOWS}").replace("id: mine", "id: kueue-15277")
    assert run(issues, REMAINDER).known_issues == {"kueue-15277": "https://example.org/2"}


@pytest.mark.parametrize("name", ["kept/a.scenario.yaml", "kept/a.scenario.yml"])
def test_a_users_reproducer_is_a_file_beside_the_issues(run, tmp_path, name):
    (tmp_path / "kept").mkdir()
    (tmp_path / name).write_text(FITS % "admitted")
    issues = SECOND % f"reproducer: {name}, {SHOWS}"
    assert run(issues, FITS % "admitted").fixed_issues == {"mine": "placecheck issues mine"}
    assert run(issues, FITS.replace("job: j", "job: j, pods: 2") % "admitted").fixed_issues == {}


def test_a_retired_issue_excuses_nothing(run):
    assert run("{version: 2, retire: kueue-8471}", REMAINDER).outcome == "known issue"
    assert run("{version: 2, retire: [kueue-8471, kueue-15277]}", REMAINDER).outcome == "failed"


def test_a_retired_issue_need_not_show(options, plan_named):
    words = {"target": "trace", "kueue_version": "v0.15.2"}
    plan = plan_named("mpijob-launcher-as-worker-ranks")
    assert Runner(options_from(words)).run(plan).outcome == "failed"
    assert Runner(options("{version: 2, retire: kueue-8471}", **words)).run(plan).outcome == "passed"


@pytest.mark.parametrize(
    ("issues", "message"),
    [
        ("{version: 2, retire: kueue-1527}", "retire: unknown shipped known issue 'kueue-1527'; did you mean"),
        ("{version: 1, issues: [], retire: kueue-15277}", "retire: this needs `version: 2`"),
        ("{version: 3, issues: []}", "up to version 2"),
        ("{version: 2}", "issues: this field is required"),
        (FIRST % f"breaks: capacity, kind: Job, {SHOWS}", "unknown field 'shows'"),
        (SECOND % "breaks: capacity", "breaks: only version 1 has this field"),
        (SECOND % f"scenario: a, {SHOWS}", "scenario: only version 1 has this field"),
        (SECOND % "kind: Job", "shows: this field is required"),
        (SECOND % "shows: {symptoms: [], breaks: capacity}", "must not be empty"),
        (SECOND % SHOWS.replace("-unplaced", "-unplace"), "did you mean 'remainder-unplaced'"),
        (SECOND % SHOWS.replace("remainder-unplaced", "half-bound"), "unknown symptom 'half-bound'"),
        (SECOND % SHOWS.replace("whole-gang", "hole-gang"), "unknown check 'hole-gang'"),
        (SECOND % f"reproducer: nothing-like-it, {SHOWS}", "unknown shipped scenario"),
        (SECOND % f"reproducer: gone.scenario.yaml, {SHOWS}", "there is no file"),
        (SECOND % f"race: {{seenOn: main}}, {SHOWS}", "is not a release"),
        (SECOND % f"race: {{seenOn: v0.19.2}}, confirmedOn: v0.19.2, {SHOWS}", "a race need not show"),
        (SECOND.replace("explanation: Why, ", "") % SHOWS, "give a `link` or an `explanation`"),
        (SECOND.replace("when: sliced, ", "") % SHOWS, "say which input triggers it"),
    ],
)
def test_a_mistake_is_named_with_its_line(options, issues, message):
    with pytest.raises(InputError, match=r"issues\.yaml:1: ") as raised:
        known_issues(options(issues, no_shipped_issues=True))
    assert message in str(raised.value)
