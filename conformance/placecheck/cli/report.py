"""`placecheck report`."""

import os.path
from pathlib import Path

import click

from placecheck.cli.common import files_argument
from placecheck.errors import InputError


@click.command()
@files_argument
@click.option("--markdown", metavar="FILE", help="Write a comment for a pull request.")
@click.option("--html", metavar="FILE", help="Write one page that draws every step, and needs no network.")
@click.option("--json", metavar="FILE", help="Write the merged report of one run's shards.")
def report(files: tuple[str, ...], **outputs: str | None) -> None:
    """Merge and show the reports that `run --report` wrote.

    Shards are merged, and other reports stand side by side. Without an option, the Markdown is printed.
    """
    from placecheck.files import Output, write_together
    from placecheck.formats import MARKDOWN, PAGE, REPORT
    from placecheck.report.comparison import Comparison
    from placecheck.report.markdown import as_markdown
    from placecheck.report.merging import missing_shards, runs_of
    from placecheck.report.page import as_page
    from placecheck.report.reading import read_report
    from placecheck.report.results import report_text

    chosen = {form: Path(name) for form, name in outputs.items() if name is not None}
    _refuse_overwriting(files, chosen)
    formats = {"markdown": MARKDOWN, "html": PAGE, "json": REPORT}
    targets = {form: Output(path, formats[form]) for form, path in chosen.items()}
    # Nothing is discarded unless every output is in order.
    for output in targets.values():
        output.check()
    for output in targets.values():
        output.discard()
    runs = runs_of([(name, read_report(name)) for name in files])
    if "json" in chosen and len(runs) > 1:
        raise InputError(f"--json merges the shards of one run, and these files hold {len(runs)} runs")
    for missing in filter(None, map(missing_shards, runs)):
        click.echo(f"placecheck: these shards are missing: {', '.join(missing)}", err=True)
    comparison = Comparison(runs)
    forms = {
        "markdown": lambda: as_markdown(comparison),
        "html": lambda: as_page(comparison),
        "json": lambda: report_text(runs[0]),
    }
    write_together({output: forms[form]().encode() for form, output in targets.items()})
    if not chosen:
        # Bytes, because GitHub wants UTF-8 whatever the locale is.
        click.echo(as_markdown(comparison).encode(), nl=False)


def _refuse_overwriting(files: tuple[str, ...], chosen: dict[str, Path]) -> None:
    """An input is of the format of --json, so its format does not protect it."""
    taken = {os.path.realpath(name): "a report to read" for name in files}
    for form, path in chosen.items():
        if (real := os.path.realpath(path)) in taken:
            raise InputError(f"--{form} would overwrite {path}, which is {taken[real]}")
        taken[real] = f"the file of --{form}"
