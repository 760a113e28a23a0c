"""Jobs of every kind, sized against a cluster: exact fits, one pod short or over, and the edges of validation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hypothesis import strategies as st

from placecheck.errors import InputError, unknown
from placecheck.jobs import SECTIONS
from placecheck.kube.objects import Obj
from placecheck.kube.quantity import exact
from placecheck.scenario.cluster import Cluster
from placecheck.strategies._clusters import POOLS, RESOURCES, TAINT
from placecheck.strategies._draws import one_in, pick
from placecheck.strategies._kinds import MORE_KINDS

# Keeps a pod set that exactly fits a huge node from having millions of pods.
MAX_PODS = 40
# The edges of validation, and mixtures that few users write. A scenario tries one of them at most, because a scheduler
# that stumbles over one says nothing useful about the jobs that follow.
EDGES = (
    "remainder",
    "leader count",
    "pod sets",
    "own filters",
    "own resources",
    "no requests",
    "mixed group",
    "partial slices",
)


def draw_edge(draw: st.DrawFn) -> str | None:
    return pick(draw, EDGES) if one_in(draw, 4) else None


@dataclass(frozen=True)
class Setting:
    """What the jobs of one scenario share."""

    levels: Sequence[str]
    # The path and the allocatable resources of each node.
    nodes: Sequence[tuple[Sequence[str], Obj]]
    kinds: Sequence[str]
    resources: Sequence[str] = RESOURCES
    most_pods: int = MAX_PODS
    edge: str | None = None
    habits: frozenset[str] = frozenset()


class Draft:
    """One job in the making: the template of its workers, and how many there are."""

    def __init__(self, draw: st.DrawFn, setting: Setting) -> None:
        self.draw, self.levels, self._edge = draw, setting.levels, setting.edge
        self.habits = {each for each in sorted(setting.habits) if not one_in(draw, 5)}
        available = [each for each in setting.resources if any(each in allocatable for _, allocatable in setting.nodes)]
        self.resource = pick(draw, available or ["cpu"])
        self.size = pick(draw, (1, 2, 1, 3))
        self.template: Obj = {"resources": self._resources(), **self.locality(), **self.filters()}
        self.count = self._count(setting.nodes, setting.most_pods)
        if "layers" in self.habits and len(self.levels) > 1:
            self._layer(setting.nodes, setting.most_pods)
        elif one_in(draw, 3):
            self._slice()

    def tries(self, edge: str) -> bool:
        return edge == self._edge and self.draw(st.booleans())

    def _resources(self) -> Obj:
        resources: Obj = {self.resource: self.size}
        if one_in(self.draw, 6):
            resources = {pick(self.draw, ("memory", *RESOURCES)): pick(self.draw, (1, 0, "1T"))} | resources
        return resources

    def locality(self) -> Obj:
        modes = ("required", "preferred", "required", "preferred", "unconstrained", None)
        mode = pick(self.draw, [each for each in modes if each in self.habits] or modes)
        return {} if mode is None else {mode: True if mode == "unconstrained" else pick(self.draw, self.levels)}

    def filters(self) -> Obj:
        if "preference" not in self.habits and not one_in(self.draw, 4):
            return {}
        pool = pick(self.draw, POOLS)
        preference: Obj = {"prefers": [{"weight": 10, "labels": {"pool": [pool]}}]}
        others: list[Obj] = [{"nodeSelector": {"pool": pool}}, {"tolerations": TAINT}, {"affinity": {"pool": [pool]}}]
        return preference if "preference" in self.habits else pick(self.draw, [*others, preference])

    def _room(self, allocatable: Obj) -> int:
        return int(exact(allocatable.get(self.resource, 0)) // self.size)

    def _count(self, nodes: Sequence[tuple[Sequence[str], Obj]], most: int) -> int:
        """Often just what one domain holds, or one more or less."""
        depth = pick(self.draw, range(len(self.levels) + 1))
        rooms: Counter[Sequence[str]] = Counter()
        for path, allocatable in nodes:
            rooms[tuple(path[:depth])] += self._room(allocatable)
        if one_in(self.draw, 3) or not rooms:
            return self.draw(st.integers(1, min(most, 8)))
        room = pick(self.draw, sorted(rooms.values()))
        return max(1, min(most, room + pick(self.draw, (0, -1, 1, -2, -(room // 2)))))

    def _slice(self) -> None:
        """Mostly slices that nest, divide the count, and lie at or below the named level. Sometimes not."""
        named = self.template.get("required") or self.template.get("preferred") or self.levels[0]
        below = self.levels if one_in(self.draw, 12) else self.levels[self.levels.index(named) :]
        chosen = self.draw(st.lists(st.sampled_from(below), min_size=1, max_size=3, unique=True))
        size, sizes = 1, {}
        for level in sorted(chosen, key=self.levels.index, reverse=True):
            size *= pick(self.draw, (2, 1, 2, 3))
            sizes[level] = size
        self.template["slices"] = dict(reversed(sizes.items()))
        if not self.tries("remainder"):
            self.count = max(size, self.count - self.count % size)

    def _layer(self, nodes: Sequence[tuple[Sequence[str], Obj]], most: int) -> None:
        """Slices within slices, as many as the hosts can take of the inner ones, or somewhat fewer."""
        outer = pick(self.draw, range(len(self.levels) - 1))
        for mode in self.template.keys() & {"required", "preferred"}:
            self.template[mode] = pick(self.draw, self.levels[: max(outer, 1)])
        inner = pick(self.draw, (2, 3, 2))
        size = inner * pick(self.draw, (1, 2, 1))
        self.template["slices"] = {self.levels[outer]: size, self.levels[-1]: inner}
        room = sum(self._room(allocatable) // inner * inner for _, allocatable in nodes)
        self.count = size * max(1, min(room, most) * pick(self.draw, (2, 3, 4)) // 4 // size)

    def at_most(self, count: int) -> "Draft":
        """Slices that no longer divide the count go, unless that is the edge to try."""
        self.count = min(self.count, count)
        if any(self.count % size for size in self.template.get("slices", {}).values()) and not self.tries("remainder"):
            del self.template["slices"]
        return self

    def leader(self) -> Obj:
        """What a leader overrides. It is often unlike its workers."""
        grouped = bool(self.template.get("group"))
        own: Obj = {"resources": self.template["resources"] | {self.resource: pick(self.draw, (self.size, 1, 2, 4))}}
        if self.tries("own resources") or (not grouped and one_in(self.draw, 6)):
            own["resources"] = pick(self.draw, ({"memory": "1Gi"}, {"cpu": "100m"}, {self.resource: 0}))
        if self.tries("no requests"):
            own["resources"] = {}
        if self.tries("own filters") or not grouped:
            own |= self.filters()
        if self.tries("mixed group") or (not grouped and self.draw(st.booleans())):
            own |= self.locality()
        return own

    def maybe_group(self) -> "Draft":
        """Mostly a group that the webhooks allow: with a level, and without slices."""
        if "layers" not in self.habits and ("group" in self.habits or self.draw(st.booleans())):
            self.template["group"] = True
            if not self.tries("mixed group"):
                self.template.pop("slices", None)
            if self.template.keys().isdisjoint({"required", "preferred"}) and not self.tries("mixed group"):
                self.template.pop("unconstrained", None)
                self.template["required"] = pick(self.draw, self.levels)
        return self

    def minimum(self) -> Obj:
        partial = self.tries("partial slices") if "slices" in self.template else one_in(self.draw, 4)
        return {"minPods": self.draw(st.integers(1, self.count - 1))} if partial and self.count > 1 else {}

    def pod_sets(self) -> Obj:
        """The workers, and often a leader before or after them. Now and then a leader of several pods, or of none."""
        sets = {"workers": {"pods": self.count}}
        if "group" in self.habits or one_in(self.draw, 4 if "layers" in self.habits else 2):
            self.maybe_group()
            for name in ("leader", "extra")[: 1 + self.tries("pod sets")]:
                count = pick(self.draw, (2, 0, 3)) if self.tries("leader count") else 1
                own = {"pods": count, **self.leader(), "slices": {}}
                sets = sets | {name: own} if one_in(self.draw, 3) else {name: own} | sets
        return sets


def _workload(draft: Draft) -> Obj:
    sets = draft.pod_sets()
    sets["workers"] |= draft.minimum()
    return {"podSets": sets}


def _job(draft: Draft) -> Obj:
    return {"pods": draft.count, **draft.minimum(), **({"indexed": False} if one_in(draft.draw, 10) else {})}


def _mpijob(draft: Draft) -> Obj:
    return {
        "workers": draft.maybe_group().count,
        "runLauncherAsWorker": draft.draw(st.booleans()),
        "launcher": draft.leader(),
    }


def _trainjob(draft: Draft) -> Obj:
    fields: Obj = {"numNodes": draft.count}
    if draft.draw(st.booleans()):
        as_node = draft.maybe_group().draw(st.booleans())
        fields = {
            "runtime": "mpi",
            "numNodes": draft.count + as_node,
            "runLauncherAsNode": as_node,
            "launcher": draft.leader(),
            "launcherLast": one_in(draft.draw, 3),
        }
    return fields | ({"initializers": {"dataset": {"resources": {draft.resource: 1}}}} if one_in(draft.draw, 5) else {})


def _jobset(draft: Draft) -> Obj:
    sets = draft.pod_sets()
    replicas = pick(draft.draw, [each for each in (1, 2, 3, 4) if draft.count % each == 0])
    return {"jobs": sets | {"workers": {"replicas": replicas, "pods": draft.count // replicas}}}


def _lws(draft: Draft) -> Obj:
    if draft.draw(st.booleans()):
        return {"size": draft.maybe_group().count + 1, "leader": draft.leader()}
    return {"size": draft.count}


def _pytorchjob(draft: Draft) -> Obj:
    return {"workers": draft.maybe_group().count, "master": draft.leader()}


def _podgroup(draft: Draft) -> Obj:
    # Each pod is an object of its own, which makes large groups slow.
    return {"roles": draft.at_most(6).pod_sets()}


def _pod(draft: Draft) -> Obj:
    draft.at_most(1)
    return {}


def _ray_cluster(draft: Draft) -> Obj:
    """A head and workers, in replicas of one host or of several. Often a second group, which may be empty."""
    draw, count = draft.draw, draft.maybe_group().count
    hosts = pick(draw, [each for each in (1, 1, 2, 3, 4) if count % each == 0])
    fields = {"head": draft.leader()}
    workers = {"workers": count // hosts, "numOfHosts": hosts}
    if not one_in(draw, 3):
        return fields | workers
    extra = {"workers": pick(draw, (1, 2, 0)), **draft.leader(), "slices": {}, "group": draft.tries("pod sets")}
    groups = {"worker": workers, "extra": extra}
    return fields | {"workerGroups": dict(reversed(groups.items())) if one_in(draw, 3) else groups}


def _rayjob(draft: Draft) -> Obj:
    fields = _ray_cluster(draft)
    mode = pick(draft.draw, ("K8sJobMode", "HTTPMode", "SidecarMode", "K8sJobMode", "InteractiveMode"))
    has_template = mode == "K8sJobMode" and draft.draw(st.booleans())
    return fields | ({"submitter": draft.leader()} if has_template else {"submissionMode": mode})


_KINDS: dict[str, Callable[[Draft], Obj]] = {
    "workload": _workload,
    "job": _job,
    "mpijob": _mpijob,
    "trainjob": _trainjob,
    "jobset": _jobset,
    "lws": _lws,
    "pytorchjob": _pytorchjob,
    "podgroup": _podgroup,
    "pod": _pod,
    "raycluster": _ray_cluster,
    "rayjob": _rayjob,
    "rayservice": _ray_cluster,
    **MORE_KINDS,
}
# A SparkApplication needs a feature gate, and so is drawn only where it is asked for.
JOB_KINDS = tuple(kind for kind in _KINDS if kind != "spark")
# A job of one of these never finishes, and can only be deleted.
LASTING_KINDS = frozenset(name for name, section in SECTIONS.items() if section.kind and not section.kind.finishes)
RAY_KINDS = ("raycluster", "rayjob", "rayservice")


def survey(cluster: Obj) -> tuple[list[str], list[tuple[Sequence[str], Obj]]]:
    """The cluster's levels, and the path and allocatable resources of each node."""
    made = Cluster(cluster)
    nodes = [obj for obj in made.manifests() if obj["kind"] == "Node"]
    paths = [[node["metadata"]["labels"].get(label, "") for label in made.levels.values()] for node in nodes]
    return list(made.levels), [(path, node["status"]["allocatable"]) for path, node in zip(paths, nodes, strict=True)]


def draw_job(draw: st.DrawFn, setting: Setting, name: str) -> Obj:
    kind, draft = pick(draw, setting.kinds), Draft(draw, setting)
    own = _KINDS[kind](draft)
    return {kind: name, **own, **draft.template}


def checked_kinds(kinds: Sequence[str]) -> Sequence[str]:
    for kind in kinds or [""]:
        if kind not in _KINDS:
            raise InputError(unknown("kind of job", kind, _KINDS))
    return kinds


def jobs(cluster: Obj, *, name: str = "train", kinds: Sequence[str] = JOB_KINDS) -> st.SearchStrategy[Obj]:
    """A job for `submit`, sized against any `cluster` section. Some are at the edge of what a webhook accepts."""
    levels, nodes = survey(cluster)
    checked_kinds(kinds)
    return st.composite(lambda draw: draw_job(draw, Setting(levels, nodes, kinds, edge=draw_edge(draw)), name))()
