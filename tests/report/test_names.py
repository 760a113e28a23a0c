"""Names from input stay text wherever they are shown, and never steer a path."""

import json
import re
import shlex
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

ODD = "ODD\"'><img src=x onerror=alert(1)></script>``` `|\\| *b* [l](javascript:x) @all\n\n# h\n::error::\x1b[2J\u202e"
STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^ *::", re.MULTILINE)
FAILS = "cluster: {levels: {host: 2}}\nsteps: [{submit: {job: a, required: host}, expect: {a: {nodes: {h2: 1}}}}]\n"
# Fields that hold one of a few words.
WORDS = {"result", "weight", "profile", "promises"}


def with_every_text(value, text):
    if isinstance(value, dict):
        return {name: each if name in WORDS else with_every_text(each, text) for name, each in value.items()}
    if isinstance(value, list):
        return [with_every_text(each, text) for each in value]
    return text if isinstance(value, str) else value


@pytest.fixture
def named(judge, save):
    """A report in which every name and every sentence is this text."""
    (entry,) = judge(f"name: A\n{FAILS}")
    entry["findings"].append(entry["findings"][0] | {"weight": "changed", "knownIssue": ""})

    def named(text):
        links = {text: f"javascript:{text}"}
        more = dict.fromkeys(("source", "problem", "breakdown", "portable"), text)
        more |= {name: [text] for name in ("features", "covers", "caveats")}
        more |= {"knownIssues": links, "fixedIssues": links, "gates": {text: True}, "featureOverrides": {text: True}}
        one = with_every_text(entry, text) | more
        brief = with_every_text(entry | {"findings": entry["findings"][:1]}, text)
        results = [one, one | {"system": f"{text}2", "result": "unsupported"}, *[brief] * 10]
        return save("run.json", results, target=text, placecheck=text, operators=[text])

    return named


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.links, self.inside, self.around_text = [], [], None, set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, [name for name, _ in attributes]))
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.inside = tag

    def handle_endtag(self, tag):
        self.inside = None

    def handle_data(self, data):
        if "ODD" in data:
            self.around_text.add(self.inside)


def test_markdown_has_names_only_as_code(report, named):
    plain, odd = (report(named(text)).stdout for text in ("plain", ODD))
    plain_tags, odd_tags = (Tags(MarkdownIt().enable("table").render(each)) for each in (plain, odd))
    assert odd_tags.found == plain_tags.found
    assert odd_tags.around_text == {"code"}
    assert STEERING.search(odd) is None


def test_the_page_has_names_only_as_text(report, named, here):
    pages = []
    # A slash makes a box within a box.
    for text in (re.sub("[^/]", "p", ODD), ODD):
        assert report(named(text), "--html", "page.html").exit_code == 0
        pages.append((here / "page.html").read_text(encoding="utf-8"))
    assert Tags(pages[1]).found == Tags(pages[0]).found
    assert all(link.startswith("#") for link in Tags(pages[1]).links)
    assert "&lt;img src=x" in pages[1]
    assert not {"\x1b", "\u202e"} & set(pages[1])


def test_only_the_files_that_options_name_are_written(report, named, here):
    name = named("../x")
    before = set(here.parent.rglob("*x*")) | set(here.rglob("*"))
    report(name, "--html", "a", "--json", "b", "--markdown", "c")
    assert (set(here.parent.rglob("*x*")) | set(here.rglob("*"))) - before == {here / "a", here / "b", here / "c"}


def test_the_terminal_and_junit_have_names_only_as_text(run, here):
    (here / "a.yaml").write_text(f"name: {json.dumps(ODD)}\n{FAILS}")
    report, printed = run("a.yaml", "--junitxml=junit.xml", "--color=no")
    assert report["results"][0]["name"] == ODD
    assert "ODD" in printed
    assert STEERING.search(printed) is None
    failure = ElementTree.parse(here / "junit.xml").find(".//failure")
    assert ("<img src=x" in failure.text, len(failure), STEERING.search(failure.text)) == (True, 0, None)


@pytest.mark.parametrize("name", ["a b; $(touch x) '<&>", "-x", "@x"])
def test_the_printed_command_runs_that_file_again(run, here, name):
    (here / f"{name}.yaml").write_text(f"name: A\n{FAILS}")
    _, printed = run(f"./{name}.yaml")
    _, _, *arguments = shlex.split(re.search("^Repeat with: (.*)", printed, re.MULTILINE)[1])
    assert [each["scenario"] for each in run(*arguments)[0]["results"]] == [name]


@pytest.mark.parametrize("name", ["..", ".", "a\x1b[2Jb", "a\n::error::b"])
def test_a_file_whose_name_would_steer_a_path_or_the_terminal_is_refused(run, here, name):
    (here / f"{name}.scenario.yaml").write_text(f"name: A\n{FAILS}")
    report, printed = run(".", "--color=no")
    assert (report["results"], "rename this file" in printed, STEERING.search(printed)) == ([], True, None)
