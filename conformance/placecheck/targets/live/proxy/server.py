"""The proxy's server. It has no credential: each request goes on with its caller's, and the API server judges that."""

import asyncio
import json
import ssl
import threading
from collections.abc import Collection, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import aiohttp
from aiohttp import web
from yarl import URL

from placecheck.kube.objects import Obj, labels_of, merged
from placecheck.kube.shapes import Schema
from placecheck.model.faults import Effect, Fault, HoldWatch, WriteFault
from placecheck.model.programs import Host
from placecheck.model.protocols import PROBE_LABEL
from placecheck.targets.live.clock import clock
from placecheck.targets.live.proxy.armed import Armed
from placecheck.targets.live.proxy.requests import Call, chooses_call, chooses_object, read_call

T = TypeVar("T")

# Above what the API server takes or sends as one object, so that the refusal is its own.
MAX_OBJECT_BYTES = 2**24
_JSON = "application/json"
_FORWARDED = ("Authorization", "Accept", "Content-Type", "User-Agent")
_RETURNED = ("Content-Type", "Retry-After", "Warning")


@dataclass(eq=False)
class _Watch:
    """One stream of events to the scheduler."""

    kind: str
    response: web.StreamResponse
    withheld: list[bytes] = field(default_factory=list)

    async def flush(self) -> None:
        lines, self.withheld = self.withheld, []
        with suppress(ConnectionError):
            await self.response.write(b"".join(lines))


class _RefusedError(Exception):
    """The API server has refused a request that was made in order to look at a write. It would refuse the write too."""

    def __init__(self, response: web.Response) -> None:
        self.response = response


async def _object_in(answer: aiohttp.ClientResponse) -> Obj:
    async with answer:
        body = await answer.read()
    if not answer.ok:
        raise _RefusedError(web.Response(status=answer.status, body=body, headers=_headers(answer.headers, _RETURNED)))
    return dict(json.loads(body))


