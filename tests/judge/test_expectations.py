import pytest

from placecheck.judge.expectations import EXPECTATIONS, judge_expectations
from placecheck.model.observation import Reason

# Three pods, on a, b and c.
THREE = "submit: {job: j, pods: 3, preferred: rack}"
TWO_FLAVORS = "{flavors: {tas: {}, spare: {}}}"
CASES = [
    ("state", "[pending, admitted]", "pending"),
    ("evicted", "false", "true"),
    ("spans", "{rack: 2, host: 3}", "{rack: 2, host: 2}"),
    ("in", "{rack: [r1, r2]}", "{rack: r1}"),
    ("in", "{host: [r1/a, b, c]}", "{host: [a, b, d]}"),
    ("notIn", "{host: d}", "{host: [d, c]}"),
    ("shares", "{rack: [1, 2]}", "{rack: [1, 1, 1]}"),
    ("domains", "{rack: {r1: 2, r2: 1}}", "{rack: {r1: 1, r2: 2}}"),
    ("nodes", "{a: 1, b: 1, c: 1, d: 0}", "{a: 1, b: 1}"),
    ("ranks", "[a, b, c]", "[b, a, c]"),
    ("ranks", "[r1/a, b, c]", "[a, b]"),
    ("ranks", "{2: c}", "{2: a}"),
    ("ranks", "{0: a}", "{3: d}"),
    ("count", "3", "2"),
    ("flavor", "tas", "spare"),
    ("placed", "true", "false"),
    ("unchanged", "true", "false"),
    ("gated", "0", "1"),
    ("bound", "3", "2"),
    ("stored", "{slices: 1}", "{slices: 2}"),
    ("stored", "{maxBytes: 152}", "{maxBytes: 151}"),
    ("stored", "{bytes: 152}", "{bytes: 153}"),
]


def misses(scene, *, promises=True):
    return [(each.check, each.weight) for each in judge_expectations(scene.transition, promises=promises)]


def missed(what):
    return [(f"expect.{what}", "broken")]


def test_every_kind_is_tested():
    assert {what for what, _, _ in CASES} | {"within", "because", "explained", "refused", "exactly"} == set(
        EXPECTATIONS
    )


@pytest.mark.parametrize(("what", "right", "wrong"), CASES)
def test_it_holds_and_misses(play, what, right, wrong):
    step = f"{{wait: 1, expect: {{j: {{{what}: {right}}}}}, heuristic: {{j: {{{what}: {wrong}}}}}}}"
    scene = play(THREE, step, kueue=TWO_FLAVORS)
    assert (misses(scene), misses(scene, promises=False)) == ([], missed(what))


def test_within(play):
    scene = play("{submit: {job: j, pods: 2, preferred: rack}, expect: {j: {within: rack}}}")
    assert (misses(scene), misses(scene.moved("j", a=1, c=1))) == ([], missed("within"))


def test_explained(play):
    scene = play(f"{{{THREE}, expect: {{j: {{explained: 0}}}}}}")
    assert (misses(scene), misses(scene.with_pod("j", 0, explained=True))) == ([], missed("explained"))


def test_because(play):
    scene = play("{submit: {job: j, pods: 9}, expect: {j: {because: room}}, heuristic: {j: {because: quota}}}")
    assert (misses(scene), misses(scene, promises=False)) == ([], missed("because"))
    assert misses(scene.with_gang("j", reasons=(Reason("new words"),))) == [("expect.because", "not judged")]
    assert misses(play(f"{{{THREE}, expect: {{j: {{because: room}}}}}}")) == missed("because")


def test_evicted_speaks_of_this_step_and_of_one_reason(play):
    claims = "expect: {j: {evicted: NodeFailures}}, heuristic: {j: {evicted: Preempted}}"
    job = "submit: {job: j, pods: 2, required: rack}"
    scene = play(job, f"{{removeNode: a, {claims}}}")
    assert (misses(scene), misses(scene, promises=False)) == ([], missed("evicted"))
    assert misses(play(job, "removeNode: a", f"{{wait: 1, {claims}}}")) == missed("evicted")


def test_unchanged_misses_a_move(play):
    scene = play(THREE, "{wait: 1, expect: {j: {unchanged: true}}}")
    assert misses(scene.moved("j", a=1, b=1, d=1)) == missed("unchanged")


def test_ordered_ranks_of_a_pod_set(play):
    scene = play(f"{{{THREE}, expect: {{j: {{ranks: ordered}}}}}}")
    assert misses(scene) == []
    for wrong in (scene.sent("j", "bac"), scene.moved("j", a=1, c=1, b=1).sent("j", "acb")):
        assert misses(wrong) == missed("ranks")
    assert misses(scene.with_pod("j", 2, gated=True)) == missed("ranks")


def test_ordered_ranks_of_a_whole_job_form_one_run(play):
    scene = play("{submit: {mpijob: j, workers: 2, runLauncherAsWorker: true}, expect: {j: {ranks: ordered}}}")
    scene = scene.moved("j/worker", b=1, c=1).sent("j/worker", "bc")
    assert misses(scene.moved("j/launcher", a=1).sent("j/launcher", "a")) == []
    assert misses(scene.moved("j/launcher", d=1).sent("j/launcher", "d")) == missed("ranks")


@pytest.mark.parametrize(
    "claim",
    ["within: rack", "notIn: {host: d}", "ranks: ordered", "gated: 0", "unchanged: false", "stored: {slices: 0}"],
)
def test_nothing_holds_for_want_of_something_to_look_at(play, claim):
    scene = play(f"{{{THREE}, expect: {{j: {{{claim}}}}}}}")
    assert misses(scene.refused("j")) == missed("state")
    assert misses(scene.with_after(gangs={})) == missed("state")
    assert misses(scene.with_pod_set("j", placement=None, stored=None, pods=())) == missed(claim.partition(":")[0])
    assert misses(scene.with_gang("j", pod_sets=())) == missed(claim.partition(":")[0])


def test_a_placement_is_optional_if_the_state_allows_it(play):
    scene = play(f"{{{THREE}, expect: {{j: {{state: [admitted, pending], within: rack}}}}}}")
    assert (misses(scene), misses(scene.refused("j"))) == (missed("within"), [])


def test_a_heuristic_does_not_weaken_a_promise(play):
    scene = play(f"{{{THREE}, expect: {{j: {{count: 3}}}}, heuristic: {{j: [admitted, pending]}}}}")
    assert misses(scene.refused("j")) == missed("state")
