"""The pages of an open event."""
