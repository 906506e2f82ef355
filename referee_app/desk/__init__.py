"""The referee's actions, and the desk that carries them out: the only writer."""
