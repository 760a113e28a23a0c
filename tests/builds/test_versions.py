"""One type of version, whoever states it."""

from dataclasses import replace
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from placecheck.authoring.schema import scenario_schema
from placecheck.errors import InputError
from placecheck.judge.known_issues import read_issue_file
from placecheck.model.build import Age, Build, joined
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.versions import version_of
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome
from placecheck.scenario.plan import make_plans
from placecheck.targets.builds import version_for

KUEUE, CHAIN = system_named("kueue"), system_named("kueue+autoscaler")
OF_THE_018_LINE = ["v0.18.6-1-gabc1234", "v0.18.6-dirty", "v0.18.6-rc.0", "v20260801-v0.18.6-3-gabc1234", "0.18.6+x"]


@pytest.mark.parametrize("text", OF_THE_018_LINE)
def test_a_build_of_a_release_branch_belongs_to_its_line(text):
    assert version_of(text).line == (0, 18)
    assert version_of("v0.18.5") < version_of(text) < version_of("v0.19.0")
    assert Build("kueue", text).beside(KUEUE.newest.version) is Age.EARLIER


@pytest.mark.parametrize("text", OF_THE_018_LINE)
def test_it_has_the_known_issues_of_its_line(text):
    (shipped,) = (issue for issue in read_issue_file(KUEUE.known_issues).issues if issue.id == "kueue-8471")
    mended, brought = replace(shipped, since=None, fixed_in=["v0.19.0"]), replace(shipped, since="v0.19.0", fixed_in=[])
    assert (mended.affects(Build("kueue", text)), brought.affects(Build("kueue", text))) == (True, False)


@pytest.mark.parametrize("text", ["v0.0.0-main", "unknown", "latest", "abc1234"])
def test_an_unstamped_build_is_the_newest_and_vouches_for_nothing(text):
    assert version_of(text) > version_of("v999.0.0")
    assert not version_of(text).has_reached(version_of("v0.1.0"))


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        *(("v0.20.0", True), ("v0.20.0-dirty", True), ("v0.20.0-4-gabc1234-dirty", True), ("v0.20.1-rc.0", True)),
        *(("v0.20.0-rc.1", False), ("v0.20.0-devel-377-gff69552e79", False), ("v0.19.9", False)),
    ],
)
def test_a_build_on_the_way_to_a_release_has_not_reached_it(text, reached):
    assert version_of(text).has_reached(version_of("v0.20.0")) == reached


@pytest.mark.parametrize(
    ("system", "given", "spelled"),
    [("kueue", "0.19.2", "v0.19.2"), ("kueue", " v0.19.2", "v0.19.2"), ("autoscaler", "v1.36.1", "1.36.1")],
)
def test_a_version_is_spelled_as_its_system_does(system, given, spelled):
    assert options_from({f"{system}_version": given, "system": system}).of(system).version == spelled
    assert version_for(system_named(system), given.strip(), Options()) == spelled


@pytest.mark.parametrize("text", ["v0.19", "latest", "main", "v0.19.x", "v0.19.2.1", "v٠.19.2"])  # noqa: RUF001
def test_a_user_must_give_all_three_numbers(text):
    with pytest.raises(InputError, match=r"--kueue-version: .* names no version"):
        options_from({"kueue_version": text})


def test_a_trace_is_of_the_same_build_with_or_without_the_v(shipped, replay_as):
    plan, trace = shipped("racks-as-leaves")
    builds = [replay_as(plan, trace, version=text).build for text in ("v0.19.2", "0.19.2")]
    assert builds[0] == builds[1] == trace.build


def test_each_system_of_a_chain_keeps_its_version():
    options = options_from({"system": CHAIN.name, "kueue_version": "0.18.6+vendor.1"})
    assert version_for(CHAIN, "v0.0.0-main+1.36.1", options) == "v0.18.6+1.36.1"
    build = Build(CHAIN.name, joined(["v0.19.2+a", "1.35.0+b"]))
    assert (build.part("kueue").version, build.part("autoscaler").version) == ("v0.19.2", "1.35.0")


