"""Plain JSON requests through the `kubernetes` client. Its typed models take ten times as long as the JSON itself."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

import urllib3

from placecheck.errors import InputError, TargetError, unknown
from placecheck.kube.objects import Key, Obj

REQUEST_TIMEOUT = 60
# How long a request is repeated while the server is throttling.
THROTTLE_LIMIT = 60.0


class HttpError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _tidy(obj: Obj) -> Obj:
    return {name: value for name, value in obj.items() if value is not None}


def _parsed(data: bytes) -> Obj:
    """Without nulls, and without `managedFields`."""
    answer: Obj = json.loads(data, object_hook=_tidy if b":null" in data else None)
    for obj in (answer, answer.get("object", {}), *answer.get("items", ())):
        obj.get("metadata", {}).pop("managedFields", None)
    return answer


def path_of(api_version: str, plural: str, key: Key | None = None) -> str:
    """The path of an object, of a namespace's collection if the key has no name, or of the whole collection."""
    root = f"/api/{api_version}" if "/" not in api_version else f"/apis/{api_version}"
    namespace = f"/namespaces/{key.namespace}" if key and key.namespace else ""
    return f"{root}{namespace}/{plural}" + (f"/{key.name}" if key and key.name else "")


class Transport(Protocol):
    def request(self, method: str, path: str, body: Obj | None = None) -> Obj: ...

    def stream(self, path: str) -> Iterator[Any]: ...


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost")


def _configuration(kubeconfig: Path | None, context: str | None) -> Any:
    # Importing the client takes longer than all of pytest, so only a live run pays for it.
    from kubernetes import client, config

    file = str(kubeconfig or os.environ.get("KUBECONFIG") or Path.home() / ".kube" / "config")
    if kubeconfig and not kubeconfig.is_file():
        raise InputError(f"{kubeconfig}: no such file")
    configuration = client.Configuration()
    try:
        loader = config.kube_config.KubeConfigMerger(file).config
        names = [each["name"] for each in loader["contexts"]]
        if context is not None and context not in names:
            raise InputError(f"{file}: {unknown('context', context, names)}")
        config.load_kube_config(file, context, client_configuration=configuration, persist_config=False)
    except InputError:
        raise
    except Exception as error:
        # The error may quote the file, and with it a credential.
        raise InputError(f"{file}: not a usable kubeconfig ({type(error).__name__}); does kubectl accept it?") from None
    if _is_loopback(configuration.host):
        configuration.proxy = None
    # Each watch holds a connection.
    configuration.connection_pool_maxsize = 64
    return configuration


class Client:
    def __init__(self, kubeconfig: Path | None, context: str | None = None) -> None:
        """Without a context it takes the current one, which is only for a kubeconfig of our own."""
        from kubernetes import client

        self._configuration = _configuration(kubeconfig, context)
        self._pool: urllib3.PoolManager = client.ApiClient(self._configuration).rest_client.pool_manager
        self._host: str = self._configuration.host.rstrip("/")

    @property
    def _headers(self) -> dict[str, str]:
        """Asked for each time, because a cloud's token expires during a run."""
        return {each["key"]: each["value"] for each in self._configuration.auth_settings().values()}

    def _once(self, method: str, path: str, body: Obj | None) -> urllib3.BaseHTTPResponse:
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        try:
            return self._pool.request(
                method,
                self._host + path,
                body=None if body is None else json.dumps(body),
                headers={**self._headers, "Content-Type": content_type},
                timeout=REQUEST_TIMEOUT,
                retries=False,
            )
        except urllib3.exceptions.HTTPError as error:
            raise TargetError(f"the API server did not answer {method} {path}: {error}") from None

    def _fetch(self, method: str, path: str, body: Obj | None) -> bytes:
        deadline = time.monotonic() + THROTTLE_LIMIT
        while (response := self._once(method, path, body)).status == 429 and time.monotonic() < deadline:
            wanted = response.headers.get("Retry-After", "")
            time.sleep(min(int(wanted), 5) if wanted.isdecimal() else 0.2)
        if response.status >= 400:
            is_json = response.data.startswith(b"{")
            said = _parsed(response.data).get("message") if is_json else response.data.decode(errors="replace")
            raise HttpError(response.status, said or f"status {response.status}")
        return response.data

    def text(self, path: str) -> str:
        return self._fetch("GET", path, None).decode(errors="replace")

    def request(self, method: str, path: str, body: Obj | None = None) -> Obj:
        data = self._fetch(method, path, body)
        return _parsed(data) if data.startswith(b"{") else {"message": data.decode(errors="replace")}

    def stream(self, path: str) -> Iterator[Any]:
        """The events of a watch, until the server ends it. Raises TargetError if the connection breaks."""
        try:
            response = self._pool.request(
                "GET", self._host + path, headers=self._headers, preload_content=False, retries=False
            )
            with response:
                yield from map(_parsed, response)
        except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
            raise TargetError(f"the watch {path} broke: {error}") from None

    def close(self) -> None:
        self._pool.clear()


def listed(client: Client, path: str, field: str = "items") -> list[Obj]:
    """What the cluster does not serve lists nothing."""
    try:
        return list(client.request("GET", path).get(field, ()))
    except HttpError as error:
        if error.status != 404:
            raise
        return []
