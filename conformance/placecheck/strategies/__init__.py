"""Hypothesis strategies for scenarios and their parts. They favour the shapes where placement goes wrong.

The parts are the same plain data as the builders make, so they can be mixed with hand-written ones.
"""

from placecheck.strategies._clusters import clusters
from placecheck.strategies._jobs import JOB_KINDS, jobs
from placecheck.strategies._scenarios import feature_gates, queues, scenarios, timelines

__all__ = ["JOB_KINDS", "clusters", "feature_gates", "jobs", "queues", "scenarios", "timelines"]
