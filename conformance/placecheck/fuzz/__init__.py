"""Generating scenarios, running them, and shrinking and keeping those that fail."""
