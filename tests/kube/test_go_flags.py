"""Flags are read as Go reads them, wherever a Deployment's arguments matter."""

import pytest

from placecheck.errors import FieldError, TargetError
from placecheck.kube import go_flags
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings

SPELLINGS = ["--feature-gates=A=true", "-feature-gates=A=1", "--feature-gates A=T", "-feature_gates A=TRUE,"]
CONFIG_MAP = {"metadata": {"name": "c"}, "data": {"controller_manager_config.yaml": "kind: Configuration"}}
KUEUE = system_named("kueue").packaging


def deployment(**words):
    container = {"name": "manager", "image": "example.com/kueue:v0.19.2", **words}
    return {"kind": "Deployment", "spec": {"template": {"spec": {"containers": [container]}}}}


@pytest.mark.parametrize("part", ["command", "args"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_gate_of_a_clusters_kueue_is_read_in_any_spelling(spelling, part):
    identity = KUEUE.identify(deployment(**{part: ["--v", "2", *spelling.split()]}), [CONFIG_MAP], "")
    assert identity.settings.gates == {"A": True}


@pytest.mark.parametrize("others", [[], ["--config", "c.yaml"]])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_flag_is_taken_out_when_the_gates_move_to_the_configuration(spelling, others):
    changed, _ = KUEUE.configured(deployment(args=[*spelling.split(), *others]), [CONFIG_MAP], Settings({"B": True}))
    assert changed["spec"]["template"]["spec"]["containers"][0]["args"] == others


def test_kueue_keeps_only_the_last_flag_and_others_add_them_up():
    words = ["--feature-gates=A=true,B=true", "--feature-gates", "B=0"]
    assert KUEUE.identify(deployment(args=words), [CONFIG_MAP], "").settings.gates == {"B": False}
    assert go_flags.gates(go_flags.values(words, "feature-gates")) == {"A": True, "B": False}


@pytest.mark.parametrize(
    ("words", "on"),
    [("", None), ("--on", True), ("--on false", True), ("-on=F", False), ("--on --on=0", False), ("--online", None)],
)
def test_a_boolean_flag_never_takes_the_next_word(words, on):
    assert go_flags.switch(words.split(), "on") is on


def test_taking_a_boolean_flag_out_leaves_the_next_word():
    assert go_flags.without(["--on", "--v=2", "-on=false"], "on", is_switch=True) == ["--v=2"]


@pytest.mark.parametrize(
    "words",
    [["--feature-gates"], ["--feature-gates=A"], ["--feature-gates=A=yes"], ["sh", "-c", "run --feature-gates=A=true"]],
)
def test_what_cannot_be_read_is_not_taken_for_false(words):
    with pytest.raises(FieldError):
        go_flags.gates(go_flags.values(words, "feature-gates"))
    with pytest.raises(TargetError, match="cannot read Kueue's configuration"):
        KUEUE.identify(deployment(args=words), [CONFIG_MAP], "")
