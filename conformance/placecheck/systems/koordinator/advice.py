"""Changes in Koordinator's terms: a smaller gang, and a higher layer to gather at."""

from collections.abc import Sequence

from placecheck.kube.objects import Obj, Objects, everywhere, key_of, labels_of
from placecheck.model.advice import Advisor
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering, spec_of, spec_text
from placecheck.systems.koordinator.inputs import marked
from placecheck.systems.koordinator.network import read_network

_COUNTS = (names.MINIMUM, names.OLD_MINIMUM, names.TOTAL, "minMember")


class KoordinatorAdvisor(Advisor):
    def belongings(self, job: Sequence[Obj], objects: Objects) -> list[Obj]:
        groups = {labels_of(each).get(names.POD_GROUP, "") for each in marked(list(job))}
        found = (objects.named("PodGroup", name, key_of(job[0]).namespace) for name in sorted(groups))
        return [obj for obj in found if obj]

    def shrunk(self, obj: Obj, total: int, had: int, fewer: int) -> Obj:
        """A gang is the whole job or one pod set, and its size tells which."""

        def edit(part: Obj) -> Obj:
            counts = {name: int(part[name]) for name in _COUNTS if str(part.get(name)).isdecimal()}
            left = {name: min(count, (had if count == had else total) - fewer) for name, count in counts.items()}
            return part | {name: type(part[name])(count) for name, count in left.items()}

        edited: Obj = everywhere(obj, edit)
        return edited

    def loosened(self, obj: Obj, objects: Objects, level: str, looser: str | None) -> Obj:
        network = read_network(objects)
        layers = dict(zip(network.levels, network.layers, strict=True)) if network else {}

        def edit(part: Obj) -> Obj:
            spec = spec_of(part) if isinstance(part.get(names.TOPOLOGY_SPEC), str) else None
            if not spec or not any(each.must and each.layer == layers.get(level) for each in spec):
                return part
            multiples = {each.layer: each.multiple for each in spec}
            if looser:
                multiples.setdefault(layers[looser], 1)
            relaxed = [Gathering(name, name == layers.get(looser or ""), size) for name, size in multiples.items()]
            return part | {names.TOPOLOGY_SPEC: spec_text(relaxed)}

        edited: Obj = everywhere(obj, edit)
        return edited
