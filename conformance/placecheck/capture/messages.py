"""A scheduler's message, word by word. Names, small numbers and the scheduler's own vocabulary pass."""

import re

from placecheck.capture.sieve import Sieve, text
from placecheck.capture.vocabulary import installed

BLANK = "_"
_WORD = re.compile(r"[^\s\"(),:;=\[\]{}]*[^\s\"(),:;=\[\]{}.]")
_NUMBER = re.compile(r"[0-9]{1,6}(m|k|[KMGTPE]i?|/[0-9]{1,6})?")
# Plain English, and the words of Kubernetes.
_WORDS = frozenset(
    """
    _ a above accommodate additional affinity after all allow allows already and another anti-affinity any are assign
    assigned at attempted available be been blocked can candidate cannot capacity character check child claims
    considered constraints contain could couldn't cpu current deactivated device devices didn't does doesn't domain
    domains due end enough error exceed exceeded excluded exist failed find fit fits for found free gates had has have
    helpful in inactive incoming input insufficient invalid is json layer level limit limitrange longer many match max
    maximum member memory more must name namespace needed network new no node nodes nodeselector noexecute noschedule
    not nvidia.com/gpu of one only out pending planned plugin pod pod's pods ports preemption previously rejected
    request requested requests resource resources rules s satisfy scheduler scheduling selector set slice specified
    stopped supports taint than the timeout to too topology total unavailable unexpected unmarshal unschedulable
    untolerated unused usage validation victims volume were with affinity/selector cluster
    """.split()  # noqa: SIM905 - As a list it would take a line for each word.
)


@text
def message(said: str, sieve: Sieve) -> str:
    def known(word: str) -> str | None:
        if word.lower() in _WORDS or word.lower() in installed().words or _NUMBER.fullmatch(word):
            return word
        return sieve.names.mentioned(word, sieve.namespace)

    previous = ""

    def keep(found: re.Match[str]) -> str:
        nonlocal previous
        word, sort = found[0], installed().announcers.get(previous)
        previous = word.lower()
        announced = sort and sieve.names.mentioned(word, sieve.namespace, sort)
        return announced or known(word) or "/".join(known(part) or BLANK for part in word.split("/", 2))

    return _WORD.sub(keep, said)
