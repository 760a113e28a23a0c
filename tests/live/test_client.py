"""Kubeconfigs, lists and watches, against servers and proxies that the test starts on loopback."""

import json
import queue
import select
import socket
import socketserver
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from placecheck.errors import InputError, TargetError
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.targets.live import client as client_module
from placecheck.targets.live import reflector, watch_cache
from placecheck.targets.live.client import Client, HttpError, listed
from placecheck.targets.live.watch_cache import WatchCache

NODES = "/api/v1/nodes"
EXEC = "client.authentication.k8s.io/v1"
# Notes each run, and what it was told. Its nth token is `token-n`.
PLUGIN = """
echo "$KUBERNETES_EXEC_INFO" >> runs
printf '{"apiVersion": "%s", "kind": "ExecCredential", "status": {"token": "token-%s", "expirationTimestamp": "%s"}}' \\
  "$1" $(($(wc -l < runs))) "$2"
"""


def node(name, version):
    return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "uid": name, "resourceVersion": version}}


def page(*items, token=None):
    return 200, {"metadata": {"resourceVersion": "7", "continue": token}, "items": list(items)}


def failure(code, **details):
    return {"type": "ERROR", "object": {"kind": "Status", "code": code, "details": details}}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's next answer: a status, a body and perhaps headers. A list for a body is a watch's events."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.asked.append(SimpleNamespace(path=self.path, query=query, headers=self.headers))
        if "watch" in query:
            status, body, *headers = self.server.watches.get()
        else:
            status, body, *headers = self.server.answers.pop(0) if self.server.answers else page()
        with suppress(OSError):
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            for each in body if isinstance(body, list) else [body]:
                self.wfile.write(json.dumps(each).encode() + b"\n")


class Tunnel(Handler):
    """An HTTP proxy that carries TLS to a port on loopback."""

    def do_CONNECT(self):
        self.server.names.append(self.path)
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far, suppress(OSError):
            self.send_response(200)
            self.end_headers()
            other = {self.connection: far, far: self.connection}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


