import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main

PATH = Path(__file__).with_name("cluster.yaml")
SECOND = PATH.read_text().split("---\n")[-1].replace("train", "second")


def place(*arguments):
    return CliRunner().invoke(main, ["place", str(PATH), "-", *arguments], input=SECOND, catch_exceptions=False)


def test_the_explanation_is_that_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs/guides/place.md").read_text(encoding="utf-8")
    shown = re.search(r"## Explanations.*?```text\n(.*?)```", manual, re.DOTALL)[1]
    assert place("--explain", "second").stdout == shown


def test_the_json():
    train, second = (job["explanation"] for job in json.loads(place("-o", "json", "--explain").stdout)["jobs"])
    assert "changes" not in train
    assert train["room"][0]["levels"][0]["domains"] == [
        {"values": ["r1"], "room": 4, "pods": 3},
        {"values": ["r2"], "room": 2, "pods": 0},
    ]
    assert second["room"][0]["nearestMiss"] == {"values": ["r2"], "room": 2, "short": 1}
    assert second["room"][0]["excluded"] == [{"why": "has too little cpu", "total": 1, "nodes": ["a"]}]
    assert second["changes"][0]["facts"] == {"podSet": "main", "count": 2}


def test_nothing_is_explained_unasked(monkeypatch):
    monkeypatch.delattr("placecheck.explain.explanation.Trials")
    assert "explanation" not in place("-o", "json").stdout


@pytest.mark.parametrize(("name", "message"), [("secnod", "did you mean 'second'"), ("a.yaml", "after the files")])
def test_a_wrong_name(name, message):
    result = place("--explain", name)
    assert result.exit_code == 2
    assert message in result.stderr
