"""Sheets for the club's other games: one frame, and an entry widget for each game."""
