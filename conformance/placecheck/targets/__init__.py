"""Where a system runs: as its reference, as a recording, or live."""
