"""Admission: queueing, flavor assignment, quota and preemption."""
