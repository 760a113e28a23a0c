"""What a failed scenario leaves for whoever looks into it."""

import json
from collections.abc import Iterable, Mapping

from placecheck.kube.objects import Obj, Objects, dig


def _event_line(event: Obj) -> str:
    when = event.get("eventTime") or event.get("lastTimestamp") or event["metadata"]["creationTimestamp"]
    subject = "/".join(str(dig(event, "involvedObject", part)) for part in ("kind", "name"))
    return f"{when} {event.get('type', '')} {event.get('reason', '')} {subject}: {event.get('message', '')}\n"


def evidence_files(objects: Objects, events: Iterable[Obj], logs: Mapping[str, str]) -> dict[str, str]:
    """`placecheck audit` reads `objects.json`. No Secret or ConfigMap is ever among the objects."""
    dump = {"apiVersion": "v1", "kind": "List", "items": list(objects)}
    uids = {obj["metadata"]["uid"] for obj in objects}
    own = (event for event in events if dig(event, "involvedObject", "uid") in uids)
    return {
        "objects.json": json.dumps(dump, indent=1) + "\n",
        "events.txt": "".join(sorted(map(_event_line, own))),
        **{f"{name}.log": text for name, text in logs.items()},
    }
