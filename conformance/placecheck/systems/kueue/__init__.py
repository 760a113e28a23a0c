"""Kueue's topology-aware scheduling."""
