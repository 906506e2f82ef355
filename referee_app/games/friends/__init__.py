"""Finding friends (找朋友): Tractor for 5 to 12 players, each with a level of their own."""
