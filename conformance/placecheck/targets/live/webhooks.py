"""Pointing the API server at the webhooks of a local program, in place of the Service that its manifests name."""

import base64
from pathlib import Path

from placecheck.kube.objects import Obj, dig, merged
from placecheck.model.programs import Host

WEBHOOK_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
# The most that an API server allows. A write that meets this limit is tried again, until a limit that can be scaled.
_LONGEST_WAIT = 30


class WebhookServer:
    """A port on loopback, and a certificate for it and for `names`."""

    def __init__(self, host: Host, folder: Path, *names: str) -> None:
        self.folder, self.port = folder, host.free_port()
        host.issue(folder, *names)

    def encoded(self, file: str) -> str:
        """tls.crt or tls.key, as an API object holds it."""
        return base64.b64encode((self.folder / file).read_bytes()).decode()

    def redirected(self, hook: Obj) -> Obj:
        """One webhook of a configuration, or that which converts a CRD."""
        url = f"https://127.0.0.1:{self.port}{dig(hook, 'clientConfig', 'service', 'path', default='')}"
        return merged(hook, {"clientConfig": {"service": None, "url": url, "caBundle": self.encoded("tls.crt")}})

    def serving(self, configuration: Obj, name: str) -> Obj:
        """A configuration of webhooks, under a new name."""
        hooks = [
            self.redirected(hook) | {"timeoutSeconds": _LONGEST_WAIT} for hook in configuration.get("webhooks", ())
        ]
        return {**configuration, "metadata": {"name": name}, "webhooks": hooks}
