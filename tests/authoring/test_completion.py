"""Completion, as the shells ask for it and in the shells themselves."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from placecheck.cli import main

FILES, FOLDERS = ["<file>"], ["<dir>"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sc", ["scenarios"]),
        ("run --target ", ["cluster", "kind", "local", "reference", "trace"]),
        ("run --target=l", ["local"]),
        ("diff --old-target t", ["trace"]),
        ("place --system ku", ["kueue", "kueue+autoscaler"]),
        ("scenarios new a --system a", ["autoscaler"]),
        ("run --without-feature la", ["layers"]),
        ("run -k x --kueue-bin b", FILES),
        ("run --traces ", FOLDERS),
        ("run mi", FILES),
        ("audit ", FILES),
        ("scenarios validate a b", FILES),
        ("scenarios manifests job-on-one-h", ["job-on-one-host"]),
        ("scenarios manifests job-", FILES),
        ("run --context ", []),
    ],
)
def test_what_is_offered(pytester, line, offered):
    Path("job-of-mine.yaml").touch()
    *words, start = line.split(" ")
    items = ShellComplete(main, {}, "placecheck", "").get_completions(words, start)
    assert [each.value if each.type == "plain" else f"<{each.type}>" for each in items] == offered


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        (
            "bash",
            'eval "$(_PLACECHECK_COMPLETE=bash_source placecheck)"; COMP_WORDS=(placecheck run --system koo);'
            ' COMP_CWORD=3; _placecheck_completion placecheck; echo "${COMPREPLY[@]}"',
        ),
        ("fish", "_PLACECHECK_COMPLETE=fish_source placecheck | source; complete -C 'placecheck run --system koo'"),
    ],
    ids=["bash", "fish"],
)
def test_in_a_real_shell(tmp_path, shell, script):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    env = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]), "HOME": str(tmp_path)}
    done = subprocess.run([shell, "-c", script], env=env, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["koordinator"]
