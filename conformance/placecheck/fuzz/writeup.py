"""A failure as files for people: a scenario, plain manifests, and a summary for a bug report."""

import re
import shutil
from collections.abc import Iterator
from functools import partial

from placecheck.authoring.manifests import manifests_text
from placecheck.files import Output, write_together
from placecheck.formats import FINDING_MANIFESTS, FINDING_SUMMARY, GENERATED
from placecheck.fuzz.store import Failure, Status, Store
from placecheck.fuzz.symptoms import new_faults
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj
from placecheck.kube.redaction import redacted
from placecheck.kube.writing import yaml_document, yaml_line
from placecheck.report.markdown import code_span, fence_for
from placecheck.report.scheduler_side import describe_side, sides_as_json
from placecheck.report.text import describe_finding, headline, one_line, printable
from placecheck.runner.result import Result
from placecheck.scenario.plan import FORMAT_VERSION
from placecheck_scenarios import SUFFIX

PRIVATELY = (
    "Whoever may submit a job can cause this crash, which makes it a security matter. Report it privately, as the "
    "project's SECURITY.md says, and keep these files out of public issues and repositories."
)
_HOW_TO_APPLY = "# Apply the steps in order, and let the cluster settle after each. The nodes are fake.\n"


def scenario_text(data: Obj) -> str:
    return yaml_document({"version": FORMAT_VERSION, **data})


def _status(failure: Failure) -> str:
    return f"- Status: {failure.status}; it failed in {failure.repeats[0]} of {failure.repeats[1]} runs"


def _fenced(text: str, language: str = "") -> str:
    return f"{fence_for(text, 3)}{language}\n{text.rstrip()}\n{fence_for(text, 3)}\n"


def _events(result: Result) -> Iterator[str]:
    for finding in new_faults(result):
        yield one_line(f"Step {finding.step}, {result.plan.steps[finding.step].title}:")
        yield from map(one_line, describe_finding(finding, {}))
    if result.breakdown:
        yield redacted(str(result.problem))
    for side in sides_as_json(result):
        yield from ("", *describe_side(side))


def _summary(failure: Failure, result: Result, scenario: str) -> Iterator[str]:
    """What comes from the build or its configuration stands as code, where it cannot be markup."""
    code = partial(code_span, limit=2000)
    faults, build = new_faults(result), result.build
    yield f"# {code(headline(faults[0])) if faults else f'A {result.breakdown} of {result.plan.system}'}\n"
    if result.breakdown == "crash":
        yield f"**{PRIVATELY}**\n"
    gates = ", ".join(spell_gates(build.settings.gates if build else {}))
    traits = ", ".join(sorted(failure.symptom.traits))
    yield f"- Build: {code(failure.build)}"
    yield f"- Feature gates: {code(gates) if gates else 'the defaults'}"
    if build and build.settings.config:
        yield f"- Configuration: {code(yaml_line(build.settings.config))}"
    yield _status(failure)
    yield f"- Shape of the input: {code(traits) if traits else 'nothing special'}"
    yield f"- Found at: {code(failure.origin)}\n\n## What happened\n"
    yield _fenced("\n".join(_events(result)))
    yield f"## How to reproduce it\n\n{_fenced(scenario, 'yaml')}"
    yield f"Give `{failure.id}{SUFFIX}` to `placecheck run`, with the options of your build."
    yield "`manifests.yaml` has the same objects for use without placecheck."


def write_up(store: Store, failure: Failure, result: Result) -> None:
    """`result` is of a run of the failure's scenario, as far as that is shrunk."""
    folder = store.folder(failure)
    faults = new_faults(result)
    name = f"{failure.symptom.check}: {faults[0].message}" if faults else f"A {result.breakdown}"
    scenario = scenario_text(failure.progress.scenario | {"name": name})
    summary = printable("\n".join([*_summary(failure, result, scenario), ""]))
    manifests = _HOW_TO_APPLY + manifests_text(result.plan, range(len(result.plan.steps)))
    write_together(
        {
            Output(folder / f"{failure.id}{SUFFIX}", GENERATED): scenario.encode(),
            Output(folder / "manifests.yaml", FINDING_MANIFESTS): manifests.encode(),
            Output(folder / "README.md", FINDING_SUMMARY): summary.encode(),
        }
    )


def move(store: Store, failure: Failure, status: Status) -> None:
    """Give the failure a status that may belong in another folder."""
    old = store.folder(failure)
    failure.status = status
    if (summary := old / "README.md").is_file():
        text = re.sub(rb"(?m)^- Status: .*$", _status(failure).encode(), summary.read_bytes(), count=1)
        Output(summary, FINDING_SUMMARY).write(text)
    if old.is_dir() and (new := store.folder(failure)) != old:
        shutil.copytree(old, new, dirs_exist_ok=True)
        store.save(failure)
        shutil.rmtree(old)
    store.save(failure)
