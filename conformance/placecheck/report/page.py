"""A report as one HTML page that needs nothing else."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from placecheck.report.comparison import FROM_WORST, Comparison, counts_of, subject_in
from placecheck.report.drawing import scenes_of
from placecheck.report.profiles import standing
from placecheck.report.scheduler_side import remark_heading, remark_text, side_notes
from placecheck.report.text import printable
from placecheck.report.verdict import mark_of


def _asset(name: str) -> tuple[Markup, str]:
    """Its text, and the hash by which the page's policy allows it and nothing else."""
    text = (files("placecheck.report") / "templates" / name).read_text(encoding="utf-8")
    return Markup(text), f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("placecheck.report"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (counts_of, mark_of, remark_heading, remark_text, scenes_of, side_notes, standing, subject_in)
    environment.globals |= {each.__name__: each for each in helpers}
    environment.tests["web_address"] = lambda text: re.fullmatch(r"https?://[!-~]+", text) is not None
    return environment.get_template("page.html")


def as_page(comparison: Comparison) -> str:
    (style, style_hash), (script, script_hash) = _asset("page.css"), _asset("page.js")
    page = _template().render(
        report=comparison,
        marks=FROM_WORST,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{style_hash}'; script-src '{script_hash}'; base-uri 'none'",
    )
    return f"{page}\n"
