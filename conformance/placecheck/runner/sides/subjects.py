"""Which objects a line of a log is about, and whether they are the scenario's, a probe's or somebody else's."""

import re
from collections.abc import Collection, Iterable

from placecheck.kube.go_logs import LogEntry
from placecheck.kube.log_mentions import NAMESPACED, QUOTED, Mention, mentions
from placecheck.kube.objects import Key, Obj, dig, key_of

# A name that is made from its owner's UID is nobody else's, even where its namespace is not said.
_HASHED = re.compile(r".+-[0-9a-f]{5}")
_UID = re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b")
_PROBES = "placecheck-probe"
ANOTHERS = "<another's>"


class Subjects:
    """The objects that a scenario has had."""

    def __init__(self, objects: Iterable[Obj], prefix: str) -> None:
        """`prefix` is given on a shared cluster."""
        self._prefix = prefix
        self._objects = {key_of(obj): obj for obj in objects}
        self._named: dict[str, list[Key]] = {}
        for key in self._objects:
            self._named.setdefault(key.name, []).append(key)

    def plain(self, text: str) -> str:
        return text.replace(self._prefix, "") if self._prefix else text

    def has(self, key: Key) -> bool:
        return key in self._objects

    def _is_foreign(self, mention: Mention) -> bool:
        return bool(self._prefix and mention.namespace and not mention.namespace.startswith(self._prefix))

    def _is_unmistakable(self, key: Key, mention: Mention) -> bool:
        """On a shared cluster another's job may have the name of ours."""
        is_hashed = _HASHED.fullmatch(key.name) and dig(self._objects[key], "metadata", "ownerReferences")
        return (mention.namespace or mention.name).startswith(self._prefix) or bool(is_hashed)

    def _keys(self, mention: Mention) -> list[Key]:
        """Several kinds may have an object of one name. That which the hint names comes first."""
        if self._is_foreign(mention):
            return []
        namespace = mention.namespace and self.plain(mention.namespace)
        named = self._named.get(self.plain(mention.name), ())
        keys = [key for key in named if namespace in (None, key.namespace) and self._is_unmistakable(key, mention)]
        return sorted(keys, key=lambda key: not mention.hint.lower().startswith(key.kind.lower()))

    def about(self, entry: LogEntry) -> list[Key] | None:
        """The scenario's objects that it names. None if it is no business of the scenario's.

        A line that names nothing is the scenario's only where the scheduler serves nobody else.
        """
        named = mentions(entry)
        if any(self.plain(each.namespace or each.name).startswith(_PROBES) for each in named):
            return None
        if any(self._is_foreign(each) for each in named):
            return None
        keys = [found[0] for found in map(self._keys, named) if found]
        return keys if keys or not (named or self._prefix or _PROBES in entry.message + entry.error) else None

    def with_names_for_uids(self, text: str) -> str:
        names = {dig(obj, "metadata", "uid"): key.name for key, obj in self._objects.items()}
        return _UID.sub(lambda found: f"<{names.get(found[0], 'uid')}>", text)

    def without_others(self, text: str) -> str:
        """For a text that is about the scenario, with its names as the scenario has them."""
        if not self._prefix:
            return text

        def namespaced(found: re.Match[str]) -> str:
            return found[0] if any(key.namespace == found[1] for key in self._named.get(found[2], ())) else ANOTHERS

        def quoted(found: re.Match[str]) -> str:
            return found[0] if found["name"] in self._named else f"{found['kind']} {ANOTHERS}"

        return QUOTED.sub(quoted, NAMESPACED.sub(namespaced, self.plain(text)))

    def family_of(self, roots: Collection[Key]) -> set[Key]:
        """These objects, those of their names, and all that they own."""
        names = {(key.namespace, key.name) for key in roots}
        owned: dict[Key, list[Key]] = {}
        for key, obj in self._objects.items():
            for owner in dig(obj, "metadata", "ownerReferences", default=()):
                owned.setdefault(Key(owner["kind"], key.namespace, owner["name"]), []).append(key)
        family: set[Key] = set()
        found = [key for key in self._objects if (key.namespace, key.name) in names]
        while found:
            family.update(found)
            found = [key for owner in found for key in owned.get(owner, ()) if key not in family]
        return family
