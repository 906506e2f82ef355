"""The page of a finished event."""
