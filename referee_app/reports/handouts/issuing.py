"""What formal papers share: the title, numbered headings, and who issues them and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from referee_app.event.describe import event_name
from referee_app.event.model import Details
from referee_app.event.snapshot import Snapshot
from referee_app.event.timetable import slots_of
from referee_app.language.i18n import Language, Words, render, text_in
from referee_app.reports.prose import Block, Closing, Heading, or_blank
from referee_app.reports.report import Report

BLANK_DATE = text_in("blank date", "__________")
# These are not taken from `calendar`, which follows the computer's language.
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_CHINESE_DIGITS = ["", *"一二三四五六七八九"]


@dataclass(frozen=True)
class Day:
    day: date

    def render(self, language: Language) -> str:
        day = self.day
        if language == "zh":
            return f"{day.year}年{day.month}月{day.day}日"
        return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def written_date(typed: str) -> Words:
    """Return a date as an office writes it. It is free text, so anything but a plain date stays as typed."""
    try:
        return Day(date.fromisoformat(typed))
    except ValueError:
        return typed


def date_of(event: Details) -> Words:
    return written_date(event.date)


def last_day_of(divisions: Sequence[Snapshot]) -> Words:
    """Return the day on which the timetable ends. It is a blank if it cannot be counted from the event's date."""
    event = details_of(divisions)
    days_later = _days_after_the_first(divisions)
    if days_later == 0:
        return date_of(event)
    try:
        return Day(date.fromisoformat(event.date) + timedelta(days=days_later))
    except (ValueError, OverflowError):
        return BLANK_DATE


@dataclass(frozen=True)
class _Days:
    first: date
    last: date

    def render(self, language: Language) -> str:
        first, last = Day(self.first).render(language), Day(self.last).render(language)
        in_one_month = self.first.replace(day=1) == self.last.replace(day=1)
        if language == "zh" and in_one_month:
            return f"{first}至{self.last.day}日"
        if language == "zh":
            return f"{first}至{last}"
        if in_one_month:
            return f"{self.first.day}–{last}"
        return f"{first} – {last}"


def days_of(divisions: Sequence[Snapshot]) -> Words:
    """Return the event's date, or its first and last days if the timetable has several."""
    first = date_of(details_of(divisions))
    last = last_day_of(divisions)
    if isinstance(first, Day) and isinstance(last, Day) and first != last:
        return _Days(first.day, last.day)
    return first or BLANK_DATE


def _days_after_the_first(divisions: Sequence[Snapshot]) -> int:
    return max((slot.day for snapshot in divisions for slot in slots_of(snapshot)), default=0)


def issued_by(divisions: Sequence[Snapshot]) -> list[Words]:
    return [details_of(divisions).organiser, last_day_of(divisions)]


def details_of(divisions: Sequence[Snapshot]) -> Details:
    """Return the date, the organiser and so on, each from the first division that has it."""
    details = {}
    for name in Details.__struct_fields__:
        values = [getattr(snapshot.event, name) for snapshot in divisions]
        details[name] = next(filter(None, values), "")
    return Details(**details)


def lasted_many_days(divisions: Sequence[Snapshot]) -> bool:
    """Say whether the event has a league, so that its date is only that on which it began."""
    return any(stage.is_league for snapshot in divisions for stage in snapshot.event.stages)


def closing_after_play(divisions: Sequence[Snapshot], signers: Sequence[Words] = ()) -> Closing:
    """Return the foot of a paper that is issued at the end, with a blank for whatever is not known."""
    event = details_of(divisions)
    day = last_day_of(divisions)
    if not day or lasted_many_days(divisions):
        day = BLANK_DATE
    return Closing([or_blank(event.organiser), day], signers)


def name_of_all(divisions: Sequence[Snapshot]) -> Words:
    """Return the name of the event that these divisions make up. A single division adds its own name."""
    first = divisions[0]
    if len(divisions) > 1 and first.event.name:
        return first.event.name
    return name_with_division(first)


def name_with_division(snapshot: Snapshot) -> Words:
    """Return the event's name with its division's, as it can stand in a sentence."""
    event = snapshot.event
    if event.name and event.division:
        return text_in("in a sentence", "{event} ({division})", event=event.name, division=event.division)
    return event_name(snapshot)


def formal_paper(event: Words, name: Words, body: Sequence[Block]) -> Report:
    """Make a formal paper, which is headed by the event's name and then its own."""
    return Report(event, name, "", tables=[], title=[event, name], body=body)


@dataclass(frozen=True)
class _Numbered:
    number: int
    words: Words

    def render(self, language: Language) -> str:
        words = render(self.words, language)
        if language != "zh" or self.number >= 100:
            return f"{self.number}. {words}"
        tens, ones = divmod(self.number, 10)
        numeral = _CHINESE_DIGITS[ones]
        if tens == 1:
            numeral = f"十{numeral}"
        elif tens > 1:
            numeral = f"{_CHINESE_DIGITS[tens]}十{numeral}"
        return f"{numeral}、{words}"


def numbered_heading(number: int, words: Words) -> Heading:
    """Return a heading such as "3. Format", which in Chinese is "三、竞赛办法"."""
    return Heading(_Numbered(number, words))
