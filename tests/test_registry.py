"""A system is checked when it is loaded, and one that lacks a part says so where the part is needed."""

import dataclasses
import sys
from importlib.metadata import EntryPoint

import pytest

from placecheck.errors import InputError
from placecheck.model import registry
from placecheck.model.options import Options
from placecheck.model.protocols import System

REQUIRED = ("name", "releases", "schemas", "dialect", "submissions", "pod_sets", "observer", "reference")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("class MINE: pass", "amiss:MINE: it is not an instance of System"),
        ("OTHER = 1", "from amiss:MINE: .* has no attribute 'MINE'"),
        ("import not_installed", "No module named"),
        ("MINE = System(name='mine')", "from amiss:MINE: .* missing 7 required .*'releases'"),
        (f"MINE = System(**dict.fromkeys({REQUIRED}, 'other'))", "amiss:MINE: it is named 'other'"),
        (f"MINE = System(**dict.fromkeys({REQUIRED}, ()) | {{'name': 'mine'}})", "it lists no release"),
        (f"MINE = System(**dict.fromkeys({REQUIRED}, 'mine'), capture='typo:Cast')", "typo:Cast, which is in no"),
    ],
)
def test_a_system_that_is_amiss_is_refused_on_loading(tmp_path, monkeypatch, source, said):
    (tmp_path / "amiss.py").write_text(f"from placecheck.model.protocols import System\n{source}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_entries", lambda what: {"mine": EntryPoint("mine", "amiss:MINE", what)})
    with pytest.raises(InputError, match=f"the system mine cannot be loaded.*{said}"):
        registry.system_named("mine")
    sys.modules.pop("amiss", None)


@pytest.fixture
def bare():
    return System(**{name: getattr(registry.system_named("kueue"), name) for name in REQUIRED})


@pytest.mark.parametrize(
    ("use", "part"),
    [
        (lambda system: system.installer(Options()), "live"),
        (lambda system: system.settler, "live"),
        (lambda system: system.packaging, "cluster"),
        (lambda system: system.isolation, "cluster"),
    ],
)
def test_using_an_absent_part_names_the_system_and_the_part(bare, use, part):
    with pytest.raises(InputError, match=f"^mine .*: its System has no `{part}`$"):
        use(dataclasses.replace(bare, name="mine"))


def test_a_system_that_reads_no_configuration_refuses_one(bare, tmp_path):
    assert bare.read_settings(None, {"A": True}).gates == {"A": True}
    with pytest.raises(InputError, match="has no effect"):
        bare.read_settings(tmp_path / "config.yaml", {})
