"""The names in a capture, and what stands for them in its files.

Names come in sorts, such as `queue`. Schedulers break ties by name, so replacements sort as the names of their sort do.
Nodes and label values are one sort, because a node's name may stand for its domain.
"""

from collections import Counter, defaultdict
from ipaddress import IPv4Address

PLACE = "n"
# Names of this sort count within a namespace.
JOB = "job"
LABEL = "placecheck.test/label"
# These are replaced even where names are kept.
UID, ADDRESS = "uid", "address"
# The range that RFC 2544 sets aside for tests.
_FIRST_ADDRESS = IPv4Address("198.18.0.0")


class Names:
    """Notes each name that it is asked for. Until `decide`, a name stands for itself."""

    def __init__(self) -> None:
        self._seen: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        self._chosen: dict[tuple[str, str, str], str] = {}
        self._sorts: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def __call__(self, sort: str, name: str, namespace: str = "") -> str:
        if not name:
            return name
        namespace = namespace if sort == JOB else ""
        self._seen[sort].add((name, namespace))
        self._sorts[name][sort] = None
        return self._chosen.get((sort, name, namespace), name)

    def mentioned(self, word: str, namespace: str, wanted: str | None = None) -> str | None:
        """What stands for a word of a message, if that is a name, and of the wanted sort."""
        for sort in self._sorts.get(word, ()):
            if wanted in (None, sort) and (sort != JOB or (word, namespace) in self._seen[JOB]):
                return self(sort, word, namespace)
        return None

    def decide(self, *, replace: bool) -> None:
        for sort, names in self._seen.items():
            uses = Counter(name for name, _ in names)
            stem = sort if sort == PLACE else f"{sort}-"
            for number, (name, namespace) in enumerate(sorted(names), 1):
                if sort == ADDRESS:
                    self._chosen[sort, name, namespace] = str(_FIRST_ADDRESS + number)
                elif replace or sort == UID:
                    self._chosen[sort, name, namespace] = f"{stem}{number:0{len(str(len(names)))}}"
                elif uses[name] > 1:
                    # A scenario knows a job by its name alone.
                    self._chosen[sort, name, namespace] = f"{name}-{namespace}"
