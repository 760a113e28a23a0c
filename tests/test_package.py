"""What importing the package costs, and whether its modules stand alone."""

import subprocess
import sys

# Without a cycle, a module that imports after others also imports alone. Its own packages always come before it.
IMPORT_ALL = """
import builtins, importlib, itertools, pkgutil, sys

roots, real_import = ("placecheck", "pytest_placecheck", "placecheck_scenarios"), builtins.__import__

def checked_import(name, globals=None, locals=None, fromlist=(), level=0):
    importer = (globals or {}).get("__name__", "")
    if name.partition(".")[0] in roots and globals is locals:
        packages = itertools.accumulate(name.split("."), "{}.{}".format)
        for needed in (*packages, *(f"{name}.{each}" for each in fromlist or ())):
            is_half_done = needed in sys.modules and getattr(sys.modules[needed].__spec__, "_initializing", False)
            assert not is_half_done or f"{importer}.".startswith(f"{needed}."), f"a cycle: {importer}, {needed}"
    return real_import(name, globals, locals, fromlist, level)

builtins.__import__ = checked_import
for root in roots:
    for each in pkgutil.walk_packages(importlib.import_module(root).__path__, f"{root}."):
        print(importlib.import_module(each.name).__name__)
"""


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_every_module_imports_without_a_cycle_or_a_warning():
    assert {"placecheck.cli.run", "pytest_placecheck.plugin"} <= set(python("-W", "error", "-c", IMPORT_ALL))


def test_the_command_line_imports_nothing_that_pytest_would_warn_of():
    """Of an ordinary install, unlike an editable one, pytest wants to rewrite every package."""
    script = """
import sys, pytest
from placecheck.cli import main

def look(*arguments, **keywords):
    print(*(name for name, module in sys.modules.items() if "PYTEST_DONT_REWRITE" not in (module.__doc__ or "")))
    return 0

pytest.main = look
main(["run"])
"""
    assert {"placecheck", "pytest_placecheck", "placecheck_scenarios"} & set(python("-c", script)) == set()


def test_the_command_line_starts_without_the_heavy_libraries():
    loaded = python("-c", "import sys, placecheck.cli; print(*sys.modules)")
    assert {"jinja2", "pytest", "pydantic", "kubernetes", "rich"} & set(loaded) == set()


def test_the_command_line_starts_without_loading_a_system():
    loaded = python("-c", "import sys, placecheck.cli; print(*sys.modules)")
    of_systems = {name for name in loaded if name.startswith(("placecheck.systems.", "placecheck.chain"))}
    assert of_systems == {"placecheck.systems.kueue", "placecheck.systems.kueue.decode"}


def test_a_system_loads_its_capture_and_strategies_only_when_they_are_used():
    script = "import sys, placecheck.chain.system, placecheck.systems.koordinator.system; print(*sys.modules)"
    loaded = python("-c", script)
    assert {"hypothesis", "placecheck.capture", "placecheck.strategies"} & set(loaded) == set()


def test_a_project_without_scenarios_does_not_load_placecheck(pytester):
    pytester.makepyfile("""
        import sys

        def test_it():
            assert "pytest_placecheck.plugin" in sys.modules
            assert "placecheck" not in sys.modules
    """)
    pytester.makefile(".yaml", other="a: 1")
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
