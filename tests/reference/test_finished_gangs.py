"""An observer that sets finished gangs aside sees what one sees that reads everything anew."""

import random

import pytest

from placecheck.kube.objects import Objects, key_of, merged
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue import finished, names, observe
from placecheck.systems.kueue.observe import Observer

SIZE = {"pods": 2}
KINDS = [
    ("job", SIZE),
    ("jobset", {"jobs": {"main": SIZE}}),
    ("podgroup", SIZE),
    ("workload", {"podSets": {"a": SIZE}}),
]


def timeline(jobs, tmp_path):
    """The cluster after each step, while jobs come and finish."""
    steps = []
    for number in range(jobs):
        (kind, size), name = KINDS[number % len(KINDS)], f"j{number}"
        steps += [{"submit": {kind: name, **size}}, {"finish": name}]
    scenario = {"name": "Churn", "cluster": {"levels": {"rack": 2, "host": 2}}, "steps": steps}
    result = Runner(options_from({})).run(make_plan(scenario, "churn", tmp_path))
    assert result.outcome == "passed", result.problem
    return [each.objects for each in result.observations]


def assert_same(observer, objects):
    ours, plain = observer(objects), Observer(Settings())(objects)
    assert list(ours.gangs.items()) == list(plain.gangs.items())
    assert (ours.unmanaged, ours.leftovers, ours.nodes) == (plain.unmanaged, plain.leftovers, plain.nodes)


def test_a_step_reads_only_the_gangs_that_have_not_long_finished(tmp_path, monkeypatch):
    snapshots, observer, read = timeline(20, tmp_path), Observer(Settings()), []
    for objects in snapshots:
        assert_same(observer, objects)
    monkeypatch.setattr(
        observe, "read_workload", lambda obj, plain=observe.read_workload: read.append(obj) or plain(obj)
    )
    assert len(observer(snapshots[-1]).gangs) == 20
    assert len(read) < finished.AT_A_TIME


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_to_a_finished_gang_is_seen(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(finished, "AT_A_TIME", 1)
    snapshots, draw, observer = timeline(4, tmp_path), random.Random(seed), Observer(Settings())
    last = snapshots[-1]
    versions = [
        obj for objects in snapshots for obj in objects if key_of(obj).namespace and obj["kind"] != "LocalQueue"
    ]
    versions += last.of("Node")

    def disturb(objects: Objects):
        obj, other = draw.choice(versions), key_of(draw.choice(last.of("Workload"))).name
        link = draw.choice([names.WORKLOAD, names.SLICE_CHAIN, names.REPLACES])
        match draw.randrange(4):
            case 0:
                objects.remove(key_of(obj))
            case 1:
                objects.put(obj)
            case 2:
                objects.put(merged(obj, {"metadata": {"name": "twin"}}))
            case 3:
                objects.put(merged(obj, {"metadata": {"annotations": {link: other}}}))

    for _ in range(25):
        objects = last
        for _ in range(4):
            assert_same(observer, objects)
            objects = objects.copy()
            disturb(objects)
