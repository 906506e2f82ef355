"""The Finish page: that the event is over, who won, and what is left to do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_app.desk.divisions.sharing_a_hall import division_name
from referee_app.event.bracket_notes import final_series_text
from referee_app.event.describe import few_names
from referee_app.event.outcome import open_tie
from referee_app.event.warnings import loose_ends
from referee_app.language.i18n import Words, counted, listed, sentences, text
from referee_app.reports import occasions as when
from referee_app.ui.features.finish.winners import Banner, PlaceList
from referee_app.ui.kit.club.joining import SeasonOffer
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.opened.prizes_editor import ask_for_prizes
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, Tile
from referee_app.ui.kit.widgets.layouts import box, column, row, scrolling
from referee_app.ui.kit.widgets.room import tightening, when_low, when_narrow

# Each paper has its printout's name, a title, what it is for, an icon, and when it is on offer.
_PAPERS = (
    ("notice", text("Final notice"), text("To seal, and put on the notice board"), "notice", when.with_places),
    ("certificates", text("Certificates"), text("For the prize-giving"), "certificate", when.with_winners),
    (
        "prize_receipt",
        text("Prize receipt"),
        text("The winners sign it, for the accounts"),
        "receipt",
        when.with_winners,
    ),
    ("news", text("News report"), text("A few paragraphs, ready to edit"), "news", when.with_places),
)


class FinishPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.banner = Banner()
        self.places = PlaceList()
        self.final = Label(role="muted", wrap=True)
        self.season_offer = SeasonOffer(opened)
        every_place = Button(text("All the places"), partial(opened.go, "standings"), "quiet", "standings")
        prizes = Button(text("Prizes…"), lambda: ask_for_prizes(self, opened), "quiet", "finish")
        listing = column(self.final, (self.places, 1), row(every_place, None, prizes), gap=4, margins=(18, 10, 12, 8))
        winners = column(self.banner, (box(tightening(listing), "card"), 1), gap=12)
        both = row((tightening(winners), 1), self._left_to_do(), gap=18)
        self.setLayout(column((tightening(both), 1), self.season_offer, gap=4))

    def _left_to_do(self) -> QWidget:
        opened = self.opened
        self.loose_end = Label(wrap=True)
        self.settle = Button("", opened.step_wanted.emit, "primary")
        self._first = box(column(self.loose_end, row(self.settle, None), margins=(14, 12, 14, 12)), "unsettled")
        self.still_playing = Label(role="caption", wrap=True)
        self.tasks: dict[str, Tile] = {}
        for name, title, purpose, icon, _ in _PAPERS:
            self.tasks[name] = _task(title, purpose, partial(opened.print_wanted.emit, name, None), icon)
        record = text("The whole record, to keep")
        self.tasks["workbook"] = _task(text("Excel workbook"), record, opened.workbook_wanted.emit, "league")
        picture = text("A picture for the group chat")
        self.tasks["picture"] = _task(picture, text("Copy it, and paste it there"), self._show_picture, "picture")
        heading = Label(text("What is left to do"), "heading")
        tasks = column(heading, self._first, self.still_playing, *self.tasks.values(), None, gap=10)
        area = scrolling(tightening(tasks))
        when_narrow(area.setFixedWidth, 340, 320)
        return area

    def _show_picture(self) -> None:
        if self.opened.snapshot.ranks_by_places:
            self.opened.picture_wanted.emit("places")
        else:
            self.opened.picture_wanted.emit("standings")

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        self.banner.show_event(snapshot)
        self.places.show_event(snapshot)
        self.final.say(final_series_text(snapshot))
        self.final.setVisible(bool(self.final.text()))
        self.season_offer.refresh()
        self._show_loose_ends()
        self._show_other_divisions()
        for name, *_, is_on_offer in _PAPERS:
            self.tasks[name].setVisible(is_on_offer(snapshot))

    def _show_loose_ends(self) -> None:
        """Name the loose end that the header's next step leads to, and count the others."""
        snapshot = self.opened.snapshot
        ends = loose_ends(snapshot)
        self._first.setVisible(bool(ends))
        if not ends:
            return
        tie = open_tie(snapshot)
        if tie:
            names = few_names(snapshot.field, tie.pairs)
            said: list[Words] = [text("{names} are level, and a prize depends on their order.", names=names)]
            self.settle.say(text("Decide…"))
        else:
            said = [ends[0].words]
            self.settle.say(text("Look at it"))
        if len(ends) > 1:
            said.append(text("And {n} more.", n=len(ends) - 1))
        self.loose_end.say(sentences(said))

    def _show_other_divisions(self) -> None:
        playing = [division_name(other.snapshot) for other in self.opened.neighbours() if not other.snapshot.over]
        advice = counted(
            "{names} is still in play. Once it is over, one set of papers can cover all the divisions.",
            "{names} are still in play. Once they are over, one set of papers can cover all the divisions.",
            len(playing),
            names=listed(playing),
        )
        self.still_playing.say(advice)
        self.still_playing.setVisible(bool(playing))


def _task(title: Words, purpose: Words, pressed: Callable[[], object], icon: str) -> Tile:
    tile = Tile(title, LineLabel(purpose, "caption"), pressed, icon, role="spoken")
    when_low(tile.setMinimumHeight, 68, 56)
    return tile
