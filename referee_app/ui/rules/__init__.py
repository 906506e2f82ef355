"""The editors on the Rules page."""
