"""Topology-aware scheduling: from the nodes of a flavor to the topology assignment of each pod set."""
