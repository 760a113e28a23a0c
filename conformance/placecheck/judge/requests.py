"""The expectations about ProvisioningRequests: one's conditions, and what came of a backlog."""

from collections.abc import Mapping, Sequence

from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj, condition
from placecheck.model.observation import Gang, State

ABOUT_BACKLOG = ("winners", "loops")


def unmet_conditions(obj: Obj, wanted: Mapping[str, str | bool | None]) -> tuple[str, str] | None:
    """What was wanted and what was observed, if they differ."""
    found = {name: condition(obj, name) for name in wanted}
    if all(
        found[name].get("reason" if isinstance(value, str) else "status") == (None if value is None else str(value))
        for name, value in wanted.items()
    ):
        return None
    return (
        "\n".join(f"{name}: {'none' if value is None else value}" for name, value in wanted.items()),
        "\n".join(
            f"{name}: {each['status']}, {each.get('reason')}" if each else f"{name}: none"
            for name, each in found.items()
        ),
    )


def unmet_by_backlog(members: Sequence[Gang], what: str, wanted: tuple[int, int]) -> tuple[str, str] | None:
    if what == "winners":
        count, noun = sum(each.state is State.ADMITTED for each in members), "Provisioned request"
    else:
        count, noun = len({each.loop for each in members} - {None}), "loop"
    least, most = wanted
    if members and least <= count <= most:
        return None
    return f"{f'{least} to ' if least < most else ''}{plural(most, noun)}", f"{count}, in a backlog of {len(members)}"
