"""`placecheck place`."""

import sys
from typing import Any

import click

from placecheck.cli.common import echo_json, files_argument, flags, output_option, warn


@click.command()
@files_argument
@output_option
@flags("system", "kueue-config", "koordinator-config", "autoscaler-config", "feature-gates", "with-feature")
def place(files: tuple[str, ...], output: str, **words: Any) -> None:
    """Predict where the jobs in plain manifests go, and say why.

    FILE is YAML or JSON, a directory of such files, or - for standard input. Everything that is not a job exists
    first. Then the jobs are submitted one at a time, in input order.
    """
    from rich.console import Console

    from placecheck.model.registry import system_named
    from placecheck.report.placements import gang_as_json, gang_as_tree
    from placecheck.report.text import printable
    from placecheck.runner import place as prediction
    from placecheck.runner.options import one_system, options_from

    words = one_system(words)
    observation, gangs = prediction.place(system_named(words["system"]), files, options_from(words), warn)
    if not observation.nodes:
        click.echo("placecheck: the input holds no Node; add the output of `kubectl get nodes -o yaml`", err=True)
    if output == "json":
        echo_json({"jobs": [gang_as_json(gang) for gang in gangs], "doubts": observation.doubts})
        return
    # In a file or a pipe, a line is not wrapped.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    for gang in gangs:
        console.print(gang_as_tree(observation, gang))
    for doubt in observation.doubts:
        click.echo(printable(f"A real run may differ: {doubt}."))
