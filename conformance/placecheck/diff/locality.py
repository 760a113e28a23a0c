"""Has moved."""

from placecheck.judge.locality import Direction, spans

__all__ = ["Direction", "spans"]
