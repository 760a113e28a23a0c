"""Plain JSON requests through the `kubernetes` client. Its typed models take ten times as long as the JSON itself."""

import json
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

import urllib3

from placecheck.errors import InputError, TargetError
from placecheck.kube.objects import Key, Obj, dig
from placecheck.targets.live.clock import clock
from placecheck.targets.live.kubeconfig import Access, Kubeconfig

REQUEST_TIMEOUT = 60
# How long a request is repeated while the server is throttling.
THROTTLE_LIMIT = 60.0
# Where the server names no pause. It doubles with each try.
_FIRST_THROTTLE_PAUSE = 0.1
# The most objects in one answer, and the most seconds for which a watch is asked. Both are client-go's.
PAGE_SIZE, LONGEST_WATCH = 500, 600


class HttpError(Exception):
    def __init__(self, status: int, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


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


def _error(response: urllib3.BaseHTTPResponse) -> HttpError:
    is_json = response.data.startswith(b"{")
    said = _parsed(response.data).get("message") if is_json else response.data.decode(errors="replace")
    wanted = response.headers.get("Retry-After", "")
    return HttpError(response.status, said or f"status {response.status}", int(wanted) if wanted.isdecimal() else 0)


def _events(response: urllib3.BaseHTTPResponse, path: str) -> Iterator[Any]:
    try:
        with response:
            yield from map(_parsed, response)
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        raise TargetError(f"the watch {path} broke: {error}") from None


class Client:
    def __init__(self, kubeconfig: Path | None, context: str | None = None) -> None:
        """Without a context it takes the current one, which is only for a kubeconfig of our own."""
        self._kubeconfig = Kubeconfig(kubeconfig, context)
        self._access = self._kubeconfig.access()
        self._renewing = threading.Lock()

    def _renewed(self, stale: Access) -> Access:
        """Of all the threads that find a credential stale, one gets the next."""
        with self._renewing:
            if self._access is stale:
                try:
                    self._access = self._kubeconfig.access()
                except InputError as error:
                    raise TargetError(f"the credential could not be renewed: {error}") from None
            return self._access

    def _send(self, method: str, path: str, body: Obj | None, *, is_watch: bool = False) -> urllib3.BaseHTTPResponse:
        """Raises HttpError for a refusal. A credential is used until it expires or the server turns it down."""
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        patience = clock.real(REQUEST_TIMEOUT)
        silence = patience + (LONGEST_WATCH if is_watch else 0)

        def send(access: Access) -> urllib3.BaseHTTPResponse:
            return access.pool.request(
                method,
                access.server + path,
                body=None if body is None else json.dumps(body),
                headers=access.headers | {"Content-Type": content_type},
                timeout=urllib3.Timeout(connect=patience, read=silence),
                preload_content=not is_watch,
                retries=False,
            )

        access = self._access
        if time.time() >= access.expires_at:
            access = self._renewed(access)
        try:
            response = send(access)
            if response.status == 401:
                response.drain_conn()
                response = send(self._renewed(access))
            if response.status >= 400:
                raise _error(response)
        except urllib3.exceptions.HTTPError as error:
            raise TargetError(f"the API server did not answer {method} {path}: {error}") from None
        return response

    def _fetch(self, method: str, path: str, body: Obj | None) -> bytes:
        deadline, pause = time.monotonic() + clock.real(THROTTLE_LIMIT), _FIRST_THROTTLE_PAUSE
        while True:
            try:
                return self._send(method, path, body).data
            except HttpError as error:
                seconds, pause = error.retry_after or pause, pause * 2
                if error.status != 429 or time.monotonic() + seconds > deadline:
                    raise
            time.sleep(seconds)

    def text(self, path: str) -> str:
        return self._fetch("GET", path, None).decode(errors="replace")

    def request(self, method: str, path: str, body: Obj | None = None) -> Obj:
        data = self._fetch(method, path, body)
        return _parsed(data) if data.startswith(b"{") else {"message": data.decode(errors="replace")}

    def stream(self, path: str) -> Iterator[Any]:
        """Opens a watch, and gives its events until the server ends it. Raises TargetError if the connection breaks."""
        return _events(self._send("GET", path, None, is_watch=True), path)

    def close(self) -> None:
        self._access.pool.clear()


def whole_list(client: Transport, path: str) -> Obj:
    """A collection, fetched page by page. If its version expires between two pages, it is fetched in one go."""
    paged = f"{path}{'&' if '?' in path else '?'}limit={PAGE_SIZE}"
    page = first = client.request("GET", paged)
    items = list(first.get("items", ()))
    while token := dig(page, "metadata", "continue"):
        try:
            page = client.request("GET", f"{paged}&continue={quote(token, safe='')}")
        except HttpError as error:
            if error.status != 410:
                raise
            return client.request("GET", path)
        items += page.get("items", ())
    return first | {"items": items}


def listed(client: Client, path: str, field: str = "items") -> list[Obj]:
    """What the cluster does not serve lists nothing."""
    try:
        answer = whole_list(client, path) if field == "items" else client.request("GET", path)
        return list(answer.get(field, ()))
    except HttpError as error:
        if error.status != 404:
            raise
        return []
