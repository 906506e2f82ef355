"""The order of a season's events, by dates that people have typed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from referee_app.season.model import SeasonEvent

# These read 2027-01-15, 2027/1/15, 2027年1月15日 and 2027年1月, and then 20270115. Of a range, the first day counts.
_WITH_SEPARATORS = re.compile(r"(?<!\d)(\d{4}) ?[-/.年] ?(\d{1,2})(?!\d)(?: ?[-/.月] ?(\d{1,2}))?")
_RUN_TOGETHER = re.compile(r"(?<!\d)(\d{4})(\d\d)(\d\d)(?!\d)")


def day_of(typed: str) -> date | None:
    """Return the day that an event's date names, or None if it cannot be read."""
    spelt = unicodedata.normalize("NFKC", typed)
    found = _WITH_SEPARATORS.search(spelt) or _RUN_TOGETHER.search(spelt)
    if found is None:
        return None
    year, month, day = found.groups(default="1")
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None


def in_order(events: Iterable[SeasonEvent]) -> list[SeasonEvent]:
    """Sort events by date. Those of one day, and after them those without a date, stay as they were added."""
    return sorted(events, key=lambda event: day_of(event.date) or date.max)
