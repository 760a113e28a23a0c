"""A model of Cluster Autoscaler 1.36.1's check of capacity. Where order decides, it answers with what is possible."""
