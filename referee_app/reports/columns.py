"""The columns that several reports have."""

from dataclasses import replace

from referee_app.language.i18n import text, text_in
from referee_app.values.tables import Column

ROUND = Column(text("Round"))
GAME = Column(text_in("best of three", "Game"))
TABLE = Column(text("Table"))
RANK = Column(text("Rank"), strong=True)
NUMBER = Column(text("No."))
PAIR = Column(text("Pair"), "text", strong=True)
TEAM = Column(text("Team"), "text", strong=True)
PLAYER = Column(text("Player"), "text", strong=True)
PLAYERS = Column(text("Players"), "text")
PARTNER = Column(text("Partner"), "text")
OPPONENTS = Column(text("Opponents"), "text")
UNIT = Column(text("Unit"), "text")
POINTS = Column(text_in("match points", "Points"))
PLAYED = Column(text_in("matches", "Played"))
WON_DRAWN_LOST = Column(text("W-D-L"), minor=True)
DUE = Column(text("Due"), "text")
SEAT = Column(text("Seat"))
NOTES = Column(text("Notes"), "text")
# At a club night, this stands in the table's column for those who have no table.
SITS_OUT = text("Sits out")


def strong(column: Column) -> Column:
    return replace(column, strong=True)


def minor(column: Column) -> Column:
    return replace(column, minor=True)
