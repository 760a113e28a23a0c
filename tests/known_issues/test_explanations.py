"""What an installed placecheck says of a known issue, and what the manual says of its words."""

import re
import shlex
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.judge.known_issues import read_issue_file, vocabulary_of
from placecheck.model.registry import system_named, system_names
from placecheck.runner.excusing import shipped_issues

DOCS = Path(__file__).parents[2] / "docs"
ISSUES = {issue.id: issue for issue in shipped_issues()}


def placecheck(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("name", ISSUES)
def test_its_link_can_be_followed_without_a_checkout(name):
    issue = ISSUES[name]
    command = (
        ["placecheck", "issues", name] if issue.link.startswith("https://github.com/") else shlex.split(issue.link)
    )
    result = placecheck(*command[1:])
    printed = " ".join(result.stdout.split())
    assert (command[0], result.exit_code) == ("placecheck", 0)
    assert issue.title in printed
    assert " ".join(issue.explanation.split()) in printed
    assert issue.explanation or issue.link in printed
    assert not re.search(r"\.md\b", printed)


def test_the_list_has_a_line_for_each():
    assert [line.split()[0] for line in placecheck("issues").stdout.splitlines()] == list(ISSUES)


def test_a_mistyped_id_gets_the_nearest():
    result = placecheck("issues", "kueue-several-leader")
    assert (result.exit_code, "did you mean 'kueue-several-leaders'" in result.stderr) == (2, True)


def test_a_users_own_entry_is_explained_as_text(tmp_path):
    entry = {"id": "mine", "title": "A \x1b[2Jtitle", "link": "x", "breaks": "capacity", "scenario": "ours-*"}
    (tmp_path / "issues.yaml").write_text(yaml.safe_dump({"version": 1, "issues": [entry]}))
    printed = placecheck("issues", "mine", "--known-issues", tmp_path / "issues.yaml").stdout
    assert "Scenarios: ours-*\nExcuses capacity, whatever was observed\n" in printed
    assert "\x1b" not in printed


def test_the_manual_explains_every_word_or_names_an_entry_that_does():
    vocabularies = [vocabulary_of(system_named(system)) for system in system_names()]
    meanings = {name: test.__doc__ for each in vocabularies for name, test in (each.traits | each.symptoms).items()}
    listed = (DOCS / "reference/known-issues.md").read_text().partition("\n## Symptoms\n")[2].splitlines()
    explained = []
    for first, *rest in (
        map(str.strip, line.strip("|").split("|")) for line in listed if line.startswith("| ") and "`" in line
    ):
        names = re.findall(r"`([\w-]+)`", " ".join(rest) if first in ISSUES else first)
        text = rest[0] if first.startswith("`") else " ".join(placecheck("issues", first).stdout.split())
        explained += [name for name in names if meanings[name][1:] in text]
    assert sorted(explained) == sorted(meanings)


def test_the_manuals_examples_can_be_read(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (DOCS / "reference/known-issues.md").read_text(), re.DOTALL)
    files = []
    for text in examples:
        (tmp_path / "issues.yaml").write_text(text)
        files.append(read_issue_file(tmp_path / "issues.yaml", ISSUES))
    assert any(file.retired for file in files)
    assert any(file.issues for file in files)


@pytest.mark.parametrize("name", [name for name, issue in ISSUES.items() if issue.explanation])
def test_the_manual_leads_to_every_explanation(name):
    assert f"`placecheck issues {name}`" in (DOCS / f"systems/{ISSUES[name].system}/faults.md").read_text()
