"""The rows of Kueue's labels and annotations, on whatever object or template they stand."""

from collections.abc import Iterator
from typing import Any

from placecheck.jobs import podgroup
from placecheck.systems.kueue import names
from placecheck.systems.kueue.fields.rows import Row, harmless, modelled, refused

PREFIX = names.PREFIX


def _refused(name: str, gate: str | None = None) -> dict[str, Row]:
    return {name: refused(f"annotation or label {name}", gate=gate)}


_NOTE = harmless("Kueue notes it for people and for tools")
_MULTIKUEUE = harmless("it tells MultiKueue where an object came from")

MARKS = modelled(
    {
        # On a job.
        names.QUEUE_NAME: str,
        names.PRIORITY_CLASS: str,
        names.ELASTIC: str,
        names.MIN_PARALLELISM: str,
        names.SYNC_COMPLETIONS: str,
        names.MAX_EXECUTION_TIME: str,
        names.GATED_BY: str,
        **_refused(PREFIX + "prebuilt-workload-name"),
        **_refused(PREFIX + "stopping"),
        PREFIX + "raycluster-podset-replica-sizes": _NOTE,
        PREFIX + "raycluster-generation": harmless("it only goes into the name of the next Workload"),
        "provreq." + PREFIX: str,
        # On a template.
        **dict.fromkeys(sorted(names.TOPOLOGY_MARKS), str),
        names.SLICE_SIZE: str,
        names.GROUP: str,
        names.INDEX_OFFSET: str,
        **_refused(PREFIX + "safe-to-forcefully-delete", "FailureRecoveryPolicy"),
        # On a pod that is a job, or a member of one.
        podgroup.GROUP_NAME: str,
        podgroup.GROUP_SIZE: str,
        podgroup.GROUP_INDEX: str,
        podgroup.GROUP_INDEX_LABEL: str,
        podgroup.ROLE_HASH: str,
        **_refused(PREFIX + "pod-group-fast-admission"),
        **_refused(PREFIX + "pod-group-serving"),
        **_refused(PREFIX + "retriable-in-group"),
        **_refused(PREFIX + "pod-suspending-parent"),
        # What Kueue puts on the pods that it has started. A dump's bound pods may have any.
        **_refused(names.WORKLOAD),
        **_refused(names.POD_SET),
        **_refused(names.SLICE_CHAIN),
        PREFIX + "managed": harmless("Kueue puts it on every pod that it takes for a job"),
        PREFIX + "cluster-queue-name": _NOTE,
        PREFIX + "local-queue-name": _NOTE,
        # On a Workload. One from a dump is taken without those that are refused.
        names.REPLACES: str,
        **_refused(names.GROUP_WORKLOAD),
        **_refused(PREFIX + "component-workload-index"),
        **_refused(PREFIX + "priority-boost", "PriorityBoost"),
        **_refused(PREFIX + "workload-allowed-resource-flavors", "ConcurrentAdmission"),
        **_refused(PREFIX + "concurrent-admission-parent", "ConcurrentAdmission"),
        PREFIX + "job-uid": _NOTE,
        PREFIX + "job-owner-gvk": _NOTE,
        PREFIX + "job-owner-name": _NOTE,
        PREFIX + "multikueue-origin": _MULTIKUEUE,
        PREFIX + "multikueue-origin-uid": _MULTIKUEUE,
        PREFIX + "multikueue-worker-workload-pod": _MULTIKUEUE,
    }
)


def marks_in(data: Any) -> Iterator[str]:
    """Kueue's labels and annotations, at any depth. Those of a subdomain are known by their prefix alone."""
    if isinstance(data, dict):
        for field, value in data.items():
            if field in ("labels", "annotations") and isinstance(value, dict):
                for name in (name for name in value if PREFIX in name):
                    yield name if name.startswith(PREFIX) else name.partition("/")[0] + "/"
            else:
                yield from marks_in(value)
    elif isinstance(data, list):
        for item in data:
            yield from marks_in(item)
