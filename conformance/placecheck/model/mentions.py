"""What a scenario calls a job: its name, or `name@namespace` or `name@Kind` where two have one name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from placecheck.kube.objects import Key

T = TypeVar("T")


def answers_to(key: Key, mention: str) -> bool:
    name, *qualifiers = mention.split("@")
    return name == key.name and all(each in (key.namespace, key.kind) for each in qualifiers)


class ByMention(Mapping[str, T]):
    """Values that are stored by key, and found by any mention that fits only one of the keys."""

    def __init__(self, items: Iterable[tuple[Key, T]] = ()) -> None:
        self.by_key: dict[Key, T] = {}
        self._namesakes: dict[str, list[Key]] = {}
        for key, value in items:
            self.put(key, value)

    def put(self, key: Key, value: T) -> None:
        if key not in self.by_key:
            self._namesakes.setdefault(key.name, []).append(key)
        self.by_key[key] = value

    def remove(self, key: Key) -> None:
        del self.by_key[key]
        self._namesakes[key.name].remove(key)

    def copy(self) -> "ByMention[T]":
        return ByMention(self.by_key.items())

    def keys_of(self, mention: str) -> list[Key]:
        """All that this may mean."""
        return [key for key in self._namesakes.get(mention.partition("@")[0], ()) if answers_to(key, mention)]

    def mention(self, key: Key) -> str:
        """The shortest that means only this one."""
        shorter = (key.name, f"{key.name}@{key.namespace}", f"{key.name}@{key.kind}")
        return next((each for each in shorter if self.keys_of(each) == [key]), f"{key.name}@{key.namespace}@{key.kind}")

    def __getitem__(self, mention: str) -> T:
        keys = self.keys_of(mention)
        if len(keys) != 1:
            raise KeyError(mention)
        return self.by_key[keys[0]]

    def __iter__(self) -> Iterator[str]:
        return map(self.mention, self.by_key)

    def __len__(self) -> int:
        return len(self.by_key)


def listed_in(subject: str) -> list[str]:
    """The mentions of a subject such as `a, b`. No job's name has a comma."""
    return [mention.strip() for mention in subject.split(",")]
