"""The shipped suite: scenarios by system and feature, with traces recorded from real builds."""

from pathlib import Path

SUITE = Path(__file__).parent
# How the name of a scenario file ends: of one that placecheck writes, and of any that it reads.
SUFFIX = ".scenario.yaml"
SUFFIXES = (SUFFIX, ".scenario.yml")


def shipped_traces(system: str, version: str) -> Path:
    return SUITE / system / "traces" / version
