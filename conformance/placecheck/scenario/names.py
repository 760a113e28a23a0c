"""Node names in the style of managed Kubernetes services. They decide how well a placement compresses."""

import random
import string
from collections.abc import Callable, Iterator
from itertools import count

# Large clusters are made of node pools or instance groups of about this size, each with a prefix of its own.
POOL_SIZE = 1000
_BASE_36 = string.digits + string.ascii_lowercase


def _gke(dice: random.Random) -> Iterator[str]:
    """`gke-<cluster>-<pool>-<instance group hash>-<4 random characters>`"""
    for pool in count(1):
        prefix = f"gke-training-pool-{pool}-{dice.getrandbits(32):08x}-"
        numbers = dice.sample(range(36**4), POOL_SIZE)
        yield from sorted(prefix + _base_36(number, 4) for number in numbers)


def _eks(dice: random.Random) -> Iterator[str]:
    """`ip-<private address>.<region>.compute.internal`, with about half of each /24 in use."""
    for subnet in count():
        hosts = dice.sample(range(4, 255), 128)
        yield from sorted(f"ip-10-{subnet // 256}-{subnet % 256}-{host}.us-west-2.compute.internal" for host in hosts)


def _aks(dice: random.Random) -> Iterator[str]:
    """`aks-<pool>-<cluster hash>-vmss<instance number in base 36>`"""
    for pool in count(1):
        prefix = f"aks-gpu{pool}-{dice.randrange(10**7, 10**8)}-vmss"
        yield from (prefix + _base_36(number, 6) for number in range(POOL_SIZE))


def _base_36(number: int, width: int) -> str:
    return "".join(_BASE_36[number // 36**place % 36] for place in reversed(range(width)))


STYLES: dict[str, Callable[[random.Random], Iterator[str]]] = {"gke": _gke, "eks": _eks, "aks": _aks}


def node_names(style: str) -> Iterator[str]:
    """Distinct names without end, the same on every call, and pool by pool."""
    return STYLES[style](random.Random(0))
