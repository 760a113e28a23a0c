"""Rules that hold for any scheduler, one module each. Its docstring cites the promise and gives the scope."""

from placecheck.judge.rules import (
    capacity,
    eligible_node,
    group_together,
    host_ports,
    needless_refusal,
    no_verdict,
    pods_match,
    preferred_level,
    rank_order,
    required_domain,
    slices,
    survivors,
    whole_gang,
)

SHARED_RULES = (
    capacity.RULE,
    eligible_node.RULE,
    host_ports.RULE,
    whole_gang.RULE,
    required_domain.RULE,
    group_together.RULE,
    slices.RULE,
    preferred_level.RULE,
    rank_order.RULE,
    pods_match.RULE,
    survivors.RULE,
    needless_refusal.RULE,
    no_verdict.RULE,
)
