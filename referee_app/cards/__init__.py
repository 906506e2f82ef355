"""The cards themselves: their forms."""
