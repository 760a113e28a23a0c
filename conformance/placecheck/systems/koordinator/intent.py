"""What a gang's network topology spec asks for, in the neutral terms of the rules."""

from collections.abc import Sequence

from placecheck.model.observation import Layer, Locality, Mode
from placecheck.systems.koordinator.annotations import Gathering
from placecheck.systems.koordinator.network import Network

ANYWHERE = Locality(Mode.UNCONSTRAINED)


def locality_of(spec: Sequence[Gathering], network: Network) -> Locality | None:
    """None if it must gather at a layer that does not exist. Anything else about such a layer is ignored."""
    required = network.depth(network.hard_limit(spec))
    if required is None:
        return None
    known = [(depth, each) for each in spec if (depth := network.depth(each.layer))]
    multiples = {depth: each.multiple for depth, each in known if each.multiple > 1}
    layers = tuple(Layer(network.levels[depth - 1], size) for depth, size in sorted(multiples.items()))
    if required:
        return Locality(Mode.REQUIRED, network.levels[required - 1], layers)
    # An entry with a multiple has to name some strategy, and need not mean it.
    preferred = max((depth for depth, each in known if each.multiple == 1), default=0)
    if preferred:
        return Locality(Mode.PREFERRED, network.levels[preferred - 1], layers)
    return Locality(Mode.UNCONSTRAINED, None, layers)
