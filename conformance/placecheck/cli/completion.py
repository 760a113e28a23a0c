"""The values that a shell offers. click completes commands and options by itself."""

from collections.abc import Callable, Iterable
from importlib.metadata import entry_points

import click
from click.shell_completion import CompletionItem

Offer = Callable[[str], list[CompletionItem]]


def _words(choices: Callable[[], Iterable[str]]) -> Offer:
    return lambda start: [CompletionItem(word) for word in sorted(set(choices())) if word.startswith(start)]


def _features() -> Iterable[str]:
    from placecheck.model.registry import all_systems

    return (feature for system in all_systems() for feature in system.all_features)


def _files(start: str) -> list[CompletionItem]:
    return [CompletionItem(start, type="file")]


def _scenarios(start: str) -> list[CompletionItem]:
    """A shell takes either words or files, so a shipped id is offered only where no file starts alike."""
    from glob import escape, iglob

    from placecheck.judge.known_issues import shipped_files

    is_a_path = any(iglob(f"{escape(start)}*"))  # noqa: PTH207 - Path.glob takes no absolute pattern.
    return _files(start) if is_a_path else _words(shipped_files)(start) or _files(start)


_BY_NAME = {
    "target": _words(lambda: entry_points(group="placecheck.targets").names),
    "system": _words(lambda: entry_points(group="placecheck.systems").names),
    "with_feature": _words(_features),
    "without_feature": _words(_features),
    "scenario": _scenarios,
}


def _offer_for(parameter: click.Parameter) -> Offer | None:
    name, value = (parameter.name or "").removeprefix("old_").removeprefix("new_"), parameter.metavar or ""
    if name in _BY_NAME:
        return _BY_NAME[name]
    if value == "DIR":
        return lambda start: [CompletionItem(start, type="dir")]
    return _files if value.lstrip("[").startswith(("FILE", "PATH")) else None


class _Completed(click.types.StringParamType):
    def __init__(self, offer: Offer) -> None:
        self._offer = offer

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        return self._offer(incomplete)


def offer_values(command: click.Command) -> None:
    """For each option and argument that is plain text, by its name or by what stands for its value in the help."""
    for parameter in command.params:
        if parameter.type in (click.STRING, click.UNPROCESSED) and (offer := _offer_for(parameter)):
            parameter.type = _Completed(offer)
    for inner in getattr(command, "commands", {}).values():
        offer_values(inner)
