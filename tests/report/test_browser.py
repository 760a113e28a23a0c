"""The page in a real browser, which is driven through the pipes of Chromium's DevTools protocol."""

import json
import os
import shutil
import signal
import subprocess
import threading

import pytest

BROWSER = os.environ.get("PLACECHECK_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe"
)
TWO_JOBS = """\
name: "Two jobs <img src=x onerror=alert(1)>"
covers: [two]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 2}}
steps:
  - submit: {job: a, pods: 3, required: rack}
  - submit: {job: b, pods: 2, required: host}
    expect: {b: {nodes: {r2-h2: 2}}}
"""
# The rectangle, colours and text of each element that a selector finds in view.
LOOK = """selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility()).map(each => ({
    ...each.getBoundingClientRect().toJSON(), text: each.textContent,
    colour: getComputedStyle(each).color, ground: getComputedStyle(each).backgroundColor}))"""

pytestmark = pytest.mark.skipif(BROWSER is None, reason="needs chromium on PATH, or PLACECHECK_CHROMIUM")


class Tab:
    def __init__(self, process):
        self._process, self._session, self._unread, self.events = process, {}, b"", []
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.ask(f"{domain}.enable")

    def _next(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read(65536)
            assert more, "the browser has gone"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def ask(self, method, **params):
        self._process.stdin.write(json.dumps({"id": 1, "method": method, "params": params, **self._session}).encode())
        self._process.stdin.write(b"\0")
        while "id" not in (answer := self._next()):
            pass
        return answer["result"]

    def heard(self, *methods):
        return [each["params"] for each in self.events if each.get("method") in methods]

    def open(self, address, *, width=1200, scheme="light"):
        self.ask("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)
        self.ask("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events.clear()
        self.ask("Page.navigate", url=address)
        while not self.value(f"location.href == {json.dumps(address)} && document.readyState == 'complete'"):
            self._next()

    def value(self, expression):
        return self.ask("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def look(self, selector):
        return self.value(f"({LOOK})({json.dumps(selector)})")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    own = [f"--user-data-dir={tmp_path_factory.mktemp('browser')}", "--host-resolver-rules=MAP * ~NOTFOUND"]
    # Chromium's sandbox does not start for root.
    own += ["--no-sandbox"] * (os.geteuid() == 0)
    # It reads from descriptor 3, and writes to 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", BROWSER, *FLAGS.split(), *own]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, bufsize=0, start_new_session=True, **pipes) as process:
        watchdog = threading.Timer(180, os.killpg, (process.pid, signal.SIGKILL))
        watchdog.start()
        try:
            yield Tab(process)
        finally:
            watchdog.cancel()
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def page(report, judge, save, here):
    passes = judge(here / "launcher.yaml", target="trace", traces=here / "new")
    report(save("run.json", [*passes, *judge(TWO_JOBS, "wrong")]), "--html", "page.html")
    return (here / "page.html").as_uri()


def light_of(colour):
    """Relative luminance, as WCAG defines it."""
    parts = [int(each) / 255 for each in colour.removeprefix("rgb(").removesuffix(")").split(",")]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts]
    return sum(share * each for share, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_it_loads_nothing_and_draws_wanted_beside_observed(tab, page):
    tab.open(page)
    assert [each["request"]["url"] for each in tab.heard("Network.requestWillBeSent")] == [page]
    assert tab.heard("Log.entryAdded", "Runtime.exceptionThrown", "Page.javascriptDialogOpening") == []
    assert tab.look("#wrong .name")[0]["text"] == "wrong Two jobs <img src=x onerror=alert(1)>"
    wanted, observed = (tab.look(f".step:last-child .{side} > .tree")[0] for side in ("wanted", "observed"))
    assert (wanted["top"], wanted["right"] <= observed["left"]) == (observed["top"], True)
    pods = tab.look(".step:last-child .observed .leaf .pod")
    assert [each["text"] for each in pods] == ["0", "1", "2", "0", "1"]
    looks = [(each["colour"], each["ground"]) for each in pods]
    assert looks[0] == looks[2] != looks[3] == looks[4]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_legible_in_both_schemes_and_on_a_phone(tab, page, scheme):
    tab.open(page, width=380, scheme=scheme)
    ground = light_of(tab.look("body")[0]["ground"])
    assert (ground > 0.5) == (scheme == "light")
    for each in tab.look("h1, a, .badge, .hint, .pod.hollow"):
        darker, lighter = sorted((light_of(each["colour"]), ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, each
    assert tab.value("document.documentElement.scrollWidth") <= 380


def test_links_and_the_filter_lead_to_scenarios(tab, page):
    def listed():
        return [each["text"] for each in tab.look(".name b")]

    tab.open(f"{page}#launcher")
    assert (listed(), bool(tab.look("#launcher .tree"))) == (["wrong", "launcher"], True)
    tab.value("document.querySelector('input').focus()")
    tab.ask("Input.insertText", text="LAUNCH")
    assert listed() == ["launcher"]
    tab.value("document.querySelector('[data-find=\"covers:two\"]').click()")
    assert listed() == ["wrong"]
