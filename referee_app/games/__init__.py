"""The club's other games, as score sheets: facts in, arithmetic out."""
