"""An event: what is stored, everything derived from it, and its JSON form."""
