"""Predicting where the jobs of plain manifests go."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from placecheck.errors import FieldError, InputError, unknown
from placecheck.kube.bystanders import counted_kinds, passed_over
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.kube.flaws import first_flaw, idle_fields
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.kube.references import dangling
from placecheck.model.build import Build
from placecheck.model.fields import at
from placecheck.model.findings import Sight
from placecheck.model.observation import Cause, Gang, Observation, Reason, State
from placecheck.model.options import Options
from placecheck.model.protocols import Dump, System
from placecheck.model.steps import Apply, Plan, Step, jobs_in, objects_in
from placecheck.runner.overrides import notes_on_overrides, overridden
from placecheck.scenario.cluster import Cluster, cluster_from
from placecheck.targets.builds import chosen_release, describe, version_for
from placecheck.targets.reference import Simulation
from placecheck.targets.validation import given_crds, refuse_invalid


def _set_up(objects: Sequence[Obj], dump: Dump) -> Step:
    edits = list(dump.edits(objects))
    at_first = {id(meant): created for created, meant in edits}
    creation = Apply(tuple(at_first.get(id(obj), obj) for obj in objects))
    return Step("set up", (creation, Apply(tuple(meant for _, meant in edits))) if edits else (creation,))


def plan_of(system: System, manifests: Manifests, *, pods: bool = False, may_lack_jobs: bool = False) -> Plan:
    """Everything that is not a job exists first. Then the jobs come one at a time, in input order."""
    objects, submits = system.submissions(manifests.objects, manifests.others)
    if not (submits or may_lack_jobs or any(map(system.dump.origin, objects))):
        remark = f"; passed over: {counted_kinds(manifests.others)}" if manifests.others else ""
        raise InputError(f"there is no job in the input{remark}")
    steps = [_set_up(objects, system.dump), *(Step(f"submit {each.job.name}", (each,)) for each in submits)]
    return Plan("manifests", "manifests", system.name, steps, pods=pods or system.binds_pods)


def with_checks_passed(system: System, plan: Plan) -> Plan:
    if system.passing_checks is None:
        raise InputError(f"--assume-checks-pass is not for --system {system.name}")
    return system.passing_checks(plan)


def _stated_release(system: System, options: Options) -> str:
    """The version to predict. The answer of one release must never be given for another."""
    stated = version_for(system, system.newest.version, options)
    if stated != chosen_release(system, options).version:
        listed = " and ".join(each.version for each in system.releases)
        raise InputError(f"the reference does not model {system.name} {stated}; it models {listed}")
    return stated


def _check_features(system: System, build: Build) -> None:
    """A feature that is asked for must never be dropped in silence."""
    for name in build.overrides:
        if name not in system.all_features:
            raise InputError(unknown("feature", name, system.all_features))
        with_it, without = (replace(build, features=frozenset(own)) for own in ([name], []))
        if system.terms(with_it) == system.terms(without):
            raise InputError(f"--with-feature {name} would change no prediction; {system.advisor.on_idle_feature}")


def generated_nodes(given: str, system: System, objects: Sequence[Obj]) -> list[Obj]:
    """The nodes of a cluster that is given by its sizes, or by a file that holds a scenario's `cluster` section."""
    if any(obj["kind"] == "Node" for obj in objects):
        raise InputError("--cluster is for manifests without Nodes, and these have some")
    source = None if "=" in given and not given.endswith((".yaml", ".yml", ".json")) else read_source(given)
    try:
        documents = source.documents(plain_scalar) if source else [cluster_from(given)]
        if len(documents) != 1 or documents[0] is None:
            raise FieldError((), "expected one document, with what a scenario has under `cluster`")
        # The section may have its heading, and so may be that of a whole scenario.
        heading = ("cluster",) if isinstance(documents[0], dict) and "cluster" in documents[0] else ()
        with at(*heading):
            cluster = Cluster(dig(documents[0], *heading), taint_unready=system.binds_pods)
            cluster.suit(objects, system.schemas)
            return cluster.manifests()
    except FieldError as error:
        raise (source.blame(error) if source else InputError(f"--cluster: {error}")) from None


def gaps_in(observation: Observation, dump: Dump, *, generated: bool) -> Iterator[str]:
    if not observation.nodes:
        yield "the input holds no Node; add the output of `kubectl get nodes -o yaml`, or give --cluster"
    yield from dump.gaps(observation)
    if generated:
        offered = {name for node in observation.nodes.values() for name in node.allocatable}
        wanted = {name for gang in observation.gangs.values() for each in gang.pod_sets for name in each.needs.requests}
        for name in sorted(wanted - offered):
            yield f"no generated node has any {name}; add it to --cluster, as in host=8,{name}=8"
        labels = {pair for node in observation.nodes.values() for pair in node.labels.items()}
        pod_sets = (each for gang in observation.gangs.values() for each in gang.pod_sets)
        for name, value in sorted({pair for each in pod_sets for pair in each.needs.selector.items()} - labels):
            yield f"no generated node has the label {name}={value}; add label:{name}={value} to --cluster"


