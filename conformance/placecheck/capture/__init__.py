"""From a dump or a watch of a real cluster to a scenario and its trace."""
