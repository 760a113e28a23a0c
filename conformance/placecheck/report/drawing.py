"""The stored pictures of a result, spelled out as the boxes and chips that the page shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj
from placecheck.report.comparison import subject_in

# As many as the style sheet has.
_COLOURS, _SHAPES = 8, 3
# A longer run of pods is one chip.
_MAX_CHIPS = 8


class Chip(NamedTuple):
    text: str
    style: str
    title: str = ""


@dataclass
class Box:
    name: str
    boxes: dict[str, "Box"] = field(default_factory=dict)
    chips: list[Chip] = field(default_factory=list)
    down: bool = False
    # The other side has something else here.
    differs: bool = False

    def at(self, path: str) -> "Box":
        box = self
        for name in path.split("/"):
            box = box.boxes.setdefault(name, Box(name))
        return box


@dataclass
class Scene:
    """One step."""

    number: int
    title: str = ""
    findings: list[Obj] = field(default_factory=list)
    # Each with `met`, `missed`, or nothing where the findings do not tell.
    statements: list[tuple[Obj, str]] = field(default_factory=list)
    # Each with a chip for every pod set that is drawn.
    jobs: list[tuple[Obj, list[Chip]]] = field(default_factory=list)
    observed: Box | None = None
    wanted: Box | None = None
    by_reference: bool = False
    caption: str = ""
    scheduler_side: Obj | None = None


class _Styles:
    """A job keeps its colour through a scenario, and a pod set its shape."""

    def __init__(self) -> None:
        self._jobs: dict[str, list[str]] = {}

    def of(self, job: str, pod_set: str | None = None) -> str:
        if not job:
            return "other"
        pod_sets = self._jobs.setdefault(job, [])
        if pod_set and pod_set not in pod_sets:
            pod_sets.append(pod_set)
        return f"j{list(self._jobs).index(job) % _COLOURS} s{pod_sets.index(pod_set) % _SHAPES if pod_set else 0}"


def _natural(path: str) -> list[tuple[str, int]]:
    return [(text, int(digits or -1)) for text, digits in re.findall(r"([^0-9]*)([0-9]{0,9})", path)]


def _labels(count: int, rank: int | None = None) -> list[str]:
    if count > _MAX_CHIPS:
        return [f"{count} pods" if rank is None else f"{rank}\N{EN DASH}{rank + count - 1}"]
    return ["" if rank is None else str(rank + index) for index in range(count)]


def _tree(cluster: Obj, groups: Sequence[Obj], styles: _Styles) -> Box:
    root = Box("")
    for path in sorted(cluster["domains"], key=_natural):
        root.at(path)
    for path in cluster.get("down", ()):
        root.at(path).down = True
    for group in groups:
        name = "/".join(filter(None, (group["job"], group.get("podSet")))) or "a pod of no job"
        for side in ("bound", "assigned"):
            style = styles.of(group["job"], group.get("podSet")) + (" hollow" if side == "assigned" else "")
            for path, *run in group.get(side, ()):
                root.at(path).chips += [Chip(text, style, name) for text in _labels(*run)]
    return root


def _held(groups: Sequence[Obj], like: Obj, path: str, *, ranked: bool) -> tuple[int, set[int]]:
    """How many pods of a job or pod set are in or below a domain, and the first of their ranks."""
    own = (each for each in groups if each["job"] == like["job"] and like.get("podSet") in (None, each.get("podSet")))
    spots = [spot for each in own for spot in _spots(each) if f"{spot[0]}/".startswith(f"{path}/")]
    ranks = {rank for _, count, *first in spots if first for rank in range(first[0], first[0] + min(count, 1000))}
    return sum(spot[1] for spot in spots), ranks if ranked else set()


def _spots(group: Obj) -> list[list[Any]]:
    return [*group.get("bound", ()), *group.get("assigned", ())]


def _mark_differences(scene: Scene, wanted: Sequence[Obj], observed: Sequence[Obj]) -> None:
    """Only for a job that a finding names, because what is wanted may leave things out."""
    blamed = {each["job"]["name"] for each in scene.findings if "job" in each}
    for group in (each for each in wanted if each["job"] in blamed):
        ranked = all(len(spot) == 3 for spot in _spots(group))
        for path in {spot[0] for spot in _spots(group)}:
            if _held([group], group, path, ranked=ranked) != _held(observed, group, path, ranked=ranked):
                for root in filter(None, (scene.wanted, scene.observed)):
                    root.at(path).differs = True


def _job_of(finding: Obj) -> str:
    """Where no gang has the name that an expectation gives, the message starts with it."""
    return str(finding["job"]["name"] if "job" in finding else finding["message"].partition(" ")[0])


def _fate(statement: Obj, findings: Sequence[Obj]) -> str:
    """If a job is absent or in another state, nothing else that is stated of it is checked."""
    about = [each for each in findings if _job_of(each) == statement["job"]]
    subject = "/".join(filter(None, (statement["job"], statement.get("podSet"))))
    for finding in about:
        same = subject_in(finding) in (subject, "") and finding.get("promise") == statement.get("promise")
        if same and finding["rule"] == f"expect.{statement['what']}":
            return "" if finding["weight"] == "not judged" else "missed"
    return "" if any(each["rule"] == "expect.state" for each in about) else "met"


def _jobs(state: Obj, styles: _Styles) -> Iterator[tuple[Obj, list[Chip]]]:
    for job in state["jobs"]:
        name = job["name"]
        pod_sets = [each.get("podSet") for each in state["pods"] if each["job"] == name]
        yield job, [Chip("", styles.of(name, each), each or "") for each in pod_sets or [None]]


def _caption(cluster: Obj, *, cut: bool) -> str:
    levels = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(cluster["levels"])
    return ", ".join(filter(None, (levels, plural(cluster["nodes"], "node"), "drawn in part" if cut else "")))


def _with_sides(scenes: Sequence[Scene], sides: Sequence[Obj]) -> list[Scene]:
    """A step in which the scheduler broke down has no picture and no finding, and gets its scene here."""
    by_number = {scene.number: scene for scene in scenes}
    for side in sides:
        by_number.setdefault(side["step"], Scene(side["step"])).scheduler_side = side
    return [by_number[number] for number in sorted(by_number)]


def scenes_of(entry: Obj) -> list[Scene]:
    """A report without pictures still has a scene for each step with a finding."""
    findings: dict[int, list[Obj]] = {}
    for finding in entry.get("findings", ()):
        findings.setdefault(finding["step"], []).append(finding)
    scenes, styles = [], _Styles()
    state: Obj = {"jobs": [], "pods": []}
    for number, step in enumerate(entry.get("steps", ())):
        state |= {name: step[name] for name in ("cluster", "jobs", "pods") if name in step}
        scene = Scene(number, step["title"], findings.pop(number, []), by_reference=step.get("byReference", False))
        scene.statements = [(each, _fate(each, scene.findings)) for each in step.get("stated", ())]
        # The largest pod set gets the plainest shape.
        for group in sorted(state["pods"], key=lambda each: -sum(spot[1] for spot in _spots(each))):
            styles.of(group["job"], group.get("podSet"))
        scene.jobs = list(_jobs(state, styles))
        if step.get("cut") and not (state["jobs"] or state["pods"] or "cluster" in step):
            scene.caption = "not drawn"
        elif "cluster" in state:
            scene.caption = _caption(state["cluster"], cut=step.get("cut", False))
            scene.observed = _tree(state["cluster"], state["pods"], styles)
            if "wanted" in step or scene.by_reference:
                scene.wanted = _tree(state["cluster"], step.get("wanted", ()), styles)
                _mark_differences(scene, step.get("wanted", ()), state["pods"])
        # An empty cluster is drawn again by the next step.
        if number or scene.findings or state["pods"] or len(entry["steps"]) == 1:
            scenes.append(scene)
    scenes += [Scene(number, findings=findings[number]) for number in sorted(findings)]
    return _with_sides(scenes, entry.get("schedulerSide", ()))
