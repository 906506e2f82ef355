"""How large an event may be, and the checks that say so."""

import re

from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal, quoted

PAIRS = 4096
STAGES = 16
DIVISIONS = 8
ROUNDS = 64
ENTRIES = 200
PENALTIES = 50
PLAYERS = 8
TABLE_SEATS = 12
TEAM_PAIRS = 64
NAME = 200
REASON = 2000
ANNOUNCEMENT = 300
AWARDS = 20
SPECIAL_AWARDS = 100
# A winner who has a namesake is listed with a number and a unit.
WINNER = 2 * NAME + 20
CERTIFICATE = 400
REGULATIONS = 2000
# A club that plays every day fits, and so do a year of weekly events of 900 pairs.
SEASON_EVENTS = 400
SEASON_PLAYERS = 100_000
SEASON_BYTES = 40 * 1024 * 1024
NUMBER = 999_999_999
JSON_BYTES = 100 * 1024 * 1024
# The largest export that JSON_BYTES allows has fewer than half this many values.
JSON_VALUES = 10_000_000
# A sign-up list's file may be mostly pictures. They are never unpacked, so only this limit counts them.
ROSTER_BYTES = 20 * 1024 * 1024
# Room for the most pairs at a row for each player, with a dozen columns. A large real list has 2,000 rows of 30.
ROSTER_ROWS = 10_000
ROSTER_CELLS = 100_000
ROSTER_CHARACTERS = 2_000_000
# Text without columns is slower to read. This is room for the most pairs as a chat's numbered list.
ROSTER_FREE_CHARACTERS = 150_000
# The longest cells hold an event's whole regulations.
ROSTER_CELL_CHARACTERS = 10_000
# Filled rows times columns, since a value far to the right widens every row.
ROSTER_AREA = 1_000_000
# What the most cells take as XML. These two bound the time and the memory that parsing needs.
ROSTER_UNPACKED_BYTES = 20 * 1024 * 1024
ROSTER_TAGS = 500_000

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check_range(value: float, low: int, high: int, what: Words, field: str | None = None) -> None:
    if not low <= value <= high:
        why = text(
            "{what} must be from {low} to {high}, not {value}.", what=what, low=low, high=high, value=quoted(value)
        )
        raise Refusal(why, field)


def check_hundredths(value: float, low: int, high: int, what: Words, field: str) -> None:
    check_range(value, low, high, what, field)
    if round(value, 2) != value:
        raise Refusal(text("{what} can have two decimals at most, not {value}.", what=what, value=value), field)


def check_count(count: int, limit: int, what: Words) -> None:
    if count > limit:
        raise Refusal(text("{what}: {count} is past the limit of {limit}.", what=what, count=count, limit=limit))


def check_text(value: str, what: Words, field: str | None = None, limit: int = NAME) -> None:
    if len(value) > limit:
        why = text("{what} has {count} characters; the limit is {limit}.", what=what, count=len(value), limit=limit)
        raise Refusal(why, field)
    if _HALF_CHARACTER.search(value):
        raise Refusal(text("{what} holds a broken character: “{value}”.", what=what, value=quoted(value)), field)


def check_reason(reason: str) -> None:
    check_text(reason, text("The reason"), "reason", REASON)


def check_points(points: int, most: int, what: Words, field: str) -> None:
    check_range(points, 0, most, what, field)
    if points % 5 != 0:
        raise Refusal(text("{what} come in fives, so {points} cannot be.", what=what, points=points), field)
