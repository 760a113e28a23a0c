"""Old reports are still shown. Newer and damaged ones are bad input."""

import copy
import json
import random
from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.report.comparison import Comparison
from placecheck.report.markdown import as_markdown
from placecheck.report.page import as_page
from placecheck.report.reading import read_report

PUBLISHED = sorted((Path(__file__).parents[2] / "reports").glob("*.json"))


@pytest.fixture
def sound(judge, save, here):
    """With findings, pictures, and a scenario that was not run."""
    entries = judge(here / "launcher.yaml", target="trace", traces=here / "old")
    not_run = [{"test": "t", "scenario": "b", "name": "B", "system": "kueue", "features": ["x"], "covers": ["y"]}]
    return here / save("sound.json", entries, not_run, shards={"numbers": [1], "of": 2})


def test_the_published_reports_are_shown(report):
    runs = [each for each in PUBLISHED if json.loads(each.read_bytes()).get("format") == "placecheck-report"]
    done = report(*runs)
    assert (done.exit_code, "| All scenarios |" in done.stdout) == (0, True)


def test_a_report_without_profiles_and_pictures_is_shown(report, sound, here):
    old = {name: value for name, value in json.loads(sound.read_text()).items() if name != "shards"}
    del old["suite"], old["notRun"], old["partial"], old["systems"]["kueue"]["profiles"]
    del old["results"][0]["steps"], old["results"][0]["profile"]
    sound.write_text(json.dumps(old))
    assert "| **Core** promises | not recorded |\n| All scenarios | 1 known issue |" in report(sound).stdout
    report(sound, "--html", "page.html")
    assert "<b>rank-order</b>" in (here / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_that_windows_has_saved_reads_the_same(sound, encoding):
    before = read_report(sound)
    sound.write_text(sound.read_text(), encoding=encoding, newline="\r\n")
    assert read_report(sound) == before


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda text: text[: len(text) // 2], "the file is cut short"),
        (lambda text: "", "not a report"),
        (lambda text: "\x7fELF\2\1\1\0", "not UTF-8"),
        (lambda text: "\0\1", "control characters are not allowed"),
        (lambda text: "[" * 100_000, "nested deeper"),
        (lambda text: text.replace('"config": {}', f'"config": {{"a": {"[" * 50}{"]" * 50}}}'), "not a report"),
        (lambda text: text.replace("placecheck-report", "placecheck-fuzz"), "not a report"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2, not 1; upgrade placecheck"),
        (lambda text: text.replace('"version": 1', '"version": "1"'), "damaged: version"),
        (lambda text: text.replace('"result":"known issue"', '"result":"fine"'), "damaged: results[0].result"),
        (lambda text: text.replace('"result":"known issue"', '"result":"passed"'), "damaged: summary"),
        (lambda text: text.replace('"kueue": {', '"other": {'), "'kueue' is not among `systems`"),
        (lambda text: text.replace('"of": 2', '"of": 2000000000'), "damaged: shards.of"),
    ],
)
def test_what_is_no_sound_report_is_bad_input(report, sound, damage, complaint):
    sound.write_text(damage(sound.read_text()))
    done = report(sound.name)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("placecheck: sound.json")
    assert complaint in done.stderr


def places(value):
    for part in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, part
        yield from places(value[part])


def test_any_changed_field_is_refused_or_shown(sound):
    chance, whole, fates = random.Random(1), json.loads(sound.read_text()), set()
    for _ in range(300):
        changed = copy.deepcopy(whole)
        holder, part = chance.choice(list(places(changed)))
        holder[part] = chance.choice([None, "", "x", "/", -1, 2**31 - 1, 1.5, True, [], [[]], {}, {"a": {}}])
        sound.write_text(json.dumps(changed))
        try:
            comparison = Comparison([read_report(sound)])
        except InputError:
            fates.add("refused")
        else:
            fates.add("placecheck: " in as_markdown(comparison) and "placecheck: " in as_page(comparison))
    assert fates == {"refused", True}
