"""The scenarios here are for one release, and `test_traces.py` replays them."""

collect_ignore = ["scenarios"]
