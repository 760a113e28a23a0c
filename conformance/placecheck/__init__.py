"""Conformance tests for gang and topology-aware placement on Kubernetes.

The names here are the public Python interface. They load on first use, which keeps the command line quick.

The command line has imported this before pytest starts, and it holds no assertions: PYTEST_DONT_REWRITE
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from placecheck.errors import InputError as InputError

if TYPE_CHECKING:
    from placecheck.scenario.builders import Scenario as Scenario
    from placecheck.scenario.builders import cluster as cluster


def __getattr__(name: str) -> Any:
    """Besides the names above, each kind of job has a builder that is named after its keyword, such as `job`."""
    # `from placecheck import jobs` asks here first, before it imports that module.
    if name == "__all__" or (name[:1].isalpha() and name.isidentifier() and not find_spec(f"{__name__}.{name}")):
        builders = import_module("placecheck.scenario.builders")
        if name == "__all__":
            return ["InputError", "Scenario", "cluster", *builders.keywords()]
        if found := getattr(builders, name) if name in ("Scenario", "cluster") else builders.builder(name):
            return found
    raise AttributeError(f"module 'placecheck' has no attribute {name!r}")
