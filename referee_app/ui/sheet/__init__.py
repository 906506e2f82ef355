"""One match's sheet, and the two ways to fill it in."""
