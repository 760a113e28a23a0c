"""A user's own mistake fails the run, although its input has the shape, or its file the name, of a known issue."""

import shutil

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUITE

REPRODUCER = "unconstrained-false-is-rejected"
MISTAKES = {
    "a gang that a new node does not make fit": """
system: koordinator
cluster: {levels: {host: 1}, node: {cpu: 2}}
steps: [{submit: {job: j, pods: 5}}, {addNode: h2, expect: {j: admitted}}]
""",
    "a request that its retry does not make fit": """
system: autoscaler
cluster: {levels: {host: 1}, node: {cpu: 2}}
autoscaler: {batching: false, initialBackoff: 60, maxBackoff: 600}
steps: [{submit: {request: j, pods: 5}}, {addNode: h2}, {advance: 60, expect: {j: admitted}}]
""",
    "a batched request that its retry does not make fit": """
system: autoscaler
cluster: {levels: {host: 1}, node: {cpu: 2}}
autoscaler: {batching: true, initialBackoff: 60, maxBackoff: 600}
steps: [{submit: {request: j, pods: 5}}, {addNode: h2}, {advance: 60, expect: {j: admitted}}]
""",
    "a batched request whose retry is not due": """
system: autoscaler
cluster: {levels: {host: 1}, node: {cpu: 2}}
autoscaler: {batching: true, initialBackoff: 60, maxBackoff: 600}
steps: [{submit: {request: j, pods: 4}}, {addNode: h2}, {advance: 10, expect: {j: admitted}}]
""",
    "a group of unlike selectors that lacks quota": """
cluster: {levels: [rack, host], nodes: {r/a: {labels: {gpu: big}}, r/b: {}}}
kueue: {queues: {main: {quota: {cpu: 1}}}}
steps:
  - submit: {workload: j, required: rack, group: true, podSets: {head: {}, rest: {pods: 2, nodeSelector: {gpu: big}}}}
    expect: {j: admitted}
""",
    "a group of unlike selectors that lacks room": """
cluster: {levels: [rack, host], node: {cpu: 1}, nodes: {r/a: {labels: {gpu: big}}, r/b: {}}}
steps:
  - submit: {workload: j, required: rack, group: true, podSets: {head: {}, rest: {pods: 2, nodeSelector: {gpu: big}}}}
    expect: {j: admitted}
""",
    "two queues of a cohort that lack quota": """
cluster: {levels: {host: 1}}
kueue: {queues: {a: {cohort: c, quota: {cpu: 2}}, b: {cohort: c, quota: {cpu: 2}}}}
steps: [{submit: {job: i, pods: 5, queue: a}}, {submit: {job: j, pods: 5, queue: b}, expect: {j: admitted}}]
""",
    "a job that does not fit beside a finished pod set": """
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
steps:
  - submit: {trainjob: i, required: rack, initializers: {dataset: {}}}
  - finish: i/dataset-initializer
  - {submit: {job: j, pods: 2, required: rack}, expect: {j: admitted}}
""",
    "a job that does fit in a topology without hosts": """
cluster: {levels: {rack: 1, host: 2}}
kueue: {topology: [rack]}
steps: [{submit: {job: j, required: rack}, expect: {j: pending}}]
""",
}


def run(folder, text, name="mine"):
    path = folder / f"{name}.scenario.yaml"
    path.write_text(f"name: mine\n{text}", encoding="utf-8")
    return Runner(options_from({})).run(load_plans(path)[0])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_expectation_is_no_known_issue(tmp_path, mistake):
    result = run(tmp_path, MISTAKES[mistake])
    assert (result.outcome, result.known_issues) == ("failed", {})
    assert [each.check for each in result.findings if each.weight == "broken"] == ["expect.state"]


@pytest.mark.parametrize(("pods", "outcome"), [(1, "passed"), (2, "failed")])
def test_the_name_of_a_reproducer_means_nothing(tmp_path, pods, outcome):
    steps = f"steps: [{{submit: {{job: j, pods: {pods}}}, expect: {{j: admitted}}}}]"
    result = run(tmp_path, f"cluster: {{levels: {{host: 1}}, node: {{cpu: 1}}}}\n{steps}", REPRODUCER)
    assert (result.outcome, result.known_issues, result.fixed_issues) == (outcome, {}, {})


def test_the_fault_is_excused_under_any_name(tmp_path):
    path = shutil.copy(next(SUITE.rglob(f"{REPRODUCER}.scenario.yaml")), tmp_path / "mine.scenario.yaml")
    assert list(Runner(options_from({})).run(load_plans(path)[0]).known_issues) == ["kueue-15262"]


def test_a_copy_of_a_reproducer_that_expects_what_happens_need_not_show_the_fault(tmp_path):
    shipped = next(SUITE.rglob(f"{REPRODUCER}.scenario.yaml"))
    (tmp_path / shipped.name).write_text(shipped.read_text().replace("{train: rejected}", "{train: pending}"))
    result = Runner(options_from({})).run(load_plans(tmp_path / shipped.name)[0])
    assert (result.outcome, result.fixed_issues) == ("passed", {})
