"""The one loop: a scenario on a target gives a result."""
