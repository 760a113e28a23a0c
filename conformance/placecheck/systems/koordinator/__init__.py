"""Koordinator's scheduler: its hints, gangs and network topology."""
