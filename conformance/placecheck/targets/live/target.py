"""What every live target does around a scenario, wherever its cluster comes from."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube.objects import Obj, Objects, RefusedError, dig
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.protocols import System, Target
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan, Settings
from placecheck.targets.builds import describe, require_version, settings_for, version_for
from placecheck.targets.live.asking import OwnDefaults
from placecheck.targets.live.client import HttpError
from placecheck.targets.live.clock import clock
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.timing import counts_on_real_time
from placecheck.targets.trace_file import Trace, trace_output, write_trace


def _event_line(event: Obj) -> str:
    when = event.get("eventTime") or event.get("lastTimestamp") or event["metadata"]["creationTimestamp"]
    subject = "/".join(str(dig(event, "involvedObject", part)) for part in ("kind", "name"))
    return f"{when} {event.get('type', '')} {event.get('reason', '')} {subject}: {event.get('message', '')}\n"


def evidence_files(objects: Objects, events: Iterable[Obj], logs: Mapping[str, str]) -> dict[str, str]:
    """`placecheck audit` reads `objects.json`. No Secret or ConfigMap is ever among the objects."""
    dump = {"apiVersion": "v1", "kind": "List", "items": list(objects)}
    uids = {obj["metadata"]["uid"] for obj in objects}
    own = (event for event in events if dig(event, "involvedObject", "uid") in uids)
    return {
        "objects.json": json.dumps(dump, indent=1) + "\n",
        "events.txt": "".join(sorted(map(_event_line, own))),
        **{f"{name}.log": text for name, text in logs.items()},
    }


class LiveTarget(Target):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._defaults = {name: OwnDefaults(system_named(name), options) for name in options.supplied}
        self._failures: list[tuple[tuple[str, Settings], TargetError | UnsupportedError]] = []

    def _turn(self, system: System, plan: Plan, settings: Settings) -> AbstractContextManager[None]:
        """Lasts for as long as the scenario may use the cluster."""
        return nullcontext()

    @abstractmethod
    def _begin(self, system: System, plan: Plan, settings: Settings) -> LiveSession:
        """Have the build run with these settings, in a cluster that holds no other scenario."""

    @abstractmethod
    def _finish(self) -> None:
        """Raises TargetError unless the system was alive to give the verdicts."""

    def _abandon(self) -> None:
        """Nothing is known of the cluster's state, so the next scenario starts afresh."""
        self.close()

    def _begin_if_meant(self, system: System, plan: Plan, settings: Settings) -> LiveSession:
        """A build that a scenario is not for may refuse to start with its settings, before it has said its version."""
        try:
            return self._begin(system, plan, settings)
        except TargetError:
            if plan.versions:
                build = self._begin(system, plan, self._options.of(system.name).settings).build
                self._abandon()
                require_version(plan, build)
            raise

    @contextmanager
    def open(self, system: System, plan: Plan) -> Iterator[LiveSession]:
        if self._options.record:
            trace_output(self._options.record, plan.id).check()
        settings = settings_for(plan, self._options)
        clock.set(self._options.time_scale, real_time=counts_on_real_time(plan))
        with self._turn(system, plan, settings):
            try:
                session = self._begin_if_meant(system, plan, settings)
            except UnsupportedError as error:
                self._keep(Trace(plan.id, plan.digest, None, unsupported=str(error)))
                raise
            declined = None
            try:
                try:
                    yield session
                except (InputError, UnsupportedError) as error:
                    declined = error
                self._finish()
            except BaseException:
                self._abandon()
                raise
            self._keep(session.trace)
            if declined:
                raise declined

    @contextmanager
    def _starting(self, system: System, settings: Settings) -> Iterator[None]:
        """What has failed to start once is no scenario's doing, and is not tried again for each."""
        for tried, failure in self._failures:
            if tried == (system.name, settings):
                raise failure
        try:
            yield
        except (TargetError, UnsupportedError, HttpError, RefusedError) as error:
            failure = error if isinstance(error, UnsupportedError) else TargetError(str(error))
            self._failures.append(((system.name, settings), failure))
            raise failure from None

    def _describe(self, system: System, settings: Settings, reported: str, gates: Mapping[str, bool]) -> Build:
        """The build that runs with these settings, and has reported this version and these gates."""
        version = version_for(system, reported, self._options)
        return describe(system, version, self._defaults[system.name].left_out_of(settings), gates, self._options)

    def _keep(self, trace: Trace) -> None:
        if self._options.record:
            write_trace(self._options.record, trace)
