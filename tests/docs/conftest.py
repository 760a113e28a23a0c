"""The pages of the manual, and a stand-in for the reader's shell.

After its language, a fence may say `title="FILE"` to be saved under that name, `fails` or `invalid` for a scenario that
is meant to, `unreadable` for such a manifest, and `exit=N` for commands. In shown output `...` stands for anything.
Files that a page only speaks of are in `inputs/<page>`, where `kubectl.out` is what kubectl prints.
"""

import glob
import gzip
import io
import re
import shlex
import shutil
import sys
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from placecheck.authoring.files import shipped_files
from placecheck.cli import main
from placecheck.model import registry

ROOT = Path(__file__).parents[2]
INPUTS = Path(__file__).with_name("inputs")
collect_ignore = [INPUTS.name]
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "reports/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# What kubectl prints on these pages.
DUMPS = dict.fromkeys(("assignments", "audit"), ROOT / "tests/judge/dumps/15277-slice-remainder.v0.19.2.yaml.gz")
# Folders of the checkout that a page's commands name.
FOLDERS = {"README.md": ["tests/known_issues/v0.15.2"]}
# It stands in for the shipped suite.
SAMPLE = "mpijob-in-one-block"


@dataclass
class Block:
    language: str
    marks: dict
    text: str
    line: int


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.relative_to(ROOT).as_posix()
        self.tokens = MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))
        self.blocks = []
        for token in (each for each in self.tokens if each.type == "fence"):
            language, *marks = shlex.split(token.info) or [""]
            marks = dict(mark.partition("=")[::2] for mark in marks)
            self.blocks.append(Block(language, marks, token.content, token.map[0] + 1))


page_at = cache(Page)


def pytest_generate_tests(metafunc):
    if "page" in metafunc.fixturenames:
        pages = [page_at(path) for path in PAGES]
        if "shell" in metafunc.fixturenames:
            pages = [page for page in pages if page.blocks]
        metafunc.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(name="page_at")
def page_at_fixture():
    return page_at


@pytest.fixture
def toy(pytester, monkeypatch):
    """The example system, as an installer would leave it."""
    source, site = ROOT / "docs/examples/toy", pytester.mkdir(".site")
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    shutil.copytree(source / "placecheck_toy", site / "placecheck_toy")
    (info := site / "placecheck_toy-1.0.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    for group, entries in project["entry-points"].items():
        lines = [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(site)
    for cached in (registry._entries, registry.system_named):
        cached.cache_clear()
    yield site / "placecheck_toy"
    sys.modules.pop("placecheck_toy", None)
    for cached in (registry._entries, registry.system_named):
        cached.cache_clear()


class Shell:
    """Runs placecheck in this process. It starts no other program, and never reaches a cluster."""

    def __init__(self, pytester, capsys, monkeypatch, config):
        self._capsys, self._monkeypatch, self._config = capsys, monkeypatch, config
        # The options of a real build. With them, a recording on the local target is run too.
        self.build = None

    def bring_inputs(self, page):
        if (INPUTS / page.path.stem).is_dir():
            shutil.copytree(INPUTS / page.path.stem, ".", dirs_exist_ok=True)
        for folder in FOLDERS.get(page.name, ()):
            shutil.copytree(ROOT / folder, folder)
        if page.path.stem in DUMPS:
            Path("kubectl.out").write_bytes(gzip.decompress(DUMPS[page.path.stem].read_bytes()))

    def placecheck(self, *words, given=""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(words), prog_name="placecheck")
        out, err = self._capsys.readouterr()
        return stop.value.code, out, err

    def line(self, text):
        """The exit code and the output, or None if the line needs what is not here. Its options are parsed anyway."""
        lexer = shlex.shlex(re.sub(r"\$\(.*?\)", "PATH", text), posix=True, punctuation_chars="|&;>")
        lexer.whitespace_split = True
        words, result, piped = [*lexer, ";"], None, ""
        while words:
            end = next(index for index, word in enumerate(words) if word in ("|", "&&", ";", ">"))
            result = self._command(words[:end], piped) if end else result
            piped = "" if words[end] != "|" else result and result[1]
            if words[end] == ">":
                end += 1
                if result:
                    Path(words[end]).write_text(result[1], encoding="utf-8")
                    result = result[0], "", result[2]
                words = [";", *words[end + 2 :]] if words[end + 1] != ";" else words[end + 2 :]
            else:
                words = words[end + 1 :]
        return result

    def _command(self, words, piped):
        words = words[2:] if words[:2] == ["python", "-m"] else words
        if words[0] == "placecheck":
            return self._own([each for word in words[1:] for each in sorted(glob.glob(word)) or [word]], piped)  # noqa: PTH207
        if words[0] == "pytest":
            self._parse_for_pytest(words[1:])
        elif words[0] == "python" and words[1].endswith(".py"):
            script = (ROOT / words[1]).read_text(encoding="utf-8")
            assert [
                word for word in words if word.startswith("--") and word not in script and "flags" not in script
            ] == []
        file = Path(words[1] if words[0] == "cat" else "kubectl.out")
        return (0, file.read_text(encoding="utf-8"), "") if words[0] in ("cat", "kubectl") and file.exists() else None

    def _parse_for_pytest(self, words):
        known, unknown = self._config._parser.parse_known_and_unknown_args(words)
        assert unknown == []
        return known

    def _own(self, words, piped):
        command, rest = main, [word for word in words if word != "..."]
        while isinstance(command, click.Group) and not rest[0].startswith("-"):
            command, rest = command.commands[rest[0]], rest[1:]
        try:
            given = command.make_context(command.name, rest).params
        except click.exceptions.Exit:
            return self.placecheck(*words)
        passed_on = self._parse_for_pytest(given["arguments"]) if command.name == "run" else None
        paths = passed_on.file_or_dir if passed_on else [*given.get("files", ()), *given.get("paths", ())]
        if self.build and given.get("record") and given["target"] == "local":
            start = words.index("--target")
            return self.placecheck(*words[:start], *self.build, *words[start + len(self.build) :])
        named = [value for name, value in given.items() if value and name.endswith(("_config", "traces"))] + [
            path for path in paths if path != "-"
        ]
        is_live = any(
            value not in ("reference", "trace")
            if name.endswith("target")
            else name.endswith(("_bin", "context", "kubeconfig"))
            for name, value in given.items()
            if value
        )
        is_sketch = "..." in words or any(re.fullmatch("[A-Z]{3,}", word) for word in words)
        if (
            is_live
            or is_sketch
            or command.name in ("up", "down")
            or piped is None
            or not all(Path(each).exists() for each in named)
        ):
            return None
        if command.name == "diff" and not any(Path().rglob("*.yaml")):
            return None
        if command.name == "fuzz":
            words = [*words, "--cases=1", "-n1"]
        elif passed_on:
            # The whole suite has tests of its own, and so have workers.
            sample = next(path for name, path in shipped_files().items() if (passed_on.keyword or SAMPLE) in name)
            words = [*words, "-n0", "-pno:cacheprovider", *([] if paths else [str(sample)])]
        return self.placecheck(*words, given=piped)


@pytest.fixture
def shell(pytester, capsys, monkeypatch, pytestconfig):
    monkeypatch.setenv("COLUMNS", "200")
    return Shell(pytester, capsys, monkeypatch, pytestconfig)
