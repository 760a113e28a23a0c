"""The autoscaler's switches. A Settings' `config` holds them under the names of `Switches`.

No other flag ever reaches the binary, so none can choose a cloud provider or another cluster.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from pydantic import Field
from pydantic.alias_generators import to_camel

from placecheck.errors import FieldError, InputError
from placecheck.kube import go_flags
from placecheck.kube.deployments import command_line, containers_of, image_of
from placecheck.kube.documents import kubectl_scalar, read_source
from placecheck.kube.durations import duration
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig
from placecheck.model.fields import Section, parse
from placecheck.model.packaging import layered, stated_once
from placecheck.model.steps import Settings

_Backoff = Annotated[float, Field(ge=1, le=86_400)]


class Switches(Section):
    batching: bool = False
    batch_size: Annotated[int, Field(ge=1, lt=2**31)] = 10
    timebox: Annotated[float, Field(ge=0, le=86_400)] = 10
    # The autoscaler's own are 60 and 600. These are so long that only `advance` brings a retry, and always the same.
    initial_backoff: _Backoff = 300
    max_backoff: _Backoff = 300
    instance: Annotated[str, Field(pattern=r"^[\w.-]*$")] = ""
    max_nodes_total: Annotated[int, Field(ge=0, lt=2**31)] = 0
    # Pods of a lower priority are expendable: their room counts as free. The probe's pod must stay above it.
    priority_cutoff: Annotated[int, Field(ge=-(2**31), le=2_000_000_000)] = -10
    # Its own is 5.
    qps: Annotated[int, Field(ge=1, le=100_000)] = 1000

    @property
    def per_loop(self) -> int:
        """The most requests that one loop may check."""
        return self.batch_size if self.batching else 1


_FLAGS = {
    "batching": "check-capacity-batch-processing",
    "batch_size": "check-capacity-provisioning-request-max-batch-size",
    "timebox": "check-capacity-provisioning-request-batch-timebox",
    "initial_backoff": "provisioning-request-initial-backoff-time",
    "max_backoff": "provisioning-request-max-backoff-time",
    "instance": "check-capacity-processor-instance",
    "max_nodes_total": "max-nodes-total",
    "priority_cutoff": "expendable-pods-priority-cutoff",
    "qps": "kube-client-qps",
}
_DURATIONS = ("timebox", "initial_backoff", "max_backoff")


def switches_of(config: Obj) -> Switches:
    switches: Switches = parse(Switches, config)
    return switches


def flags(settings: Settings) -> Iterator[str]:
    """A flag that a release may lack is given only if it is needed."""
    switches = switches_of(settings.config)
    for field in sorted({"initial_backoff", "max_backoff", "qps"} | switches.model_fields_set):
        value = getattr(switches, field)
        text = f"{value:.9f}s" if field in _DURATIONS else str(value).lower() if field == "batching" else value
        yield f"--{_FLAGS[field]}={text}"
    yield f"--kube-client-burst={2 * switches.qps}"
    if settings.gates:
        yield "--feature-gates=" + ",".join(go_flags.spell_gates(settings.gates))


def _value(field: str, text: str) -> Any:
    if field in _DURATIONS:
        with suppress(ValueError):
            return duration(text)
    return int(text) if field != "instance" and re.fullmatch(r"-?[0-9]{1,10}", text) else text


def _unmodelled_flags(words: Sequence[str]) -> Iterator[str]:
    """The other flags that bear on a check of capacity: they change the filters, or add pods that do not exist."""
    if go_flags.values(words, "scheduler-config-file"):
        yield "scheduler-config-file"
    for flag in ("enable-proactive-scaleup", "capacity-buffer-pod-injection-enabled"):
        if go_flags.switch(words, flag):
            yield flag


def flagged(words: Sequence[str]) -> Settings:
    """What the autoscaler's command line says. What that leaves out has the autoscaler's own defaults."""
    for flag in _unmodelled_flags(words):
        raise FieldError((), f"--{flag} may change what fits, and is not modelled; leave it out")
    config: Obj = {"initialBackoff": 60, "maxBackoff": 600}
    for field, flag in _FLAGS.items():
        if field == "batching":
            if (on := go_flags.switch(words, flag)) is not None:
                config[field] = on
        elif given := go_flags.values(words, flag):
            config[to_camel(field)] = _value(field, given[-1])
    switches_of(config)
    return Settings(go_flags.gates(go_flags.values(words, "feature-gates")), config)


def read_settings(path: Path | None, gates: Mapping[str, bool]) -> Settings:
    """Read the fields of a scenario's `autoscaler` section, or the flags in the autoscaler's Deployment."""
    if path is None:
        return Settings(dict(gates))
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(kubectl_scalar)) if each is not None]
    for index, document in documents:
        is_deployment = dig(document, "kind") == "Deployment"
        if is_deployment or (len(documents) == 1 and dig(document, "kind") is None):
            words = [word for each in containers_of(document) for word in command_line(each)] if is_deployment else []
            with source.blamed(index):
                own = flagged(words) if is_deployment else Settings(config=document)
                switches_of(own.config)
            return Settings({**own.gates, **gates}, own.config)
    raise InputError(f"{path}: expected the autoscaler's Deployment, or a mapping such as `batching: true`")


def bearing(settings: Settings) -> Settings:
    return Settings(settings.gates, switches_of(settings.config).model_dump(exclude_defaults=True, exclude={"qps"}))


_PROGRAM = "cluster-autoscaler"


def _of_deployment(obj: Obj) -> Settings | None:
    for container in containers_of(obj):
        words = command_line(container)
        programs = [image_of(container)[0], *(PurePosixPath(word).name for word in words[:1])]
        if any(each.startswith(_PROGRAM) and "operator" not in each for each in programs):
            return flagged(words)
    return None


def settings_among(manifests: Manifests, given: Settings) -> Settings:
    """Switches that are `given` take the place of the Deployment's."""
    own = stated_once(manifests, "the autoscaler's Deployment", _of_deployment)
    return layered(Settings(own.gates) if given.config else own, given)
