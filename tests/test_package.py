"""What importing the package costs, and whether its modules stand alone."""

import subprocess
import sys

# Libraries stay loaded from one module to the next. The package's own modules do not.
EACH_ALONE = """
import importlib, pkgutil, sys

roots = ("placecheck", "pytest_placecheck", "placecheck_scenarios")
names = [each.name for root in roots for each in pkgutil.walk_packages(__import__(root).__path__, f"{root}.")]
for name in names:
    for loaded in [each for each in sys.modules if each.partition(".")[0] in roots]:
        del sys.modules[loaded]
    importlib.import_module(name)
    print(name)
"""


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_every_module_imports_alone_without_warnings():
    assert {"placecheck.cli.run", "pytest_placecheck.plugin"} <= set(python("-W", "error", "-c", EACH_ALONE))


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
