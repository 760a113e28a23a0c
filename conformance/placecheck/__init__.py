"""Conformance tests for gang and topology-aware placement on Kubernetes.

The names here are the public Python interface. They load on first use, which keeps the command line quick.

The command line has imported this before pytest starts, and it holds no assertions: PYTEST_DONT_REWRITE
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from placecheck.errors import InputError

if TYPE_CHECKING:
    from placecheck.scenario.builders import (
        Scenario,
        backlog,
        cluster,
        job,
        jobset,
        lws,
        mpijob,
        pod,
        podgroup,
        pytorchjob,
        request,
        trainjob,
        workload,
    )

__all__ = [
    "InputError",
    "Scenario",
    "backlog",
    "cluster",
    "job",
    "jobset",
    "lws",
    "mpijob",
    "pod",
    "podgroup",
    "pytorchjob",
    "request",
    "trainjob",
    "workload",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module("placecheck.scenario.builders"), name)
    raise AttributeError(f"module 'placecheck' has no attribute {name!r}")
