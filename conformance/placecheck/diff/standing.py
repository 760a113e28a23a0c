"""Has moved."""

from placecheck.judge.standing import Snapshot, Standing, snapshot_of

__all__ = ["Snapshot", "Standing", "snapshot_of"]
