"""Rules that speak of Koordinator's own ideas."""

from placecheck.systems.koordinator.rules import groups, hint_order, stragglers

KOORDINATOR_RULES = (hint_order.RULE, groups.WHOLE, groups.GATHERED, stragglers.RULE)
