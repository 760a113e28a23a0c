"""Kueue and Cluster Autoscaler together: an admission check, its request, a verdict, and then a placement."""
