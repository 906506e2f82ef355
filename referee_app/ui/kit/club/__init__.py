"""What the club's season does inside an event. Without a season, none of the season's own code is loaded."""
