"""The words that every other layer speaks: observations, steps, findings, systems and targets."""
