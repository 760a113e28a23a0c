"""Rules that speak of Kueue's own objects."""
