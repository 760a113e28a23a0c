"""Comparing two builds, two settings or two sets of traces: which placements change, and for better or worse."""