def _with_growth_noted(gangs: Sequence[Gang], observation: Observation, dump: Dump) -> Iterator[Gang]:
    """An elastic job of a dump that waits to grow has two gangs. Once the larger has a place, the smaller is gone."""
    replaced = {gang.key: dump.replaces(observation.objects.get(gang.key) or {}) for gang in gangs}
    for gang in gangs:
        earlier = observation.gangs.get(key) if (key := replaced[gang.key]) else None
        if earlier and earlier.state is State.ADMITTED:
            growth = Reason(f"its job waits to grow, and meanwhile runs as {earlier.key}")
            yield replace(gang, reasons=(*gang.reasons, growth))
        elif gang.state is not State.FINISHED or gang.key not in replaced.values():
            yield gang


@dataclass(frozen=True)
class Prediction:
    system: System
    plan: Plan
    build: Build
    observation: Observation
    # In input order, after those of a dump.
    gangs: list[Gang]

    def origin(self, gang: Gang) -> Key | None:
        """For a gang that comes from a dump, the job that it stands for."""
        return self.system.dump.origin(self.observation.objects.get(gang.key) or {})

    def news(self) -> list[Gang]:
        """The new jobs, and those of a dump that have gained or lost a place. Without new jobs, all."""
        given = {key_of(obj): obj for obj in objects_in(self.plan.steps[:1], Apply) if obj["kind"] != "Node"}

        def has_changed(gang: Gang) -> bool:
            was = given.get(gang.key, {})
            runs = gang.state in (State.ADMITTED, State.RESERVED)
            return runs != bool(was) or sum(gang.evictions.values()) > self.system.dump.evictions(was)

        if all(map(self.origin, self.gangs)):
            return self.gangs
        return [gang for gang in self.gangs if not self.origin(gang) or has_changed(gang)]

    def named(self, name: str) -> list[Gang]:
        """By the name of a job, of one of its replicas or of what stands for it, with or without `namespace/`."""

        def names(gang: Gang) -> set[str]:
            keys = filter(None, (gang.key, gang.job, self.origin(gang)))
            return {each for key in keys for each in (key.name, f"{key.namespace}/{key.name}")}

        if found := [gang for gang in self.gangs if name in names(gang)]:
            return found
        raise InputError(unknown("job", name, ((self.origin(gang) or gang.job).name for gang in self.gangs)))


def place(
    system: System,
    paths: Sequence[Path | str],
    options: Options,
    warn: Callable[[str], None] = lambda line: None,
    cluster: str | None = None,
    *,
    assume_checks: bool = False,
) -> Prediction:
    manifests = Manifests(system.schemas, overriding=True).read_input(paths)
    for line in notes_on_overrides(manifests):
        warn(line)
    manifests = overridden(manifests)
    if cluster is not None:
        manifests.objects[:0] = generated_nodes(cluster, system, manifests.objects)
    for line in (*dangling(manifests, manifests.objects), *first_flaw(manifests), *idle_fields(manifests)):
        warn(line)
    plan = plan_of(system, manifests)
    refuse_invalid(system, plan, manifests, given_crds(system, options))
    plan = with_checks_passed(system, plan) if assume_checks else plan
    settings = system.settings_among(manifests, options.of(system.name).settings)
    for line in (*manifests.notes, *passed_over(manifests.unheeded())):
        warn(line)
    build = describe(system, _stated_release(system, options), settings, {}, options)
    _check_features(system, build)
    # Pods matter once the scheduler looks at those that are bound, or waits until they are ready.
    pods_matter = system.terms(build).sight is not Sight.NO_PODS or system.demands(plan, build.settings).ready_pods
    plan = replace(plan, pods=plan.pods or pods_matter)
    simulation = Simulation(system, plan, build)
    for step in plan.steps:
        simulation.perform(step)
    observation = simulation.observe()
    order = {job: position for position, job in enumerate(jobs_in(plan.steps))}
    if system.binds_pods and (foreign := order.keys() - {gang.job for gang in observation.gangs.values()}):
        raise InputError(
            f"the schedulerName of {min(foreign, key=order.__getitem__)} is not that of {system.name}'s scheduler; "
            f"if yours has another name, give --{system.name}-config"
        )
    for line in gaps_in(observation, system.dump, generated=cluster is not None):
        warn(line)
    gangs = sorted(observation.gangs.values(), key=lambda gang: (order.get(gang.job, -1), gang.replica or 0))
    silence = (Reason(system.advisor.on_silence),)
    gangs = [replace(gang, reasons=silence) if gang.state is State.UNANSWERED else gang for gang in gangs]
    if assume_checks:
        gangs = [replace(gang, reasons=tuple(r for r in gang.reasons if r.cause is not Cause.CHECK)) for gang in gangs]
    gangs = list(_with_growth_noted(gangs, observation, system.dump))
    return Prediction(system, plan, build, observation, gangs)
