"""A recording as a target. It is read by the same observer as a live run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from placecheck.errors import FieldError, InputError, TargetError, UnsupportedError
from placecheck.kube import shapes
from placecheck.kube.objects import Key, Obj, Objects, merged
from placecheck.model.build import Age, Build
from placecheck.model.observation import Observation
from placecheck.model.options import Options
from placecheck.model.protocols import Rejection, System, Target
from placecheck.model.steps import Plan, Settings, Step
from placecheck.targets.builds import chosen_release, version_for, with_overrides
from placecheck.targets.trace_file import IN_MOTION, SUFFIX, Trace, build_from_json, read_trace
from placecheck_scenarios import shipped_traces


def _key(given: dict[str, str]) -> Key:
    return Key(given["kind"], given["namespace"], given["name"])


def _was_recorded_with(given: Settings, plan: Plan, system: System, build: Build) -> bool:
    """Whether a recorded build ran as the command line and the scenario say."""
    bearing, release = system.defaults.bearing, system.release_for(build.version)
    gates = build.gates
    if system.age_of(build) is Age.MODELLED:
        # What it reports includes what the local target switches off for its own sake.
        gates = {**gates, **release.gates, **build.settings.gates}
    has_gates = {**given.gates, **plan.settings.gates}.items() <= gates.items()
    # A scenario that has a configuration may have been recorded on a cluster that has more.
    besides = build.settings.config if plan.settings.config else {}
    wanted = Settings({}, merged(merged(besides, given.config), plan.settings.config), release=release)
    has_config = bearing(wanted) == bearing(replace(wanted, config=build.settings.config))
    return has_gates and (has_config or not given.config)


class RecordReader:
    """Turns the records of a scenario's steps into observations, one after the other."""

    def __init__(self, system: System, build: Build) -> None:
        self._system = system
        self._objects = Objects()
        self._started: Build | None = None
        self._observe = system.observer(build.settings)

    def read(self, record: Obj) -> Observation:
        for obj in record["changed"]:
            self._objects.put(obj)
        for key in record["deleted"]:
            self._objects.remove(_key(key))
        if "schedulerStarted" in record:
            self._started = build_from_json(record["schedulerStarted"])
            self._observe = self._system.observer(self._started.settings)
        rejections = [Rejection(_key(each["job"]), each["message"]) for each in record["rejected"]]
        observation = self._observe(self._objects.copy(), rejections)
        observation = replace(observation, counters_awaited=record.get("countersAwaited", False))
        if "refusal" in record:
            observation = replace(observation, refusal=record["refusal"])
        observation = replace(observation, stopped=record.get("schedulerStopped"), started=self._started)
        observation = replace(observation, unmet_faults=tuple(record.get("unmetFaults", ())))
        if record.get("glimpse") == IN_MOTION:
            excuse = "the cluster had not come to rest, and a retry may be on its way"
            gangs = {key: replace(gang, excuses=(*gang.excuses, excuse)) for key, gang in observation.gangs.items()}
            observation = replace(observation, gangs=gangs)
        return replace(observation, history_unknown=True) if "glimpse" in record else observation


class Replay:
    def __init__(self, system: System, path: Path, trace: Trace, build: Build) -> None:
        self.build = build
        self._system, self._path, self._trace = system, path, trace
        self._records = iter(trace.steps)
        self._reader = RecordReader(system, build)

    def apply(self, step: Step) -> Observation:
        record = next(self._records, None)
        if record is None:
            if self._trace.stopped:
                raise InputError(self._trace.stopped)
            raise TargetError(f"{self._path} ends before the step {step.title!r}; record it again")
        for obj in record["changed"]:
            schema = self._system.schemas.get(obj["kind"])
            try:
                shapes.check(obj, schema.shape if schema else {})
            except FieldError as error:
                culprit = f"{obj['kind']} {obj['metadata']['name']}"
                raise InputError(f"{self._path}: the trace is damaged: {culprit}: {error}") from None
        return self._reader.read(record)


class TraceTarget(Target):
    def __init__(self, options: Options) -> None:
        if options.traces and not options.traces.is_dir():
            raise InputError(f"{options.traces}: no such directory")
        super().__init__(options)

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[Replay]:
        options, supplied = self._options, self._options.of(system.name)
        directory = options.traces or shipped_traces(system.name, chosen_release(system, options).version)
        path = directory / f"{plan.id}{SUFFIX}"
        advice = "record it on a live target with --record DIR, and replay with --traces DIR"
        if not path.is_file():
            raise TargetError(f"there is no trace of {plan.id} in {directory}; {advice}")
        trace = read_trace(path)
        if trace.digest != plan.digest:
            raise TargetError(f"{path} is stale: the scenario's inputs have changed since; {advice}")
        if trace.build is None:
            raise UnsupportedError(trace.unsupported or "the recorded build could not run it")
        if trace.build.system != system.name:
            raise TargetError(f"{path} was recorded on {trace.build.system}, and not on {system.name}; {advice}")
        if not _was_recorded_with(supplied.settings, plan, system, trace.build):
            raise InputError(
                f"{path} was recorded with other gates or another configuration; a replay takes them from the trace"
            )
        features = with_overrides(trace.build.features, system, options.feature_overrides)
        overrides = {**trace.build.overrides, **options.feature_overrides}
        version = version_for(system, trace.build.version, options)
        yield Replay(system, path, trace, replace(trace.build, version=version, features=features, overrides=overrides))
