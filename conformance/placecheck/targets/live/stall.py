"""Making a local API server sit on chosen writes, so that the program which has sent one stands still."""

import select
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from placecheck.kube.objects import Obj
from placecheck.model.programs import Host
from placecheck.targets.live.probes import NAME, new_name

_LABEL = "placecheck.test/stall"
# The longest that an API server waits for a webhook.
LIMIT = 30


@contextmanager
def stalling(host: Host, rule: Obj, condition: str) -> Iterator[tuple[dict[str, str], Callable[[], bool]]]:
    """Gives the labels that an object must have for its writes to stall, and a test of whether one has.

    The writes are those that an admission `rule` and a `condition` in CEL pick out. They are put before a webhook that
    takes the call and never answers. Its failure is ignored, so they go through unchanged once the block has ended.
    """
    labels = {_LABEL: new_name()}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        webhook = {
            "name": "stall.placecheck.test",
            "clientConfig": {"url": f"https://127.0.0.1:{listener.getsockname()[1]}"},
            "rules": [rule],
            "objectSelector": {"matchLabels": labels},
            "matchConditions": [{"name": "chosen", "expression": condition}],
            "failurePolicy": "Ignore",
            "timeoutSeconds": LIMIT,
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
        }
        configuration = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
        host.install([configuration | {"metadata": {"name": f"{NAME}-stall"}, "webhooks": [webhook]}])
        yield labels, lambda: bool(select.select([listener], [], [], 0)[0])
