"""Which of Kueue's feature gates bear on placement, and which of those the reference follows."""

import re
from collections.abc import Iterator

from placecheck.errors import nearest
from placecheck.model.releases import Release
from placecheck.model.steps import Settings
from placecheck.model.versions import version_of
from placecheck.systems.kueue.fields.gates import GATES
from placecheck.systems.kueue.fields.rows import Standing
from placecheck.systems.kueue.releases import RELEASES

# The reference follows these at either value, in a release that has them.
MODELLED_GATES = frozenset(name for name, row in GATES.items() if row.standing is Standing.MODELLED)
_HARMLESS_GATES = frozenset(name for name, row in GATES.items() if row.standing is Standing.HARMLESS)
# The code behind a gate of such a name runs for no job that the reference answers, so no fault in it can show.
_UNRELATED = re.compile(r"MultiKueue.*|.*Metric.*|VisibilityOnDemand|TLSOptions|ObjectRetentionPolicies")
# It is modelled for a fault, and meant to change only speed.
_CACHE = "TASCacheNodeMatchResults"


def release_of(settings: Settings) -> Release:
    return settings.release or RELEASES[-1]


def has_reached(settings: Settings, version: str) -> bool:
    """Whether the release has a change that came with this version, and that no gate guards."""
    return version_of(release_of(settings).version).has_reached(version_of(version))


def is_on(settings: Settings, gate: str) -> bool:
    """What a gate brings is off in a release that does not have the gate."""
    return settings.gates.get(gate, release_of(settings).gates.get(gate, False))


def _is_unrelated(settings: Settings, gate: str) -> bool:
    """The gates of fair sharing do nothing unless the configuration has a section for that."""
    if "FairSharing" in gate:
        return not {"fairSharing", "admissionFairSharing"} & settings.config.keys()
    return bool(_UNRELATED.fullmatch(gate))


def _is_idle(settings: Settings, gate: str) -> bool:
    return gate in _HARMLESS_GATES or gate == _CACHE or (gate in GATES and _is_unrelated(settings, gate))


def bearing_gates(settings: Settings) -> dict[str, bool]:
    """Those that may make an answer differ from what the release gives by default."""
    defaults = release_of(settings).gates
    return {
        name: on for name, on in settings.gates.items() if defaults.get(name) != on and not _is_idle(settings, name)
    }


def unknown_gates(settings: Settings) -> Iterator[str]:
    """In words, those that the release lacks, or that may change an answer in a way that is not modelled."""
    release, bearing = release_of(settings), bearing_gates(settings)
    for name, on in settings.gates.items():
        gate = f"feature gate {name}={str(on).lower()}"
        if name not in GATES:
            meant = nearest(name, release.gates, likeness=0.9)
            yield f"{gate} (did you mean {meant}?)" if meant else gate
        elif name not in release.gates:
            yield f"{gate} in {release.version}, which has no such gate"
        elif name in bearing and name not in MODELLED_GATES:
            yield gate


def unfamiliar_gates(own: Settings) -> list[str]:
    """Of a build's defaults, the gates that are on, unlike in the release, and that the reference cannot follow."""
    newly_on = (name for name, on in own.gates.items() if on and not release_of(own).gates.get(name))
    return sorted(name for name in newly_on if name not in MODELLED_GATES and not _is_unrelated(own, name))
