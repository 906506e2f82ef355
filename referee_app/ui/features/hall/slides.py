"""What the wall shows, as pages of marks. It shows only what is published and may be passed round."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QRectF, Qt

from referee_app.event.describe import event_name, round_role
from referee_app.event.outcome import prize_winners
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Language, Words, joined, render, text
from referee_app.play.clock import ClockReading
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.reports.audience import for_the_hall
from referee_app.reports.handouts.schedule import schedule_report
from referee_app.reports.render.tree_parts import from_column, sections
from referee_app.reports.report import Report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.honours import honours_of, special_honours
from referee_app.reports.results.league import to_play_report
from referee_app.reports.results.places import places_report
from referee_app.reports.results.rounds import by_pair_report, pairings_report
from referee_app.reports.results.standings import standings_report
from referee_app.ui.features.hall.clock_slide import corner_clock, large_clock, tables_still_out
from referee_app.ui.features.hall.listing import Listing
from referee_app.ui.features.hall.prize_slides import winner_pages
from referee_app.ui.features.hall.views import VIEWS, begun_schedules, views_to_show
from referee_app.ui.kit.paper.marks import CENTRE, LEFT, Mark, Shade, Tone, fitted
from referee_app.ui.kit.paper.tree import tree_marks

# Every screen counts as this tall. Type of a twentieth of it reads from about seven screen heights away.
HEIGHT = 720
_MARGIN = 36
_HEADING_HEIGHT = 92
_BANNER_HEIGHT = 58
_TREE_ROWS = 21


class Slide:
    """One page on the wall. Its marks are made when it is first shown, since a large event has dozens of pages."""

    def __init__(self, make_marks: Callable[[], list[Mark]]) -> None:
        self._make_marks = make_marks

    @cached_property
    def marks(self) -> list[Mark]:
        return self._make_marks()


class Slides:
    """One event's pages for a view. They change only with the event, and `live` adds what changes with the time.

    In a prize-giving, `cues` says what each page holds. In any other view it is empty.
    """

    def __init__(self, snapshot: Snapshot, view: str, language: Language, width: float) -> None:
        self._snapshot = for_the_hall(snapshot)
        self._language = language
        self.width = width
        self._begun = snapshot.current is not None and snapshot.current.begun
        self.views = views_to_show(snapshot, view)

        # The announcement runs along the foot of every page but its own.
        self._banner = ""
        if self.views != ["announcement"]:
            self._banner = " ".join(snapshot.event.announcement.split())
        foot = 20
        if self._banner:
            foot = _BANNER_HEIGHT + 8
        self._body = QRectF(_MARGIN, _HEADING_HEIGHT, width - 2 * _MARGIN, HEIGHT - _HEADING_HEIGHT - foot)

        self.cues: list[Words] = []
        self.pages: list[Slide] = []
        for name in self.views:
            self._add_view(name)

    def live(self, reading: ClockReading | None) -> list[Mark]:
        """Return the clock's marks, which go on top of whichever page is shown."""
        if self.views == ["prizes"]:
            return []
        if self.views != ["clock"]:
            corner = QRectF(self.width - _MARGIN - 210, 10, 210, 72)
            return [corner_clock(corner, reading, self._language)]
        minutes_to_come = None
        if not self._begun:
            minutes_to_come = self._snapshot.minutes(self._current_round)
        return large_clock(self._body, self._current_round, reading, minutes_to_come, self._language)

    @property
    def _current_round(self) -> ScoredRound:
        """Only the clock's view asks for this, and it is not shown before a round is published."""
        assert self._snapshot.current is not None
        return self._snapshot.current

    def _add_view(self, view: str) -> None:
        if view == "announcement":
            self._add_announcement()
        elif view == "prizes":
            self._add_prize_giving()
        elif view == "clock":
            self._add_tables_out()
        elif view == "bracket":
            self._add_bracket()
        else:
            self._add_listing(_report_for(self._snapshot, view))

    def _add_announcement(self) -> None:
        """With nothing announced, the page names the event."""
        event = self._snapshot.event
        if event.announcement:
            self._add_page(
                text("Announcement"), [self._words(self._body, event.announcement, 110, True, CENTRE, "ink")]
            )
            return
        name = self._words(self._body.adjusted(0, 0, 0, -160), event_name(self._snapshot), 100, True, CENTRE, "ink")
        details = joined([event.date, event.venue, event.organiser])
        self._add_page(
            "", [name, self._words(self._body.adjusted(0, 420, 0, -60), details, 38, False, CENTRE, "muted")]
        )

    def _add_prize_giving(self) -> None:
        """It begins with a title page that gives nothing away. Special awards follow, then the tiers upwards."""
        body = self._body
        title = VIEWS["prizes"]
        name = self._words(body.adjusted(0, 40, 0, -340), event_name(self._snapshot), 64, True, CENTRE, "ink")
        self._add_page("", [name, self._words(body.adjusted(0, 220, 0, -140), title, 130, True, CENTRE, "warn")])
        self.cues.append(joined([self._snapshot.event.division, title]))
        by_place = honours_of(self._snapshot, prize_winners(self._snapshot))
        for honour in (*special_honours([self._snapshot]), *reversed(by_place)):
            parts = list(winner_pages(honour, body, self._language))
            for index, marks in enumerate(parts):
                page_number = _page_number(index, len(parts))
                self._add_page(title, marks, page_number)
                self.cues.append(joined([honour.title, page_number], " "))

    def _add_tables_out(self) -> None:
        played = self._current_round
        tables = len(played.tables)
        progress = text("{done} of {tables} in", done=tables - len(played.missing), tables=tables)
        title = joined([round_name(played.number), round_role(self._snapshot, played), progress])
        self._add_page(title, tables_still_out(self._body, played.missing, self._language))

    def _add_listing(self, report: Report) -> None:
        title = joined([report.name, report.status])
        listing = Listing(report.tables[0], self._body, self._language)

        def marks_of(index: int) -> list[Mark]:
            return self._framed(title, listing.marks(index), _page_number(index, listing.page_count))

        for index in range(listing.page_count):
            self.pages.append(Slide(partial(marks_of, index)))

    def _add_bracket(self) -> None:
        """Show the tree from the round in play on. Of a large tree, show only the parts that have pairs in them."""
        stage = self._snapshot.begun_brackets[-1]
        report = bracket_report(self._snapshot, stage.index)
        assert stage.bracket and report.bracket is not None
        # Players know a pair by its number, not its seed. Once all is played, even that would be taken for a place.
        lines = list(report.bracket.lines)
        if not stage.words.crossing_seats():
            lines = [line._replace(seeded="") for line in lines]
        if stage.finished:
            lines = [line._replace(number=None) for line in lines]
        round_in_play = stage.rounds[-1].stored.tree_round or 1
        # The last three rounds stay on the wall to the end.
        first_round = max(1, min(round_in_play, stage.bracket.depth - 2))
        tree = from_column(replace(report.bracket, lines=lines), first_round - 1)

        parts = [part for part in sections(tree, _TREE_ROWS) if not all(line.vacant for line in part.lines)]
        title = joined([report.name, report.status])
        for index, part in enumerate(parts):
            marks, _ = tree_marks(part, self._body, 32, self._language)
            self._add_page(title, marks, _page_number(index, len(parts)))

    def _add_page(self, title: Words, marks: Sequence[Mark], page_number: str = "") -> None:
        self.pages.append(Slide(partial(self._framed, title, marks, page_number)))

    def _framed(self, title: Words, body_marks: Sequence[Mark], page_number: str) -> list[Mark]:
        """Put the heading and the banner round a page's body. A page without a title has no heading."""
        room = self.width - 2 * _MARGIN - 220
        heading: Words = ""
        if title:
            heading = joined([self._snapshot.event.division, title, page_number], "   ")
        marks = [self._words(QRectF(_MARGIN, 34, room, 52), heading, 40, True, LEFT, "ink"), *body_marks]
        if title:
            name = event_name(self._snapshot)
            marks.append(self._words(QRectF(_MARGIN, 10, room, 28), name, 21, False, LEFT, "muted"))
        if self._banner:
            banner = QRectF(0, HEIGHT - _BANNER_HEIGHT, self.width, _BANNER_HEIGHT)
            inside = banner.adjusted(_MARGIN, 0, -_MARGIN, 0)
            marks.append(Shade(banner, "banner"))
            marks.append(self._words(inside, self._banner, 34, True, CENTRE, "on_banner"))
        return marks

    def _words(self, area: QRectF, words: object, size: float, bold: bool, align: Qt.AlignmentFlag, tone: Tone) -> Mark:
        return fitted(area, render(words, self._language), size, bold, align, tone)


def _page_number(index: int, page_count: int) -> str:
    """Return "2/5" for the second of five pages, and nothing for a page that is alone."""
    if page_count == 1:
        return ""
    return f"{index + 1}/{page_count}"


def _report_for(snapshot: Snapshot, view: str) -> Report:
    if view == "pairings":
        return pairings_report(snapshot)
    if view == "by_pair":
        return by_pair_report(snapshot, by_name=snapshot.event.is_club_night)
    if view == "to_play":
        return to_play_report(snapshot)
    if view == "schedule" and snapshot.league:
        return schedule_report(snapshot, snapshot.league.index)
    if view == "schedule":
        # The wall shows the latest schedule that has begun, from its latest round on.
        begun = begun_schedules(snapshot)
        return schedule_report(snapshot, begun[-1].index, first=len(begun[-1].rounds) - 1)
    if snapshot.ranks_by_places:
        return places_report(snapshot)
    return standings_report(snapshot)
