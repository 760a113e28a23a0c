"""The kind target: a kind cluster with the user's image of the system in it."""
