"""Running on a cluster that others use too: one that exists already, or a kind cluster with several workers."""
