"""Standings and pairing. This package sees only results: it knows no dealer and no trump."""
