"""The command line. Each command imports what it needs only when it runs, so that --help is quick."""

from importlib.metadata import entry_points

import click

from placecheck.cli.audit import audit
from placecheck.cli.capture import capture
from placecheck.cli.clean import clean
from placecheck.cli.common import Commands
from placecheck.cli.completion import offer_values
from placecheck.cli.diff import diff
from placecheck.cli.fuzz import fuzz
from placecheck.cli.issues import issues
from placecheck.cli.kept import down, up
from placecheck.cli.place import place
from placecheck.cli.report import report
from placecheck.cli.run import run
from placecheck.cli.scenarios import scenarios


@click.group(
    cls=Commands,
    commands=[run, up, down, scenarios, report, issues, place, fuzz, diff, audit, capture, clean],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="placecheck", prog_name="placecheck")
def main() -> None:
    """Conformance tests for gang and topology-aware placement on Kubernetes.

    Exit codes: 0 fine, 1 something was judged wrong, 2 bad input or nothing to judge, 3 the target could not run.
    """


for entry in entry_points(group="placecheck.commands"):
    main.add_command(entry.load(), entry.name)
offer_values(main)
