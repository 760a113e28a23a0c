"""The command line. Each command imports what it needs only when it runs, so that --help is quick."""

import click

from placecheck.cli.audit import audit
from placecheck.cli.capture import capture
from placecheck.cli.clean import clean
from placecheck.cli.common import Commands
from placecheck.cli.completion import offer_values
from placecheck.cli.decode import decode
from placecheck.cli.diff import diff
from placecheck.cli.fuzz import fuzz
from placecheck.cli.issues import issues
from placecheck.cli.place import place
from placecheck.cli.report import report
from placecheck.cli.run import run
from placecheck.cli.scenarios import scenarios


@click.group(
    cls=Commands,
    commands=[run, scenarios, report, issues, place, fuzz, diff, audit, capture, decode, clean],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="placecheck", prog_name="placecheck")
def main() -> None:
    """Conformance tests for gang and topology-aware placement on Kubernetes.

    Exit codes: 0 fine, 1 something was judged wrong, 2 bad input or nothing to judge, 3 the target could not run.
    """


offer_values(main)
