"""Plain JSON requests through the `kubernetes` client. Its typed models take ten times as long as the JSON itself."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import urllib3

from placecheck.errors import TargetError
from placecheck.kube.objects import Key, Obj

REQUEST_TIMEOUT = 60


class HttpError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def _tidy(obj: Obj) -> Obj:
    return {name: value for name, value in obj.items() if value is not None and name != "managedFields"}


def path_of(api_version: str, plural: str, key: Key | None = None) -> str:
    """The path of an object, of a namespace's collection if the key has no name, or of the whole collection."""
    root = f"/api/{api_version}" if "/" not in api_version else f"/apis/{api_version}"
    namespace = f"/namespaces/{key.namespace}" if key and key.namespace else ""
    return f"{root}{namespace}/{plural}" + (f"/{key.name}" if key and key.name else "")


class Client:
    def __init__(self, kubeconfig: Path) -> None:
        # Importing the client takes longer than all of pytest, so only a live run pays for it.
        from kubernetes import client, config

        configuration = client.Configuration()
        config.load_kube_config(str(kubeconfig), client_configuration=configuration, persist_config=False)
        # The server is on loopback, whatever the environment says of proxies. Each watch holds a connection.
        configuration.proxy = None
        configuration.connection_pool_maxsize = 64
        self._pool: urllib3.PoolManager = client.ApiClient(configuration).rest_client.pool_manager
        self._host: str = configuration.host
        self._headers: Mapping[str, str] = {
            each["key"]: each["value"] for each in configuration.auth_settings().values()
        }

    def request(self, method: str, path: str, body: Obj | None = None) -> Obj:
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        try:
            response = self._pool.request(
                method,
                self._host + path,
                body=None if body is None else json.dumps(body),
                headers={**self._headers, "Content-Type": content_type},
                timeout=REQUEST_TIMEOUT,
                retries=False,
            )
        except urllib3.exceptions.HTTPError as error:
            raise TargetError(f"the API server did not answer {method} {path}: {error}") from None
        is_json = response.data.startswith(b"{")
        answer: Obj = (
            json.loads(response.data, object_hook=_tidy)
            if is_json
            else {"message": response.data.decode(errors="replace")}
        )
        if response.status >= 400:
            raise HttpError(response.status, answer.get("message", f"status {response.status}"))
        return answer

    def stream(self, path: str) -> Iterator[Any]:
        """The events of a watch, until the server ends it. Raises TargetError if the connection breaks."""
        try:
            response = self._pool.request(
                "GET", self._host + path, headers=self._headers, preload_content=False, retries=False
            )
            try:
                pending = b""
                for chunk in response.stream(None):
                    *lines, pending = (pending + chunk).split(b"\n")
                    yield from (json.loads(line, object_hook=_tidy) for line in lines)
            finally:
                response.close()
        except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
            raise TargetError(f"the watch {path} broke: {error}") from None

    def close(self) -> None:
        self._pool.clear()
