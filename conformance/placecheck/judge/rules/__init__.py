"""Rules that hold for any scheduler, one module each. Its docstring cites the promise and gives the scope."""

from importlib import import_module

from placecheck.model.findings import Rule

# In the order in which their findings are listed.
_MODULES = """
    capacity eligible_node host_ports whole_gang required_domain group_together slices preferred_level rank_order
    pods_match survivors restart needless_refusal no_verdict endless_eviction
"""
SHARED_RULES: list[Rule] = [import_module(f"{__name__}.{name}").RULE for name in _MODULES.split()]
