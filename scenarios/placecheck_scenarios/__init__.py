"""The shipped suite: scenarios by system and feature, with traces recorded from real builds."""

from pathlib import Path

SUITE = Path(__file__).parent


def shipped_traces(system: str, version: str) -> Path:
    return SUITE / system / "traces" / version
