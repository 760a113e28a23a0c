"""`placecheck issues`."""

from typing import Any

import click

from placecheck.cli.common import flags
from placecheck.errors import InputError, unknown


@click.command()
@click.argument("issue_id", metavar="[ID]", required=False)
@flags("known-issues", "no-shipped-issues")
def issues(issue_id: str | None, **words: Any) -> None:
    """List the known issues, or explain one and say what it excuses."""
    from placecheck.report.issues import describe_issue, list_issues
    from placecheck.report.text import one_line
    from placecheck.runner.excusing import known_issues
    from placecheck.runner.options import options_from

    known = known_issues(options_from(words))
    if issue_id is None:
        lines = list_issues(known)
    elif issue := next((each for each in known if each.id == issue_id), None):
        lines = describe_issue(issue)
    else:
        problem = unknown("known issue", issue_id, [each.id for each in known])
        raise InputError(f"{problem} (one of your own needs --known-issues FILE)")
    for line in lines:
        click.echo(one_line(line))
