"""The examples of the README and the manual work as they stand, and their links lead somewhere."""

import json
import re
import shutil
import tomllib
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
import yaml

from placecheck.authoring.mistakes import mistakes_in
from placecheck.errors import InputError
from placecheck.judge.known_issues import read_issue_file
from placecheck.kube.manifests import Manifests
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

ROOT = Path(__file__).parents[2]
PINNED_TRACES = ROOT / "scenarios/placecheck_scenarios/kueue/traces/v0.19.2"
# A property test's first examples show that it works.
FEW_EXAMPLES = "from hypothesis import settings\nsettings.register_profile('few', max_examples=3, derandomize=True)\n"


def shows(shown, output):
    pattern = re.escape(shown.strip("\n") + "\n").replace(re.escape("...\n"), "(?:.*\n)*?").replace(r"\.\.\.", ".*")
    return re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in output.strip("\n").splitlines()))


def check_yaml(block):
    path = Path(block.marks.get("title", f".examples/{block.line}.yaml"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")
    data = next(yaml.safe_load_all(block.text), None) or {}
    if "invalid" in block.marks:
        assert list(mistakes_in(path))
    elif "unreadable" in block.marks:
        with pytest.raises(InputError):
            Manifests(system_named("kueue").schemas).read([path])
    elif "steps" in data:
        outcomes = {Runner(options_from({})).run(plan).outcome for plan in load_plans(path)}
        assert outcomes == {"failed" if "fails" in block.marks else "passed"}
    elif "issues" in data:
        assert read_issue_file(path).issues
    elif "kind" in data:
        assert Manifests(system_named("kueue").schemas).read([path]).objects
    elif "jobs" in data:
        (job,) = data["jobs"].values()
        # To PyYAML, the key `on` is true.
        inputs = yaml.safe_load((ROOT / "docs/examples" / Path(job["uses"]).name).read_text())[True]["workflow_call"]
        required = {name for name, each in inputs["inputs"].items() if each.get("required")}
        assert required <= job["with"].keys() <= inputs["inputs"].keys()


def commands_in(block):
    """Each with the output that is shown for it."""
    text = block.text.replace("\\\n", "")
    if block.language == "sh":
        return [(line, "") for line in text.splitlines() if line.strip() and not line.startswith("#")]
    return [each.partition("\n")[::2] for each in re.split(r"(?m)^\$ ", text)[1:]]


def follow(page, shell, pytester):
    """Do all that a page says, in order. Returns the commands and blocks whose shown output could not be compared."""
    outputs, uncompared = [], []
    for block in page.blocks:
        where = f"{page.name}:{block.line}"
        if block.language == "yaml":
            check_yaml(block)
        elif block.language == "python":
            pytester.makeconftest(FEW_EXAMPLES)
            test = pytester.makepyfile(**{f"test_{block.line}": block.text})
            assert shell.placecheck("run", str(test), "--hypothesis-profile=few")[0] == 0, where
        elif block.language in ("sh", "console"):
            for line, shown in commands_in(block):
                if result := shell.line(line):
                    code, out, err = result
                    assert code == int(block.marks.get("exit", 0)) or (shown and code == 1), f"{where}\n{out}{err}"
                    assert not shown.strip() or shows(shown, out) or shows(shown, err + out), f"{where}\n{out}{err}"
                    outputs.append(out)
                elif shown.strip():
                    uncompared.append(line)
        elif block.language == "toml":
            tomllib.loads(block.text)
        elif block.language in ("json", "jsonc"):
            json.loads(block.text)
        if block.language == "text" and not any(shows(block.text, out) for out in outputs):
            uncompared.append(where)
    return uncompared


def has_its_own_test(page):
    """Some pages show the output for input that a test elsewhere builds, and that test reads the page."""
    others = (path for path in (ROOT / "tests").glob("*/test_*.py") if path.parent.name != "docs")
    return any(page.name in path.read_text(encoding="utf-8") for path in others)


def test_the_examples_work(page, shell, pytester, request):
    if "examples/toy" in page.path.read_text(encoding="utf-8"):
        request.getfixturevalue("toy")
    shell.bring_inputs(page)
    uncompared = [each for each in follow(page, shell, pytester) if "--target local" not in each]
    assert not uncompared or has_its_own_test(page), f"give {uncompared} its input in tests/docs/inputs"


def test_the_readme_opens_with_a_bug_that_a_trace_shows(page_at, shell):
    readme = page_at(ROOT / "README.md")
    shell.bring_inputs(readme)
    ((command, shown),) = commands_in(readme.blocks[0])
    code, out, _ = shell.line(command)
    assert code == 1
    assert "rank-order" in shown
    assert shows(shown, out), out
    assert shell.line(command.replace("tests/known_issues/v0.15.2", str(PINNED_TRACES)))[0] == 0


def test_the_tutorial_on_a_real_build(page_at, shell, pytester, kueue_flags):
    shell.build = kueue_flags
    assert follow(page_at(ROOT / "docs/guides/tutorial.md"), shell, pytester) == []


@pytest.mark.parametrize(
    "line",
    [
        "placecheck run --target local --kueue-binary x",
        "placecheck rnu",
        "kubectl get nodes | placecheck place - --nope",
        "pytest --placecheck-nope=1",
    ],
)
def test_a_wrong_option_is_noticed_without_running_it(shell, line):
    with pytest.raises((AssertionError, KeyError, click.UsageError)):
        shell.line(line)


def test_other_output_is_noticed():
    assert shows("...\nb ...: 1\n...", "a\nb c: 1\n")
    assert not shows("...\nb: 1\n...", "a\nb: 12\n")
    assert not shows("b", "a\nb\n")


@pytest.mark.parametrize(
    ("right", "wrong", "rule"), [(">= count", ">= 0", "capacity"), (">= count", "> count", "needless-refusal")]
)
def test_the_shared_rules_judge_the_toy(page_at, shell, toy, right, wrong, rule):
    source = toy / "__init__.py"
    source.write_text(source.read_text().replace(right, wrong))
    shutil.rmtree(toy / "__pycache__", ignore_errors=True)
    blocks = page_at(ROOT / "docs/development/adding-a-system.md").blocks
    (scenario,) = (each for each in blocks if each.marks.get("title") == "toy.scenario.yaml")
    Path("toy.yaml").write_text(scenario.text)
    (plan,) = load_plans(Path("toy.yaml"))
    assert rule in {finding.check for finding in Runner(options_from({})).run(plan).findings}


def test_the_commands_for_authors_know_the_toy(shell, toy):
    assert "toy" in json.loads(shell.placecheck("scenarios", "schema")[1])["properties"]
    shell.placecheck("scenarios", "new", "a", "--system", "toy")
    assert "toy v1.0.0: 1 passed" in shell.placecheck("run", "a.scenario.yaml")[1]


def test_the_readme_leads_to_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Documentation")[2]
    pages = sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md"))
    assert [page for page in pages if f"({page})" not in table] == []


def anchors_of(page):
    """As GitHub makes them from headings."""
    seen, anchors = Counter(), set()
    for opening, heading in zip(page.tokens, page.tokens[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(each.content for each in heading.children if each.type in ("text", "code_inline"))
            anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            anchors.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
            seen[anchor] += 1
    return anchors


def test_the_links_lead_somewhere(page, page_at):
    inline = [each for token in page.tokens for each in token.children or ()]
    links = {each.attrGet("href") or each.attrGet("src") for each in inline if each.type in ("link_open", "image")}
    broken = []
    for link in (each for each in map(urlsplit, links) if not each.scheme):
        path = (page.path.parent / unquote(link.path)).resolve() if link.path else page.path
        if not path.exists() or (
            link.fragment and path.suffix == ".md" and unquote(link.fragment) not in anchors_of(page_at(path))
        ):
            broken.append(link.geturl())
    assert broken == []