class TestNeeds:
    @pytest.mark.parametrize(
        ("need", "version", "runs"),
        [
            ("{since: 0.19.0}", "v0.19.0-rc.0", True),
            ("{since: v0.19.0}", "v0.18.6-dirty", False),
            ("{since: v0.19.0}", "v0.0.0-main", True),
            ("{before: v0.20.0}", "v0.19.9-2-gabc1234", True),
            ("{before: v0.20.0}", "v0.20.0", False),
            ("{before: v0.20.0}", "v0.0.0-main", False),
            ("{since: v0.17.0, before: v0.19.0}", "v0.19.2", False),
        ],
    )
    def test_a_range_decides_what_runs(self, shipped, replay_as, plan_of, need, version, runs):
        plan, trace = shipped("racks-as-leaves")
        ranged = replace(plan, versions=plan_of(f"needs: {need}").versions)
        assert replay_as(ranged, trace, version=version).outcome is (Outcome.PASSED if runs else Outcome.UNSUPPORTED)

    def test_the_refusal_names_the_range_and_the_build(self, plan_of, run):
        problem = run(plan_of("needs: [layers, {since: v0.20.0, before: v0.21.0}]")).problem
        assert problem == "the scenario is for kueue since v0.20.0 and before v0.21.0, and the build is v0.19.2"

    def test_a_feature_can_be_ruled_out(self, plan_of, run):
        plan = plan_of("needs: {without: layers}")
        assert "without the feature layers" in run(plan).problem
        assert run(plan, feature_gates=["TASMultiLayerTopology=false"]).outcome is Outcome.PASSED

    def test_the_schema_knows_every_form(self):
        validator = Draft7Validator(scenario_schema())
        scenario = {"name": "Trial", "steps": [{"submit": {"job": "a"}}]}
        good = ["layers", {"without": "partial-slices"}, {"since": "v0.19.0", "before": "v0.20.0", "system": "kueue"}]
        bad = ["layer", {"without": "layer"}, {"sinse": "v0.19.0"}, {"since": "v0.19.0", "system": "kueu"}]
        assert all(validator.is_valid(scenario | {"needs": each}) for each in (good, *good))
        assert not any(validator.is_valid(scenario | {"needs": each}) for each in bad)

    def test_it_leaves_traces_valid(self, plan_of):
        assert plan_of("needs: {since: v0.19.0}").digest == plan_of().digest

    def test_each_system_gets_its_own_range(self):
        data = {"name": "Both", "system": ["kueue", "koordinator"], "steps": [{"submit": {"job": "a"}}]}
        data |= {"cluster": {"levels": {"host": 1}}, "needs": {"since": "1.8.0", "system": "koordinator"}}
        plans = make_plans(data, "both", Path())
        assert [list(map(str, plan.versions)) for plan in plans] == [[], ["koordinator since v1.8.0"]]

    @pytest.mark.parametrize(
        ("fields", "words"),
        [
            ("needs: {since: v0.19}", "names no version"),
            ("needs: {since: 0.19}", "since"),
            ("needs: {before: latest}", "names no version"),
            ("needs: {since: v0.20.0-rc.0}", "is not a release"),
            ("needs: {since: v0.20.0, before: v0.20.0}", "no version is both"),
            ("needs: [{}]", "needs `since`, `before` or both"),
            ("needs: {sinse: v0.19.0}", "since"),
            ("needs: {since: v1.8.0, system: koordinator}", "not for koordinator"),
            ("{system: [kueue, koordinator], needs: {since: v0.19.0}}", "say whose"),
            ("needs: {without: layer}", "layers"),
            ("needs: {without: layers, since: v0.19.0}", "since"),
            ("needs: [layers, {without: layers}]", "no build can run this"),
            ("needs: [[layers]]", "needs"),
        ],
    )
    def test_a_mistake_is_refused(self, plan_of, fields, words):
        with pytest.raises(InputError, match=words):
            plan_of(fields)