def _refusal(fault: WriteFault, call: Call) -> web.Response:
    code, reason = 500, "InternalError"
    if fault.effect is Effect.CONFLICT:
        code, reason = 409, "AlreadyExists" if call.object_path is None else "Conflict"
    status = {"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason}
    return web.json_response(status | {"message": f"the scenario has {fault}"}, status=code)


def _headers(given: Mapping[str, str], names: tuple[str, ...]) -> dict[str, str]:
    return {name: given[name] for name in names if name in given}


class Proxy:
    """It serves in a thread of its own, on loopback, with the API server's certificate."""

    def __init__(self, host: Host, schemas: Mapping[str, Schema]) -> None:
        self._schemas = schemas
        self.armed: list[Armed] = []
        self._watches: list[_Watch] = []
        direct, port = json.loads(host.kubeconfig.read_text()), host.free_port()
        (cluster,) = direct["clusters"]
        self._upstream: str = cluster["cluster"]["server"]
        self.kubeconfig = host.directory / "proxied-kubeconfig"
        proxied = merged(cluster, {"cluster": {"server": f"https://127.0.0.1:{port}"}})
        self.kubeconfig.write_text(json.dumps(direct | {"clusters": [proxied]}))
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._serve(host.directory, port))

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _serve(self, directory: Path, port: int) -> None:
        trusting = ssl.create_default_context(cafile=directory / "tls.crt")
        serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        serving.load_cert_chain(directory / "tls.crt", directory / "tls.key")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=trusting, limit=0),
            timeout=aiohttp.ClientTimeout(),
            skip_auto_headers=("Content-Type", "Accept-Encoding"),
            read_bufsize=MAX_OBJECT_BYTES,
        )
        application = web.Application(client_max_size=MAX_OBJECT_BYTES)
        application.router.add_route("*", "/{path:.*}", self._handle)
        # A write that the scheduler gives up on while it is delayed never arrives.
        self._runner = web.AppRunner(application, handler_cancellation=True, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, ssl_context=serving).start()

    def close(self) -> None:
        self._run(self._runner.cleanup())
        self._run(self._session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def arm(self, fault: Fault) -> None:
        self.armed = [*self.armed, Armed(fault)]

    def lift(self, faults: Collection[Fault]) -> list[Armed]:
        """Gives what has become of them. On return, the events that were withheld are ahead of any later one."""
        return self._run(self._lift(faults))

    async def _lift(self, faults: Collection[Fault]) -> list[Armed]:
        ended = [each for each in self.armed if each.fault in faults]
        self.armed = [each for each in self.armed if each not in ended]
        for each in ended:
            each.lifted.set()
        for watch in [each for each in self._watches if HoldWatch(each.kind) in faults]:
            await watch.flush()
        return ended

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        call = read_call(request.method, request.path, request.query, self._schemas)
        try:
            if call and call.verb == "watch":
                return await self._watch(request, call.kind)
            if call and (response := await self._disturb(request, call)) is not None:
                return response
            return await self._forward(request)
        except _RefusedError as refusal:
            return refusal.response
        except (aiohttp.ClientError, ConnectionError):
            return web.Response(status=502)

    async def _send(self, request: web.Request, accept: str | None = None, **query: str) -> aiohttp.ClientResponse:
        url = URL(self._upstream + str(request.rel_url), encoded=True).extend_query(query)
        headers = _headers(request.headers, _FORWARDED) | ({"Accept": accept} if accept else {})
        body = await request.read() or None
        return await self._session.request(request.method, url, headers=headers, data=body, allow_redirects=False)

    async def _forward(self, request: web.Request) -> web.StreamResponse:
        async with await self._send(request) as answer:
            response = await self._begin_response(request, answer)
            with suppress(aiohttp.ClientError, ConnectionError):
                async for chunk in answer.content.iter_any():
                    await response.write(chunk)
            return response

    @staticmethod
    async def _begin_response(request: web.Request, answer: aiohttp.ClientResponse) -> web.StreamResponse:
        response = web.StreamResponse(status=answer.status, headers=_headers(answer.headers, _RETURNED))
        await response.prepare(request)
        return response

    async def _preview(self, request: web.Request, call: Call) -> tuple[Obj | None, Obj | None]:
        """The object before and after a write. The API server works that out, for any encoding and kind of patch."""
        before = after = None
        if call.object_path:
            url = URL(self._upstream).with_path(call.object_path)
            answer = await self._session.get(url, headers=_headers(request.headers, ("Authorization",)))
            if answer.status == 404:
                answer.release()
            else:
                before = await _object_in(answer)
        if call.can_be_previewed:
            after = await _object_in(await self._send(request, _JSON, dryRun="All"))
        return before, after

    async def _disturb(self, request: web.Request, call: Call) -> web.Response | None:
        """Let each fault that chooses a write act on it. None if it then goes on. A probe's objects are spared."""
        faults = [(each, each.fault) for each in self.armed if isinstance(each.fault, WriteFault)]
        candidates = [(armed, fault) for armed, fault in faults if chooses_call(fault, call) and armed.is_active]
        if not candidates:
            return None
        before, after = await self._preview(request, call)
        obj = before or after
        if obj is None or PROBE_LABEL in labels_of(obj):
            return None
        for armed, fault in candidates:
            if armed.is_active and chooses_object(fault, before, after):
                armed.met_at.append(clock.now())
                if fault.effect is not Effect.DELAY:
                    armed.refused_at.setdefault(obj["metadata"]["name"], []).append(armed.met_at[-1])
                    return _refusal(fault, call)
                await armed.delay(fault.seconds)
        return None

    def _hold_on(self, kind: str) -> Armed | None:
        return next((each for each in self.armed if each.fault == HoldWatch(kind)), None)

    async def _watch(self, request: web.Request, kind: str) -> web.StreamResponse:
        """Events come as JSON, one to a line. Those of probes pass a hold, so that a run can still ask questions."""
        offers = (each for each in request.headers.get("Accept", "").split(",") if _JSON in each)
        async with await self._send(request, ",".join(offers) or _JSON) as answer:
            watch = _Watch(kind, await self._begin_response(request, answer))
            self._watches.append(watch)
            try:
                with suppress(aiohttp.ClientError, ConnectionError):
                    async for line in answer.content:
                        await self._pass_on(line, watch)
                # Were the stream to end now, the scheduler would ask again for what has been withheld.
                if hold := self._hold_on(kind):
                    await hold.lifted.wait()
                    await watch.flush()
            finally:
                self._watches.remove(watch)
            return watch.response

    async def _pass_on(self, line: bytes, watch: _Watch) -> None:
        hold = self._hold_on(watch.kind)
        event = json.loads(line) if hold else {}
        if PROBE_LABEL in labels_of(event.get("object", {})):
            await watch.response.write(line)
            return
        watch.withheld.append(line)
        if hold is None:
            await watch.flush()
        elif event.get("type") in ("ADDED", "MODIFIED", "DELETED"):
            hold.met_at.append(clock.now())
