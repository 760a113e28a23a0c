"""Rules that speak of Koordinator's own ideas."""
