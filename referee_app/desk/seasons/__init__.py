"""What an organiser can do with a season. Nothing here ever writes to an event."""
