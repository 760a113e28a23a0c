"""A scheduler that puts all pods of a Job on the first node with room, and writes that node into an annotation."""

from placecheck.errors import FieldError, UnsupportedError
from placecheck.jobs import JOB_SCHEMAS, KINDS
from placecheck.kube.nodes import HOSTNAME, read_node
from placecheck.kube.objects import annotations_of, holds, key_of, merged
from placecheck.kube.pods import read_needs
from placecheck.kube.quantity import add, copies
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.model.findings import Finding, Rule
from placecheck.model.observation import Gang, Locality, Mode, Observation, Placement, PodSet, Pool, State
from placecheck.model.protocols import Dialect, System
from placecheck.model.releases import Release
from placecheck.model.steps import Submit

# The node of a job, or nothing if it waits.
NODE = "toy.example/node"


def needs_of(job):
    return read_needs(job["spec"]["template"]["spec"])


def count_of(job):
    return job["spec"].get("parallelism", 1)


class ToyDialect(Dialect):
    """Turns shorthand into the system's manifests, and refuses what the system cannot say."""

    def __init__(self, section, site):
        if section is not None:
            raise FieldError((), "the toy has no settings")

    def annotations(self, locality, hint):
        if hint or locality not in (Locality(), Locality(Mode.REQUIRED, HOSTNAME)):
            raise FieldError((), "the toy knows only `required: host`")
        return {}

    def enqueue(self, objects, queueing):
        if objects[-1]["kind"] != "Job":
            raise FieldError((), "the toy places only Jobs")
        # A suspended Job gets no pods, so only the decision is judged.
        return [merged(job, {"spec": {"suspend": True}}) for job in objects]


def gang_of(job):
    node, count = annotations_of(job).get(NODE), count_of(job)
    if holds(job, "Complete"):
        return Gang(key_of(job), State.FINISHED)
    placement = Placement((HOSTNAME,), (((node,), count),)) if node else None
    pods = PodSet("main", count, needs_of(job), Locality(Mode.REQUIRED, HOSTNAME), pools=("all",), placement=placement)
    state = State.UNANSWERED if node is None else State.ADMITTED if node else State.PENDING
    return Gang(key_of(job), state, (pods,))


def observe(objects, rejections=()):
    """Reads the API objects of any target. The judges see nothing else."""
    return Observation(
        nodes={node.name: node for node in map(read_node, objects.of("Node"))},
        pools={"all": Pool("all", (HOSTNAME,), noun="pool")},
        gangs={key_of(job): gang_of(job) for job in objects.of("Job")},
        objects=objects,
    )


class Reference:
    """Makes the writes that the real system would, on an API server in memory."""

    def __init__(self, api, settings):
        self.api = api

    def admit(self, obj):
        return obj

    def notice(self, old, new):
        if new and new["kind"] == "Pod":
            raise UnsupportedError("the reference does not model other pods")

    def follow(self, witness):
        pass

    def explain(self, observation):
        return observation

    def act(self):
        nodes = [read_node(obj) for obj in self.api.objects().of("Node")]
        jobs = [job for job in self.api.objects().of("Job") if not holds(job, "Complete")]
        free = {node.name: dict(node.allocatable) for node in nodes}
        for job in jobs:
            add(free.get(annotations_of(job).get(NODE), {}), needs_of(job).cost, -count_of(job))
        for job in (job for job in jobs if not annotations_of(job).get(NODE)):
            needs, count = needs_of(job), count_of(job)
            suitable = (node.name for node in nodes if node.usable and not needs.obstacle(node))
            chosen = next((name for name in suitable if copies(needs.cost, free[name]) >= count), "")
            if chosen != annotations_of(job).get(NODE):
                self.api.patch(key_of(job), {"metadata": {"annotations": {NODE: chosen}}})
                return True
        return False


def stays_suspended(transition):
    for job in transition.after.objects.of("Job"):
        if not job["spec"].get("suspend"):
            yield Finding("the toy must not start a job", key_of(job), wanted="suspended", observed="running")


def submissions(objects, others=()):
    for obj in objects:
        if obj["kind"] in KINDS and obj["kind"] != "Job":
            raise UnsupportedError(f"the toy places only Jobs, and not {key_of(obj)}")
    jobs = [Submit(key_of(obj), (obj,)) for obj in objects if obj["kind"] == "Job"]
    return [obj for obj in objects if obj["kind"] != "Job"], jobs


Toy = System(
    name="toy",
    releases=[Release("v1.0.0")],
    schemas={each.kind: each for each in (*CORE_SCHEMAS, *JOB_SCHEMAS)},
    dialect=ToyDialect,
    submissions=submissions,
    pod_sets=lambda submit, objects: {submit.job.name: ["main"]},
    observer=lambda settings: observe,
    reference=Reference,
    # The only one here that could be left out.
    rules=[Rule("stays-suspended", stays_suspended)],
)
