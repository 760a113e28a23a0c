"""Dynamic resource allocation, as far as Kueue takes it: devices count in quota, and not in placement."""
