"""Who won: the champion on a banner, and the places after it in a list."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from referee_app.event.describe import few_names
from referee_app.event.outcome import FinalPlace, final_places, open_tie
from referee_app.event.people import with_all_who_played
from referee_app.event.snapshot import Snapshot
from referee_app.formats.knockout_names import place_title
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.reports.common import competitor_cells, players_of
from referee_app.reports.results.honours import special_honours
from referee_app.reports.results.places import prizes_awarded
from referee_app.ui.kit.look import theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, text_width
from referee_app.ui.kit.widgets.basics import Label, LineLabel
from referee_app.ui.kit.widgets.layouts import box, column, empty_out, row, scrolling
from referee_app.ui.kit.widgets.roles import restyle, styled
from referee_app.ui.kit.widgets.room import tightening, when_low

# The list goes at least this far down, and further while there are prizes, but no further than the most.
_LEAST_LISTED = 8
_MOST_LISTED = 48
# A champion's name that would be wider than this in the largest type is set smaller.
_WIDEST_LARGE_NAME = 400
_LARGEST_TYPE = 30
_LINE_HEIGHT = 42
# An award that is given by hand has this in place of a number.
_BY_HAND = "★"


def _who_they_are(snapshot: Snapshot, number: int) -> Words:
    """Give a competitor's players and unit, as far as its name does not say them."""
    *_, unit = competitor_cells(snapshot, number)
    return joined([players_of(with_all_who_played(snapshot, number)), unit])


class Banner(QFrame):
    """It names whoever has first place. That may be several, or nobody."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "champion")
        self.over = LineLabel(role="muted")
        self.title = LineLabel(role="honour")
        self.name = Label(role="display", wrap=True)
        self.detail = Label(role="muted", wrap=True)
        wreath = Label()
        gold = theme.colours().gold
        when_low(wreath.setPixmap, theme.picture("wreath", gold, 132), theme.picture("wreath", gold, 88))
        words = column(None, self.over, 6, self.title, self.name, self.detail, None, gap=2)
        self.setLayout(tightening(row(wreath, (words, 1), gap=26, margins=(28, 22, 24, 22))))

    def show_event(self, snapshot: Snapshot) -> None:
        first = [place for place in final_places(snapshot) if place.place == 1]
        numbers = [place.number for place in first]
        rounds = counted("{n} round", "{n} rounds", len(snapshot.published))
        self.over.say(text("The event is over, after {rounds}", rounds=rounds))
        self.title.say(_title_of(snapshot, first))
        name: Words = text("Nobody has first place")
        if first:
            name = few_names(snapshot.field, numbers)
        self.name.say(name)
        if text_width(tr(name), _LARGEST_TYPE, bold=True) > _WIDEST_LARGE_NAME:
            restyle(self.name, "role", "title")
        else:
            restyle(self.name, "role", "display")
        detail: Words = ""
        if len(first) == 1:
            detail = _who_they_are(snapshot, numbers[0])
        self.detail.say(detail)
        self.detail.setVisible(bool(self.detail.text()))


def _title_of(snapshot: Snapshot, first: Sequence[FinalPlace]) -> Words:
    """Say what those in first place have won. While their tie is open, they have won nothing yet."""
    if not first:
        return ""
    tie = open_tie(snapshot)
    if tie and first[0].number in tie.pairs:
        return text("Level at the top")
    title = place_title(1)
    if len(first) > 1:
        title = text("Sharing first place")
    award = first[0].award
    if award is None:
        return title
    if award.name == tr(title):
        return joined([title, award.prize])
    return joined([title, award.name, award.prize])


class _Line(NamedTuple):
    """A line of the list, in the window's language."""

    place: str
    name: str
    detail: str
    award: str
    prize: str


class PlaceList(QWidget):
    """It lists the places that the banner does not name alone, with their awards."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_Line] = []
        self._rows = column(gap=0)
        self.more = Label(role="muted")
        self.more.setAlignment(CENTRE)
        self.setLayout(column(scrolling(column(self._rows, self.more, None, margins=(0, 0, 6, 0)))))

    def show_event(self, snapshot: Snapshot) -> None:
        prizes = {place.number: winners for winners in prizes_awarded(snapshot) for place in winners.places}
        places = [place for place in final_places(snapshot) if place.number in prizes or place.place <= _LEAST_LISTED]
        if [place.place for place in places].count(1) == 1:
            places = places[1:]
        tie = open_tie(snapshot)
        lines = []
        for place in places[:_MOST_LISTED]:
            award = prize = ""
            if tie and place.number in tie.pairs:
                award = tr(text("To be decided"))
            elif place.number in prizes:
                award = tr(prizes[place.number].title)
                prize = prizes[place.number].prize
            name = tr(snapshot.field.name(place.number))
            lines.append(_Line(str(place.place), name, tr(_who_they_are(snapshot, place.number)), award, prize))
        for honour in special_honours([snapshot]):
            for winner in honour.winners:
                detail = tr(joined([winner.players, winner.home]))
                lines.append(_Line(_BY_HAND, winner.name, detail, tr(honour.title), honour.prize))
        self.more.say(text("And {n} more.", n=len(places) - _MOST_LISTED))
        self.more.setVisible(len(places) > _MOST_LISTED)
        if lines == self.lines:
            return
        self.lines = lines
        empty_out(self._rows)
        for line in lines:
            self._rows.addWidget(_row_of(line))


def _row_of(line: _Line) -> QWidget:
    medal = Label(line.place, "medal")
    medal.setAlignment(CENTRE)
    medal.setProperty("prized", bool(line.award))
    who = _two_lines(LineLabel(line.name, "spoken"), line.detail)
    parts = row(medal, (who, 5), gap=14, margins=(2, 2, 2, 2))
    parts.addStrut(_LINE_HEIGHT)
    if line.award:
        parts.addWidget(_two_lines(LineLabel(line.award, "award"), line.prize, RIGHT), 2)
    return box(parts, "listed")


def _two_lines(upper: Label, lower: str, align: Qt.AlignmentFlag | None = None) -> QWidget:
    labels = [upper]
    if lower:
        labels.append(LineLabel(lower, "caption"))
    if align:
        for label in labels:
            label.setAlignment(align)
    return box(column(None, *labels, None, gap=0))
