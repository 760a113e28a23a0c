"""A stand-in for a development build: the reference, answering a scenario that differs from the one being judged."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import pytest
import yaml

from placecheck.cli import main
from placecheck.model.protocols import Target
from placecheck.runner import runner
from placecheck.scenario.plan import make_plan
from placecheck.targets.builds import settings_for
from placecheck.targets.reference import ReferenceTarget


class Session:
    def __init__(self, simulation, steps, build, fault):
        self.build, self._simulation, self._steps, self._fault = build, simulation, list(steps), fault

    def apply(self, step):
        if self._fault and len(self._steps) == 1 + getattr(self._fault, "steps_early", 0):
            raise self._fault
        return replace(self._simulation.apply(self._steps.pop(0)), doubts=())


class Build(Target):
    """Its runs take the `behaviours` in turn. Each is edits to the scenario's text, or an error for the last step.

    An error that has `steps_early` comes so many steps before the last.
    """

    def __init__(self):
        self.behaves({})
        self.version, self.gates, self.lacks, self.runs = "v0.0.0-main", {}, set(), 0

    def behaves(self, *behaviours):
        self._behaviours = cycle(behaviours)

    def target(self, options):
        self._options, self._reference = options, ReferenceTarget(options)
        return self

    @contextmanager
    def open(self, system, plan):
        self.runs += 1
        behaviour, text = next(self._behaviours), Path(f"{plan.id}.scenario.yaml").read_text()
        fault = behaviour if isinstance(behaviour, BaseException) else None
        for old, new in {} if fault else behaviour.items():
            text = text.replace(old, new)
        own = make_plan(yaml.safe_load(text), plan.id, Path())
        with self._reference.open(system, own) as simulation:
            features = simulation.build.features - self.lacks
            settings = settings_for(plan, self._options)
            build = replace(
                simulation.build, version=self.version, settings=settings, features=features, detected_gates=self.gates
            )
            yield Session(simulation, own.steps, build, fault)

    def evidence(self):
        return {"objects.json": "{}"}


@pytest.fixture
def run(pytester, capsys, monkeypatch):
    """`placecheck run` in an empty folder, and in this process."""
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["run", "-p", "no:cacheprovider", *arguments])
        out, err = capsys.readouterr()
        return pytest.RunResult(stop.value.code, out.splitlines(), err.splitlines(), 0)

    return run


@pytest.fixture
def build(monkeypatch):
    """What `--target local` then runs on."""
    made = Build()
    monkeypatch.setattr(runner, "new_target", made.target)
    return made


@pytest.fixture
def write(pytester):
    def write(name, *steps, head="cluster: {levels: {rack: 4, host: 2}, node: {cpu: 2}}"):
        path = pytester.path / f"{name}.scenario.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"name: {name}\n{head}\nsteps:\n" + "".join(f"  - {step}\n" for step in steps))
        return path

    return write
