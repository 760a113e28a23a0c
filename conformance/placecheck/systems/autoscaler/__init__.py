"""Cluster Autoscaler's check-capacity class: would these pods fit, beside what has been promised to others?"""
