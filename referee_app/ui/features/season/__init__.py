"""The screen of a club's season."""
