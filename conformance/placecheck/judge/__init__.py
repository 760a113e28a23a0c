"""The three judges: expectations, rules, and agreement with the reference. Known issues excuse some findings."""
