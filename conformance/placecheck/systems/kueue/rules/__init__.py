"""Rules that speak of Kueue's own objects."""

from placecheck.systems.kueue.rules import quota, victims, well_formed

KUEUE_RULES = (well_formed.RULE, quota.RULE, victims.RULE)