class Socks(socketserver.StreamRequestHandler):
    """A SOCKS5 proxy that connects to nothing. It notes the name that it is asked for, and answers in its place."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        is_name = self.rfile.read(4)[3] == 3
        self.server.names.append(self.rfile.read(self.rfile.read(1)[0] if is_name else 4))
        self.rfile.read(2)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        Handler(self.request, self.client_address, self.server)


@pytest.fixture
def serve(monkeypatch):
    def start(handler=Handler):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        server.asked, server.answers, server.watches, server.names = [], [], queue.Queue(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.watches.put, (200, []))
        stack.callback(server.shutdown)
        return server

    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with ExitStack() as stack:
        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def connect(server, kubeconfig_for):
    """A client of the server, with these entries in its kubeconfig."""

    def connect(user=None, **cluster):
        path = kubeconfig_for(server.url)
        content = json.loads(path.read_text())
        content["users"][0]["user"] = user or {"token": "own"}
        content["clusters"][0]["cluster"] |= {name.replace("_", "-"): value for name, value in cluster.items()}
        path.write_text(json.dumps(content))
        return Client(path, "mine")

    return connect


def tokens(server):
    return [each.headers["Authorization"].removeprefix("Bearer ") for each in server.asked]


def test_a_damaged_kubeconfig_is_refused_by_its_line_and_not_quoted(tmp_path):
    (tmp_path / "config").write_text("users:\n\t- token: secret-value\n")
    with pytest.raises(InputError, match="no valid YAML at line 2") as refusal:
        Client(tmp_path / "config", "mine")
    assert "secret-value" not in str(refusal.value)


class TestImpersonation:
    def test_requests_and_watches_act_as_the_user_that_the_kubeconfig_names(self, server, connect):
        extra = {"example.com/team": ["a", "b"]}
        client = connect({"token": "own", "as": "ada", "as-uid": "7", "as-groups": ["x", "y"], "as-user-extra": extra})
        server.watches.put((200, []))
        client.request("GET", NODES)
        list(client.stream(f"{NODES}?watch=true"))
        assert tokens(server) == ["own", "own"]
        for asked in server.asked:
            assert [each for each in asked.headers.items() if each[0].startswith("Impersonate")] == [
                ("Impersonate-User", "ada"),
                ("Impersonate-Uid", "7"),
                ("Impersonate-Group", "x"),
                ("Impersonate-Group", "y"),
                ("Impersonate-Extra-example.com%2Fteam", "a"),
                ("Impersonate-Extra-example.com%2Fteam", "b"),
            ]

    @pytest.mark.parametrize("proxied", [False, True])
    def test_a_real_server_takes_the_client_for_that_user(self, shared_plane, tmp_path, serve, proxied):
        content, proxy = json.loads(shared_plane.kubeconfig.read_text()), serve(Tunnel)
        content["users"][0]["user"] |= {"as": "ada", "as-groups": ["x", "y"], "as-user-extra": {"a.b/c": ["d"]}}
        content["clusters"][0]["cluster"] |= {"proxy-url": proxy.url} if proxied else {}
        (tmp_path / "config").write_text(json.dumps(content))
        review = Client(tmp_path / "config").request("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", {})
        user = review["status"]["userInfo"]
        assert (user["username"], user["groups"][:2], user["extra"]) == ("ada", ["x", "y"], {"a.b/c": ["d"]})
        assert len(proxy.names) == proxied

    @pytest.mark.parametrize("user", [{"as": "ada", "as-groups": "x"}, {"as": "ada", "as-user-extra": {"k": "v"}}])
    def test_one_word_in_place_of_a_list_is_refused(self, connect, user):
        with pytest.raises(InputError, match="not a usable kubeconfig"):
            connect(user)


class TestProxies:
    @pytest.mark.parametrize("no_proxy", ["", "127.0.0.1"])
    def test_proxy_url_applies_even_to_loopback(self, serve, server, connect, monkeypatch, no_proxy):
        proxy = serve()
        monkeypatch.setenv("no_proxy", no_proxy)
        connect(proxy_url=proxy.url).request("GET", NODES)
        assert ([each.path for each in proxy.asked], server.asked) == ([server.url + NODES], [])

    def test_the_environments_proxy_does_not(self, serve, server, connect, monkeypatch):
        proxy = serve()
        monkeypatch.setenv("http_proxy", proxy.url)
        connect().request("GET", NODES)
        assert (proxy.asked, [each.path for each in server.asked]) == ([], [NODES])

    def test_a_socks_proxy_looks_up_the_servers_name(self, serve, server, connect):
        proxy = serve(Socks)
        by_name = server.url.replace("127.0.0.1", "localhost")
        connect(server=by_name, proxy_url=proxy.url.replace("http", "socks5")).request("GET", NODES)
        assert (proxy.names, tokens(proxy), server.asked) == ([b"localhost"], ["own"], [])


@pytest.mark.skipif(sys.platform == "win32", reason="the plugin is a shell script")
class TestCredentials:
    @pytest.fixture
    def plugin(self):
        """Its tokens are good for four more minutes."""
        expiry = datetime.fromtimestamp(time.time() + 240, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return {"apiVersion": EXEC, "command": "sh", "args": ["-c", PLUGIN, "plugin", EXEC, expiry]}

    def test_a_token_is_used_until_it_expires(self, server, connect, plugin, monkeypatch):
        client = connect({"exec": plugin})
        for _ in range(10):
            client.request("GET", NODES)
        later = SimpleNamespace(time=lambda: time.time() + 241, monotonic=time.monotonic)
        monkeypatch.setattr(client_module, "time", later)
        client.request("GET", NODES)
        assert tokens(server) == ["token-1"] * 10 + ["token-2"]

    def test_one_that_is_turned_down_is_renewed_once(self, server, connect, plugin):
        client = connect({"exec": plugin})
        server.answers += [(401, {}), page(), (401, {}), (401, {"message": "who?"})]
        client.request("GET", NODES)
        with pytest.raises(HttpError, match="who"):
            client.request("GET", NODES)
        assert tokens(server) == ["token-1", "token-2", "token-2", "token-3"]

    def test_a_token_file_is_read_again_then(self, server, connect, tmp_path):
        (tmp_path / "token").write_text("old")
        client = connect({"tokenFile": "token"})
        (tmp_path / "token").write_text("new")
        server.answers.append((401, {}))
        client.request("GET", NODES)
        assert tokens(server) == ["old", "new"]

    def test_a_renewal_keeps_to_the_cluster_of_the_start(self, serve, server, connect):
        client, other = connect(), serve()
        connect(server=other.url)
        server.answers.append((401, {}))
        client.request("GET", NODES)
        assert (len(server.asked), other.asked) == (2, [])

    def test_a_plugin_may_ask_for_the_cluster(self, server, connect, plugin, tmp_path):
        connect({"exec": plugin | {"provideClusterInfo": True}}).request("GET", NODES)
        assert json.loads((tmp_path / "runs").read_text())["spec"]["cluster"]["server"] == server.url
        assert tokens(server) == ["token-1"]

    def test_the_run_does_not_go_on_as_nobody_if_a_plugin_fails(self, connect, plugin):
        with pytest.raises(TargetError, match="the exec plugin of the context mine gave no credential"):
            connect({"exec": plugin | {"args": ["-c", "exit 1"]}})


class TestLists:
    def test_a_list_comes_in_pages(self, server, connect):
        server.answers += [page(node("a", "1"), token="x+y="), page(token="z"), page(node("b", "2"))]
        assert listed(connect(), f"{NODES}?labelSelector=l") == [node("a", "1"), node("b", "2")]
        first = {"labelSelector": "l", "limit": "500"}
        assert [each.query for each in server.asked] == [first, first | {"continue": "x+y="}, first | {"continue": "z"}]

    def test_if_its_version_expires_meanwhile_it_comes_whole(self, server, connect):
        server.answers += [page(node("gone", "1"), token="x"), (410, {}), page(node("b", "2"))]
        assert listed(connect(), NODES) == [node("b", "2")]
        assert server.asked[-1].query == {}

    def test_a_throttled_request_waits_as_it_is_told_or_else_ever_longer(self, server, connect, monkeypatch):
        pauses = []
        clock = SimpleNamespace(time=time.time, monotonic=time.monotonic, sleep=pauses.append)
        monkeypatch.setattr(client_module, "time", clock)
        server.answers += [(429, {}), (429, {}), (429, {}, ("Retry-After", "9"))]
        connect().request("GET", NODES)
        assert pauses == [0.1, 0.2, 9]


class TestWatches:
    @pytest.fixture
    def follow(self, server, connect, until, monkeypatch):
        """Lets a cache of nodes meet these answers to its watches. Gives it, and its pauses, which take no time."""
        pauses = []

        class Unhurried(threading.Event):
            def wait(self, timeout=None):
                pauses.append(timeout)

        monkeypatch.setattr(reflector, "threading", SimpleNamespace(Event=Unhurried, Thread=threading.Thread))
        monkeypatch.setattr(reflector, "STEADY", 600)

        def follow(*answers):
            for answer in answers:
                server.watches.put(answer)
            schemas = [each for each in CORE_SCHEMAS if each.kind == "Node"]
            cache = stack.enter_context(closing(WatchCache(connect(), schemas)))
            until(lambda: sum("watch" in each.query for each in server.asked) > len(answers))
            return cache, pauses

        with ExitStack() as stack:
            yield follow

    @staticmethod
    def versions(server):
        """From which each request watched. None stands for a list."""
        return [each.query.get("resourceVersion") for each in server.asked]

    def test_one_that_ends_goes_on_from_its_last_event_or_bookmark(self, server, follow):
        bookmark = {"type": "BOOKMARK", "object": {"kind": "Node", "metadata": {"resourceVersion": "20"}}}
        cache, _ = follow((200, [{"type": "ADDED", "object": node("a", "8")}]), (200, [bookmark]))
        assert self.versions(server) == [None, "7", "8", "20"]
        assert list(cache.objects().of("Node")) == [node("a", "8")]
        for asked in server.asked[1:]:
            assert asked.query["allowWatchBookmarks"] == "true"
            assert 300 <= int(asked.query["timeoutSeconds"]) <= 600

    def test_one_that_has_lasted_is_followed_at_once(self, follow, monkeypatch):
        monkeypatch.setattr(reflector, "STEADY", 0)
        _, pauses = follow((200, []), (200, []))
        assert pauses == []

    @pytest.mark.parametrize("answer", [(410, {}), (200, [failure(410)])])
    def test_one_that_has_expired_goes_on_from_a_fresh_list(self, server, follow, answer):
        server.answers += [page(node("gone", "1")), page(node("new", "6"))]
        cache, _ = follow(answer)
        assert self.versions(server) == [None, "7", None, "7"]
        assert list(cache.objects().of("Node")) == [node("new", "6")]

    @pytest.mark.parametrize("answer", [(429, {}, ("Retry-After", "5")), (200, [failure(429, retryAfterSeconds=5)])])
    def test_one_that_is_throttled_waits_as_it_is_told_and_does_not_list(self, server, follow, answer):
        cache, pauses = follow(answer, answer)
        assert (pauses, self.versions(server)) == ([5, 5], [None, "7", "7", "7"])
        assert cache.is_blind()

    def test_the_pause_doubles_until_a_watch_works(self, follow):
        works = (200, [{"type": "ADDED", "object": node("a", "8")}])
        _, pauses = follow(*[(503, {})] * 9, works)
        assert pauses == [0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 8, 8, 0.1]

    @pytest.mark.parametrize("answer", [(403, {}), (200, [])])
    def test_lists_that_work_do_not_hide_a_watch_that_never_does(self, follow, monkeypatch, answer):
        cache, _ = follow(answer, answer)
        monkeypatch.setattr(watch_cache, "PATIENCE", 0)
        with pytest.raises(TargetError, match="the watch of every Node has been down"):
            cache.is_blind()
