"""Koordinator's part in keeping one run's objects apart from the rest of a cluster."""

import re
from collections.abc import Callable, Collection, Sequence

from placecheck.kube.objects import Obj, Objects
from placecheck.model.clusters import Exclusive, Isolation
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.network import read_network
from placecheck.systems.koordinator.schemas import NETWORK

_LIST_OF_TEXTS = re.compile(r"\[[^\[\]]*\]")
_TEXT = re.compile(r'"([^"\\]+)"')


class KoordinatorIsolation(Isolation):
    # The scheduler has one queue, one tree, and tries one gang at a time.
    exclusive = Exclusive.ALL
    webhooks = r".*\.(koordinator\.sh|kb\.io|kubeflow\.org)"
    singletons: Collection[str] = (NETWORK,)

    def domain_labels(self, objects: Sequence[Obj]) -> Collection[str]:
        network = read_network(Objects(objects))
        return [label for own in network.labels for label in own] if network else ()

    def annotation(self, name: str, text: str, named: Callable[[str], str]) -> str:
        """The text is not parsed, so that one which is malformed stays so."""
        if name == names.RELATED:
            return named(text)
        if name not in (names.HINT, names.OLD_HINT, names.GROUP):
            return text
        return _LIST_OF_TEXTS.sub(lambda listed: _TEXT.sub(lambda each: f'"{named(each[1])}"', listed[0]), text)
