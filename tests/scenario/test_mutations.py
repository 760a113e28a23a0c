"""Valid input, corrupted at random, either runs or is refused in words. It never gives a traceback."""

import copy
import json
import os
import random
import re
from pathlib import Path

import pytest

from placecheck.errors import InputError, UnsupportedError
from placecheck.kube.documents import kubectl_scalar, plain_scalar, read_source
from placecheck.model.registry import system_named
from placecheck.report.placements import gang_as_json, gang_as_tree
from placecheck.report.results import result_as_json
from placecheck.report.text import describe_result
from placecheck.runner.options import options_from
from placecheck.runner.place import place
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

HERE = Path(__file__).parent
SAMPLES = sorted((HERE / "samples").glob("*.yaml"))
# Raise it for a longer search.
ROUNDS = int(os.environ.get("PLACECHECK_MUTATIONS", "120"))
JUNK = [
    *(None, True, False, 0, -1, 1, 0.5, 2**31 - 1, 2**31, 10**30, 1e308),
    *("", " ", "x", "0", "a/b", "a/b/c/d", "/", "*", "-", "Ünï", "\0", "9" * 5000, "1e999", "-1Gi", "host", "rack"),
    *([], [[]], [None], ["x"], [1], [{}], {}, {"": None}, {"x": 1}, {"x": {}}, {"kind": "Job"}),
]


def places(data):
    """Every mapping or list in `data`, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def misspelt(word, dice):
    at = dice.randrange(len(word) or 1)
    return dice.choice([word[:at] + word[at + 1 :], word[:at] + "q" + word[at:], word + "q"])


def mutated(original, dice):
    data = json.loads(json.dumps(original))
    everywhere = list(places(data))
    holder, key = dice.choice(everywhere)
    way = dice.choice(["junk", "junk", "junk", "drop", "key", "word", "move", "wrap"])
    if way == "drop":
        del holder[key]
    elif way == "key" and isinstance(holder, dict):
        holder[misspelt(key, dice)] = holder.pop(key)
    elif way == "word" and isinstance(holder[key], str):
        holder[key] = misspelt(holder[key], dice)
    elif way == "move":
        other, name = dice.choice(everywhere)
        holder[key] = copy.deepcopy(other[name])
    else:
        holder[key] = [holder[key]] if way == "wrap" else dice.choice(JUNK)
    return data


@pytest.fixture(scope="module")
def runner():
    return Runner(options_from({}))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_samples_pass(sample, runner):
    result = runner.run(load_plans(sample)[0])
    assert result.outcome is Outcome.PASSED, describe_result(result, "")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_corrupt_scenario_is_refused_with_its_line_or_runs(sample, runner, tmp_path):
    (original,) = read_source(sample).documents(plain_scalar)
    path, refused = tmp_path / "corrupt.scenario.yaml", []
    for seed in range(ROUNDS):
        path.write_text(json.dumps(mutated(original, random.Random(seed)), indent=1))
        try:
            plan = load_plans(path)[0]
        except InputError as error:
            refused.append(str(error))
        else:
            result = runner.run(plan)
            assert json.dumps(result_as_json(result))
            assert describe_result(result, "again").endswith("again")
    assert [each for each in refused if not re.match(rf"{re.escape(str(path))}:\d+: ", each)] == []
    assert 0 < len(refused) < ROUNDS


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_misspelling_in_an_expectation_is_accepted(sample, tmp_path):
    (data,) = read_source(sample).documents(plain_scalar)
    claims = [step[name] for step in data["steps"] for name in ("expect", "heuristic") if name in step]
    path, tried = tmp_path / "misspelt.scenario.yaml", 0
    for holder, key in [each for claim in claims for each in places(claim)]:
        intact, versions = copy.copy(holder), []
        if isinstance(holder, dict):
            versions.append({f"{name}q" if name == key else name: value for name, value in holder.items()})
        if isinstance(holder[key], str):
            versions.append(copy.copy(holder))
            versions[-1][key] += "q"
        for version in versions:
            fill(holder, version)
            path.write_text(json.dumps(data))
            with pytest.raises(InputError, match=r"\.(expect|heuristic)\."):
                load_plans(path)
            tried += 1
        fill(holder, intact)
    assert tried > 5


def fill(holder, content):
    holder.clear()
    (holder.update if isinstance(holder, dict) else holder.extend)(content)


def manifests_of(sample):
    if sample.name == "cluster.yaml":
        return read_source(sample).documents(kubectl_scalar)
    actions = [action for step in load_plans(sample)[0].steps for action in step.actions]
    return [obj for action in actions for obj in getattr(action, "objects", ())]


@pytest.mark.parametrize(
    "sample", [HERE.parent / "cli/cluster.yaml", HERE / "samples/kinds.yaml"], ids=["job", "kinds"]
)
def test_corrupt_manifests_are_refused_or_placed(sample, tmp_path):
    original, path, refused = manifests_of(sample), tmp_path / "corrupt.json", 0
    for seed in range(ROUNDS):
        path.write_text(json.dumps(mutated(original, random.Random(seed))))
        try:
            prediction = place(system_named("kueue"), [path], options_from({}))
            observation, gangs = prediction.observation, prediction.gangs
        except (InputError, UnsupportedError):
            refused += 1
        else:
            for gang in gangs:
                assert json.loads(json.dumps(gang_as_json(gang)))["name"] == gang.job.name
                assert gang.state.value in gang_as_tree(observation, gang).label.plain
    assert 0 < refused < ROUNDS
