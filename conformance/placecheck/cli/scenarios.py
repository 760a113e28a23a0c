"""`placecheck scenarios`: the commands for whoever writes them. None needs a target."""

import json
from typing import TYPE_CHECKING

import click

from placecheck.cli.common import BAD_INPUT, echo_json, output_option
from placecheck.errors import InputError

if TYPE_CHECKING:
    from placecheck.model.steps import Plan

_system_option = click.option("--system", metavar="NAME", help="The system under test, as for `run`.")


def _under_test(system: str | None) -> list[str]:
    from placecheck.model.registry import system_named, system_names

    return [system_named(system).name] if system else system_names()


@click.group()
def scenarios() -> None:
    """Start, check and list scenarios, and print their manifests or schema."""


@scenarios.command()
@click.argument("name")
@click.option("--system", metavar="NAME", default="kueue", help="The system that it is for. Default: kueue.")
def new(name: str, system: str) -> None:
    """Write NAME.scenario.yaml, a small scenario to start from."""
    from placecheck.authoring.files import start_scenario

    click.echo(f"Wrote {start_scenario(name, system)}")


@scenarios.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@_system_option
@click.pass_context
def validate(ctx: click.Context, /, paths: tuple[str, ...], system: str | None) -> None:
    """List the mistakes of the scenarios in PATH. Default: the current directory."""
    from placecheck.authoring.files import scenario_files
    from placecheck.authoring.mistakes import mistakes_in
    from placecheck.judge.wording import plural
    from placecheck.report.text import one_line

    systems, files, count = _under_test(system), scenario_files(paths or ["."]), 0
    for path in files:
        for mistake in mistakes_in(path, systems):
            click.echo(one_line(mistake))
            count += 1
    click.echo(f"{plural(count, 'mistake') if count else 'No mistake'} in {plural(len(files), 'file')}.")
    ctx.exit(BAD_INPUT if count else 0)


@scenarios.command("list")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@_system_option
@output_option
@click.pass_context
def list_(ctx: click.Context, /, paths: tuple[str, ...], system: str | None, output: str) -> None:
    """List the scenarios in PATH. Default: the shipped suite."""
    from placecheck.authoring.files import scenario_files
    from placecheck.report.text import one_line
    from placecheck.scenario.plan import load_plans

    systems, rows, mistaken = _under_test(system), [], False
    for path in scenario_files(paths):
        try:
            rows += [_row(plan) | {"file": str(path)} for plan in load_plans(path, systems) if plan.system in systems]
        except InputError as error:
            click.echo(f"placecheck: {one_line(str(error))}", err=True)
            mistaken = True
    if output == "json":
        echo_json({"scenarios": rows})
    else:
        widths = [max((len(str(row[column])) for row in rows), default=0) for column in ("id", "system")]
        for row in rows:
            click.echo(one_line(f"{row['id']:{widths[0]}}  {row['system']:{widths[1]}}  {row['name']}"))
    ctx.exit(BAD_INPUT if mistaken else 0)


def _row(plan: "Plan") -> dict[str, object]:
    return {"id": plan.id, "system": plan.system, "name": plan.name, "needs": sorted(plan.needs), "covers": plan.covers}


@scenarios.command()
@click.argument("scenario")
@click.option("--step", "steps", metavar="N", type=click.IntRange(0), multiple=True, help="Only this step. 0 sets up.")
@_system_option
def manifests(scenario: str, steps: tuple[int, ...], system: str | None) -> None:
    """Print the objects that a scenario creates, for kubectl apply.

    SCENARIO is a file, or the id of a shipped one.
    """
    from placecheck.authoring.files import one_scenario
    from placecheck.authoring.manifests import manifests_text
    from placecheck.scenario.plan import load_plans

    path, implied = one_scenario(scenario)
    systems = _under_test(system or implied)
    plans = load_plans(path, systems)
    plan = next((each for each in plans if each.system in systems), None)
    if plan is None:
        raise InputError(f"{scenario} is for {' and '.join(each.system for each in plans)}, and not for {systems[0]}")
    if steps and max(steps) >= len(plan.steps):
        raise InputError(f"--step: {scenario} has the steps 0 to {len(plan.steps) - 1}")
    # Bytes, because kubectl wants UTF-8 whatever the locale is.
    click.echo(manifests_text(plan, sorted(set(steps)) or range(len(plan.steps))).encode(), nl=False)


@scenarios.command()
def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from placecheck.authoring.schema import scenario_schema

    click.echo(json.dumps(scenario_schema(), indent=2))
