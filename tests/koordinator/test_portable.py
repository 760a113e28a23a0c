"""One scenario for several systems, and which systems the options choose."""

from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.model.registry import system_names
from placecheck.runner.options import one_system, options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plans

BOTH = ["kueue", "koordinator"]
CONFIG = Path(__file__).with_name("config.yaml")
STEP = {"submit": {"job": "j", "pods": 2, "required": "rack"}, "expect": {"j": {"within": "rack", "bound": 2}}}


def plans(under_test=(), **fields):
    data = {"name": "s", "cluster": {"levels": {"rack": 2, "host": 2}}, "steps": [STEP], **fields}
    return make_plans(data, "s", Path(), under_test)


def test_a_portable_scenario_has_a_plan_for_each_system_and_passes_on_both():
    made = plans(system=BOTH)
    assert [(plan.id, plan.system, plan.portable) for plan in made] == [(f"s.{each}", each, "s") for each in BOTH]
    assert [Runner(options_from({})).run(plan).outcome for plan in made] == ["passed", "passed"]


def test_each_system_has_its_own_section_and_needs():
    sections = {"kueue": {"gates": {"TASBalancedPlacement": True}}, "koordinator": {"maxHintNodes": 2}}
    kueue, koordinator = plans(system=BOTH, needs=["layers", "podCountMultiple"], **sections)
    assert (kueue.settings.gates, koordinator.settings.gates) == ({"TASBalancedPlacement": True}, {})
    assert koordinator.settings.config == {"maxHintNodes": 2}
    assert [plan.needs & {"layers", "podCountMultiple"} for plan in (kueue, koordinator)] == [
        {"layers"},
        {"podCountMultiple"},
    ]


def test_naming_another_system_keeps_a_trace_fresh():
    assert plans(system=BOTH)[0].digest == plans()[0].digest


@pytest.mark.parametrize(
    ("fields", "under_test", "system"),
    [
        ({}, (), "kueue"),
        ({}, BOTH, "kueue"),
        ({}, ["koordinator"], "koordinator"),
        ({"koordinator": {}}, ["kueue"], "koordinator"),
        ({"kueue": {}}, ["koordinator"], "kueue"),
        ({"system": "kueue"}, ["koordinator"], "kueue"),
        ({"system": ["koordinator", "koordinator"]}, (), "koordinator"),
    ],
)
def test_a_scenario_for_one_system(fields, under_test, system):
    assert [(plan.id, plan.system, plan.portable) for plan in plans(under_test, **fields)] == [("s", system, None)]


@pytest.mark.parametrize(
    ("words", "systems"),
    [
        ({}, system_names()),
        ({"target": "trace"}, system_names()),
        ({"system": "koordinator"}, ["koordinator"]),
        ({"target": "cluster"}, ["kueue"]),
        ({"target": "cluster", "system": "koordinator"}, ["koordinator"]),
        ({"target": "local", "koordinator_bin": "k"}, ["koordinator"]),
        ({"target": "local", "koordinator_bin": "k", "kueue_bin": "k"}, BOTH),
    ],
)
def test_the_systems_that_run(words, systems):
    assert options_from(words).supplied.keys() == set(systems)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"system": "koordinator", "kueue_version": "v1"}, "--kueue-version has no effect with --system koordinator"),
        ({"koordinator_bin": "k"}, "--koordinator-bin needs a live target"),
        ({"target": "local", "koordinator_image": "k"}, "--koordinator-image is for --target kind"),
        ({"system": "kordinator"}, "did you mean 'koordinator'"),
    ],
)
def test_an_option_is_never_dropped_in_silence(words, message):
    with pytest.raises(InputError, match=message):
        options_from(words)


@pytest.mark.parametrize(
    ("words", "system"),
    [
        ({"koordinator_config": None}, "kueue"),
        ({"koordinator_config": CONFIG}, "koordinator"),
        ({"new_koordinator_bin": "k"}, "koordinator"),
        ({"system": "kueue", "koordinator_config": CONFIG}, "kueue"),
    ],
)
def test_the_system_of_a_command_that_takes_one(words, system):
    assert one_system(words)["system"] == system


def test_a_gate_reaches_the_systems_that_know_it_or_else_all():
    options = options_from({"feature_gates": ["TASBalancedPlacement=true,SyncBarrier=true,Mine=true"]})
    assert [set(options.of(each).settings.gates) for each in BOTH] == [
        {"TASBalancedPlacement", "Mine"},
        {"SyncBarrier", "Mine"},
    ]


def test_a_scheduler_of_another_name_cannot_run_a_scenario_and_does_not_fail_it(tmp_path):
    (tmp_path / "c.yaml").write_text(CONFIG.read_text().replace("koord-scheduler", "mine"))
    result = Runner(options_from({"koordinator_config": tmp_path / "c.yaml"})).run(plans(system="koordinator")[0])
    assert result.outcome == "unsupported"
