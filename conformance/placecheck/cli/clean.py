"""`placecheck clean`."""

from pathlib import Path

import click

from placecheck.errors import TargetError


@click.command()
@click.option("--context", metavar="NAME", required=True, help="The cluster's context. The current one is never used.")
@click.option("--kubeconfig", type=click.Path(path_type=Path), help="The file that has it. Default: kubectl's.")
@click.option("--dry-run", is_flag=True, help="Only name the runs that would be removed.")
def clean(context: str, kubeconfig: Path | None, dry_run: bool) -> None:
    """Remove what killed runs have left in a cluster, finalizers included.

    Runs that are still going are left alone. It takes up to 15 s to tell.
    """
    from placecheck.model.registry import all_systems
    from placecheck.targets.live.client import Client, HttpError
    from placecheck.targets.live.shared.sweep import runs_in, still_running, sweep

    client = Client(kubeconfig, context)
    schemas = list({kind: each for system in all_systems() for kind, each in system.schemas.items()}.values())
    try:
        runs = runs_in(client, schemas)
        running = still_running(client, runs)
        for run in sorted(runs):
            if run in running:
                click.echo(f"{run}: still running, and left alone")
            else:
                click.echo(f"{run}: dead" + ("" if dry_run else f"; removed {sweep(client, schemas, run)} objects"))
    except HttpError as error:
        raise TargetError(f"the cluster refuses placecheck: {error}") from None
    if not runs:
        click.echo("Nothing of placecheck's is in this cluster.")
