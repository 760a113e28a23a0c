"""Steps whose actions race: what the reference, agreement, repeats and baselines make of them."""

from pathlib import Path

import pytest

HEAD = "cluster: {levels: {rack: 2, host: 1}, node: {cpu: 1}}\nkueue: {queues: {red: {}, blue: {}}}"
A, B = "{submit: {job: a, pods: 2, queue: red}}", "{submit: {job: b, pods: 2, queue: blue}}"
ONE_WINS = f"{{together: [{A}, {B}], expect: {{'a, b': {{exactly: {{admitted: 1}}}}}}}}"
B_WINS = {f"{A}, {B}": f"{B}, {A}"}
LOCAL = ("--target", "local")


@pytest.fixture
def pinned(build):
    build.version = "v0.19.2"
    return build


def test_the_reference_passes_what_holds_in_every_order(run, write):
    assert run(str(write("race", ONE_WINS, head=HEAD))).ret == 0


def test_the_reference_fails_what_holds_in_one_order_and_names_another(run, write):
    result = run(str(write("race", f"{{together: [{A}, {B}], expect: {{a: admitted}}}}", head=HEAD)))
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*step 1 is met in one cycle: submit b, then submit a*"])


def test_a_retry_comes_before_an_arrival_in_one_cycle_and_after_it_at_once(run, write):
    first, second, third = (f"{{submit: {{job: {name}, pods: 2}}}}" for name in ("first", "second", "third"))
    race = f"{{together: [{{finish: first}}, {third}], expect: {{second: admitted}}}}"
    # Under another priority it is no twin of the job that was refused, and is tried.
    result = run(str(write("race", first, second.replace("2}", "2, priority: 1}"), race, head=HEAD)))
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*step 3 is met at once: finish first, then submit third*"])


def test_a_wrong_tally_fails_and_shows_each_job(run, write):
    result = run(str(write("race", ONE_WINS.replace("admitted: 1", "admitted: 2"), head=HEAD)))
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*exactly 2 admitted*a: admitted*", "*b: pending*"])


@pytest.mark.parametrize(("sizes", "words"), [([5], "at most 4 actions"), ([4, 3], "at most 500 ways")])
def test_too_many_orders_are_unsupported(run, write, sizes, words):
    steps = [
        f"together: [{', '.join(f'{{submit: {{job: j{step}-{each}}}}}' for each in range(size))}]"
        for step, size in enumerate(sizes)
    ]
    run(str(write("race", *steps))).stdout.fnmatch_lines([f"*{words}*"])


def test_another_system_names_what_it_lacks(run, write):
    path = write("race", "together: [{submit: {job: a}}, {submit: {job: b}}]")
    run(str(path), "--system", "koordinator").stdout.fnmatch_lines(["*cannot judge `together` for koordinator*"])


def test_agreement_takes_any_order_and_goes_on_from_it(run, write, pinned):
    path = write("race", ONE_WINS, "delete: a", "addNode: r3/c", head=HEAD)
    pinned.behaves(B_WINS)
    result = run(str(path), *LOCAL)
    assert result.ret == 0
    result.stdout.no_fnmatch_line("*agreement was not judged*")


def test_a_later_step_is_compared_with_the_order_that_the_build_took(run, write, pinned):
    later = "submit: {job: c, queue: red}"
    path = write("race", ONE_WINS, "addNode: [r3/c, r4/d]", "addNode: [r5/e, r6/f]", later, head=HEAD)
    pinned.behaves(B_WINS | {"job: c,": "job: c, nodeSelector: {host: f},"})
    result = run(str(path), *LOCAL)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*agreement: Job c/main: its placement differs*"])


def test_what_every_order_shares_must_agree(run, write, pinned):
    head = "cluster: {levels: {rack: 3, host: 1}, node: {cpu: 1}}"
    path = write("race", "together: [{submit: {job: a}}, {submit: {job: b, pods: 9}}]", head=head)
    pinned.behaves({"job: a": "job: a, nodeSelector: {host: r3-h1}"})
    result = run(str(path), *LOCAL)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*agreement: Job a/main: its placement differs*"])


def test_an_answer_that_differs_only_where_the_order_decides_is_left_to_the_rules(run, write, pinned):
    head = "cluster: {levels: {rack: 3, host: 1}, node: {cpu: 1}}"
    path = write("race", "together: [{submit: {job: a}}, {submit: {job: b}}]", head=head)
    pinned.behaves({"job: a": "job: a, nodeSelector: {host: r3-h1}"})
    result = run(str(path), *LOCAL)
    assert result.ret == 0
    result.stdout.fnmatch_lines(["*agreement was not judged from step 1 on*"])


@pytest.mark.parametrize(("field", "flags"), [("\nrepeat: 5", ()), ("\nrepeat: 2", ("--repeat", "5"))])
def test_one_failing_repeat_fails_the_scenario_and_is_named(run, write, pinned, field, flags):
    path = write("race", ONE_WINS, head=HEAD + field)
    pinned.behaves({}, B_WINS, {}, {"pods: 2": "pods: 1"})
    result = run(str(path), *LOCAL, *flags)
    assert (result.ret, pinned.runs) == (1, 4)
    result.stdout.fnmatch_lines(["*this is repeat 4 of 5, in which the scheduler ran free*"])


def test_every_repeat_is_run(run, write, pinned):
    assert (run(str(write("race", ONE_WINS, head=HEAD)), *LOCAL, "--repeat", "3").ret, pinned.runs) == (0, 3)


@pytest.mark.parametrize("times", ["0", "many", "1001"])
def test_a_bad_number_of_repeats_is_refused(run, write, times):
    assert run(str(write("race", ONE_WINS, head=HEAD)), "--repeat", times).ret == 2


def test_a_baseline_pins_no_winner_even_where_the_reference_has_no_say(run, write, build):
    head = "cluster: {levels: {rack: 4, host: 1}, node: {cpu: 1}}"
    path = write("race", "together: [{submit: {job: a}}, {submit: {job: b}}]", head=head)
    flags = (str(path), *LOCAL, "--baseline", "accepted.yaml")
    build.behaves({"job: a": "job: a, nodeSelector: {host: r3-h1}"})
    assert run(*flags, "--update-baseline").ret == 0
    assert "admitted" not in Path("accepted.yaml").read_text()
    build.behaves({"job: a": "job: a, nodeSelector: {host: r4-h1}"})
    assert run(*flags).ret == 0


def test_no_winner_is_filled_in(run, write):
    path = write("race", ONE_WINS, head=HEAD)
    assert run(str(path), "--fill").ret == 0
    assert "heuristic" not in path.read_text()
