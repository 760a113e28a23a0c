"""What a check of capacity promises. Each rule is the same with batching and without."""

from placecheck.systems.autoscaler.rules import bookings_fit, certain_fit, pace

AUTOSCALER_RULES = (bookings_fit.RULE, certain_fit.RULE, pace.SIZE, pace.SAVING, pace.TURNS)
