"""The examples of the manual work as they stand."""

import re
from pathlib import Path

PAGES = ("scenarios.md", "koordinator.md")
MANUAL = "".join((Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8") for page in PAGES)


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_the_yaml_examples_pass(pytester):
    for number, text in enumerate(examples("yaml")):
        (pytester.path / f"{number}.scenario.yaml").write_text(text)
    result = pytester.runpytest()
    # A portable scenario is a test for each of its systems.
    result.assert_outcomes(passed=len(examples("yaml")) + MANUAL.count("\nsystem: [kueue, koordinator]"))
    assert result.ret == 0


def test_the_python_example_passes(pytester):
    pytester.makepyfile(*examples("python"))
    pytester.runpytest().assert_outcomes(passed=3)
