"""`placecheck report`."""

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
    from placecheck.files import write_atomically
    from placecheck.report.comparison import Comparison
    from placecheck.report.markdown import as_markdown
    from placecheck.report.merging import missing_shards, runs_of
    from placecheck.report.page import as_page
    from placecheck.report.reading import read_report
    from placecheck.report.results import report_text

    runs = runs_of([(name, read_report(name)) for name in files])
    chosen = {form: Path(name) for form, name in outputs.items() if name is not None}
    _refuse_overwriting(files, chosen)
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
    for form, path in chosen.items():
        write_atomically(path, forms[form]().encode())
    if not chosen:
        # Bytes, because GitHub wants UTF-8 whatever the locale is.
        click.echo(as_markdown(comparison).encode(), nl=False)


def _refuse_overwriting(files: tuple[str, ...], chosen: dict[str, Path]) -> None:
    taken = {Path(name).resolve(): "a report to read" for name in files}
    for form, path in chosen.items():
        if path.is_dir():
            raise InputError(f"--{form} takes a file, and {path} is a directory")
        if path.resolve() in taken:
            raise InputError(f"--{form} would overwrite {path}, which is {taken[path.resolve()]}")
        taken[path.resolve()] = f"the file of --{form}"
