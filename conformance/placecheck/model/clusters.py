"""What a system says of itself so that it can be tested in a cluster that others use too."""

from collections.abc import Callable, Collection, Mapping, Sequence

from placecheck.kube.objects import Obj


class Isolation:
    """The system's part in keeping one run's objects apart from all others. It overrides what applies to it."""

    # Whether scenarios may run side by side. One that goes on while a job waits never does: a neighbour may make the
    # system try that job again, which hides that it fails to by itself.
    side_by_side = False
    # The last two keys on the path to each field that holds the name of a cluster-wide object.
    references: Collection[tuple[str, str]] = ()
    # Matches the names of the webhooks whose denial is an answer: the system's own, and the operators'.
    webhooks: str
    # The cluster-wide kinds of which the system reads only the object of one name, so that it cannot get another.
    singletons: Collection[str] = ()

    def domain_labels(self, objects: Sequence[Obj]) -> Collection[str]:
        """The labels of nodes whose values the system compares throughout the cluster, given a scenario's objects."""
        return ()

    def annotation(self, name: str, text: str, named: Callable[[str], str]) -> str:
        """An annotation's value, with the names of nodes and namespaces in it as `named` gives them."""
        return text

    def isolated(self, obj: Obj, labels: Mapping[str, str], toleration: Obj) -> Obj:
        """An object of the system that selects nodes, narrowed to those with the labels. Any other is left as it is."""
        return obj

    def confines(self, obj: Obj) -> bool:
        """Whether the system itself must be left to give this object's pods a selector and a toleration."""
        return False

    def spelled_out(self, part: Obj, prefix: str) -> Obj:
        """Any mapping within an object, with `prefix` in one piece even where the system has split names up."""
        return part
