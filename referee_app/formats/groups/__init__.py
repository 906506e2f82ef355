"""What the formats that can be played in several groups have in common: the round robin and the Swiss."""
