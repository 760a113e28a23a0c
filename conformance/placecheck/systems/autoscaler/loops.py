"""What the autoscaler did in each of its loops. No field of its API tells, so a run keeps this in its own objects."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from placecheck.kube.objects import Api, Key, Obj, Objects, key_of
from placecheck.kube.shapes import Schema

_LOOP = {"number!": int, "checked": [str], "pods": bool, "cut": bool}
LOOP_LOG = Schema("LoopLog", ("placecheck.test/v1",), "looplogs", False, {"spec!": {"loops!": [_LOOP]}})


@dataclass(frozen=True)
class Loop:
    number: int
    # The requests that got a verdict on their room, each as `namespace/name`.
    checked: tuple[str, ...] = ()
    # Whether it looked for nodes for ordinary pending pods.
    pods: bool = False
    # Whether the timebox ended its batch.
    cut: bool = False


def name_in_log(key: Key) -> str:
    return f"{key.namespace}/{key.name}"


def keep(api: Api, loops: Sequence[Loop]) -> None:
    """Only the loops from the first to the last that checked a request are worth keeping."""
    working = [position for position, loop in enumerate(loops) if loop.checked]
    if not working:
        return
    kept = [each for each in loops[working[0] : working[-1] + 1] if each.checked or each.pods]
    entries = [asdict(each) | {"checked": list(each.checked)} for each in kept]
    body = {"metadata": {"name": f"from-{kept[0].number}"}, "spec": {"loops": entries}}
    api.create({"apiVersion": LOOP_LOG.api_versions[0], "kind": LOOP_LOG.kind, **body})


def _read(entry: Obj) -> Loop:
    return Loop(entry["number"], tuple(entry.get("checked", ())), entry.get("pods", False), entry.get("cut", False))


def loops_in(objects: Objects, since: Objects | None = None) -> list[Loop]:
    logs = (obj for obj in objects.of("LoopLog") if since is None or since.get(key_of(obj)) is None)
    return sorted((_read(entry) for obj in logs for entry in obj["spec"]["loops"]), key=lambda loop: loop.number)
