"""What a report keeps of each step, and the boxes that are made of it."""

import json
from pathlib import Path

import pytest

from placecheck.report.drawing import scenes_of
from placecheck.report.pictures import MAX_DOMAINS, MAX_STEPS
from placecheck_scenarios import SUITE

RACKS = "name: Racks\ncluster: {levels: {rack: 2, host: 2}, node: {cpu: 2}}\nsteps:\n"


def contents(box, path=()):
    """The chips of each box that has some. A box that is marked has `!` after its name."""
    found = {"/".join(path) + "!" * box.differs: [chip.text for chip in box.chips]} if box.chips or box.differs else {}
    for name, inner in box.boxes.items():
        found |= contents(inner, (*path, name))
    return found


def test_pods_are_drawn_on_their_hosts_by_rank_and_keep_their_colour(judge):
    (entry,) = judge(
        RACKS
        + "  - submit: {job: a, pods: 3, required: rack}\n"
        + "  - submit: {job: b, pods: 4, required: rack}\n"
        + "  - delete: a\n"
    )
    first, second, third = scenes_of(entry)
    assert contents(first.observed) == {"r1/r1-h1": ["0", "1"], "r1/r1-h2": ["2"]}
    assert contents(third.observed) == {"r2/r2-h1": ["0", "1"], "r2/r2-h2": ["2", "3"]}
    colours = [{job["name"]: chips[0].style for job, chips in scene.jobs} for scene in (second, third)]
    assert colours[0]["a"] != colours[0]["b"] == colours[1]["b"]
    assert ["cluster" in step for step in entry["steps"]] == [True, False, False, False]


@pytest.mark.parametrize(
    ("claim", "wanted", "fate"),
    [
        ("nodes: {r1-h1: 2, r1-h2: 1}", {"r1/r1-h1": ["", ""], "r1/r1-h2": [""]}, "met"),
        ("nodes: {r1-h1: 2, r2-h2: 1}", {"r1/r1-h1": ["", ""], "r2/r2-h2!": [""]}, "missed"),
        ("domains: {rack: {r2: 3}}", {"r2!": ["", "", ""]}, "missed"),
        ("ranks: [r1-h1, r1-h2, r1-h1]", {"r1/r1-h1!": ["0", "2"], "r1/r1-h2!": ["1"]}, "missed"),
        ("within: rack", None, "met"),
    ],
)
def test_what_is_wanted_is_drawn_where_the_scenario_names_places(judge, claim, wanted, fate):
    (entry,) = judge(RACKS + f"  - submit: {{job: a, pods: 3, required: rack}}\n    expect: {{a: {{{claim}}}}}")
    (scene,) = scenes_of(entry)
    assert (scene.wanted and contents(scene.wanted), scene.statements[0][1]) == (wanted, fate)


def test_nothing_counts_as_met_of_a_job_that_waits(judge):
    (entry,) = judge(RACKS + "  - submit: {job: a, pods: 5, required: rack}\n    expect: {a: {within: rack}}")
    (scene,) = scenes_of(entry)
    ((job, _),) = scene.jobs
    assert (job["state"], "why" in job, scene.statements[0][1], contents(scene.observed)) == ("pending", True, "", {})


def test_ranks_that_a_real_build_mixed_up_stand_beside_ranks_in_order(judge, here):
    (entry,) = judge(here / "launcher.yaml", target="trace", traces=here / "old")
    (scene,) = scenes_of(entry)
    wanted, observed = (
        [int(text) for chips in contents(side).values() for text in chips] for side in (scene.wanted, scene.observed)
    )
    assert wanted == sorted(wanted)
    assert wanted != [rank for rank in observed if rank in wanted]


def test_the_references_answer_is_drawn_where_a_real_build_parts_from_it(judge):
    (scenario,) = SUITE.rglob("retry-when-an-unmanaged-pod-leaves.scenario.yaml")
    (entry,) = judge(scenario, target="trace", traces=Path(__file__).parents[1] / "known_issues" / "v0.15.2")
    *earlier, last = scenes_of(entry)
    assert (last.by_reference, any(each.by_reference for each in earlier)) == (True, False)
    assert any(contents(last.wanted).values())
    assert not any(contents(last.observed).values())


def test_a_system_that_places_nothing_shows_its_verdicts(judge):
    (entry,) = judge(
        "name: Backlog\nsystem: autoscaler\ncluster: {levels: {host: 1}, node: {cpu: 2}}\n"
        "steps: [{submit: {backlog: b, requests: 3}, expect: {b: {winners: [3, 4]}}}]"
    )
    (scene,) = scenes_of(entry)
    assert sorted(job["state"] for job, _ in scene.jobs) == ["admitted", "admitted", "pending"]
    assert [(said["wanted"], fate) for said, fate in scene.statements] == [("3 to 4", "missed")]
    assert contents(scene.observed) == {}


def test_a_node_that_is_down_is_marked(judge):
    (entry,) = judge(RACKS + "  - cordon: r2-h1\n")
    assert entry["steps"][1]["cluster"]["down"] == ["r2/r2-h1"]


@pytest.mark.parametrize(("pods", "levels"), [(3, ["rack", "host"]), (250, ["rack"])])
def test_a_large_cluster_has_a_small_picture_with_every_pod(judge, pods, levels):
    (entry,) = judge(
        "name: Large\npods: false\ncluster: {levels: {rack: 3, host: 100}, node: {cpu: 1}}\n"
        f"steps: [{{submit: {{job: a, pods: {pods}, preferred: rack}}}}]"
    )
    cluster = [each["cluster"] for each in entry["steps"] if "cluster" in each][-1]
    assert (cluster["levels"], cluster["nodes"], entry["steps"][1]["cut"]) == (levels, 300, True)
    assert len(cluster["domains"]) <= MAX_DOMAINS
    assert sum(spot[1] for spot in entry["steps"][1]["pods"][0]["assigned"]) == pods
    assert len(json.dumps(entry)) < 4000


def test_of_many_steps_one_with_a_finding_is_always_drawn(judge):
    last = "  - submit: {job: a, required: host}\n    expect: {a: pending}\n"
    scenes = scenes_of(judge(RACKS + "  - cordon: r2-h1\n  - uncordon: r2-h1\n" * (MAX_STEPS // 2) + last)[0])
    assert [bool(each.observed) for each in scenes[-4:]] == [True, False, False, True]


def test_expectations_on_status_are_shown_as_they_are_written(judge):
    (entry,) = judge(
        RACKS
        + "  - submit: {job: a}\n"
        + "    expect: {a: {checks: {ok: Pending}}, ClusterQueue/main: {usage: {cpu: 1, tas: {cpu: 1}}}}\n"
        + "kueue: {checks: {ok: plain}, queues: {main: {checks: ok}}}\n"
    )
    assert [each["wanted"] for each in entry["steps"][-1]["stated"]] == [
        "ok: {state: Pending}",
        "tas: {cpu: 1}, cpu: 1",
    ]
