"""A club's season: its finished events, added up person by person."""
