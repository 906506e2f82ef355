"""The top line of a sheet: its table, what the match is for, who sits there, and its games."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.describe import match_role, pairing_reasons
from referee_app.event.results_in_words import meeting_text
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.ui.kit.entry.games_bar import GamesBar
from referee_app.ui.kit.entry.sitters import Sitters
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Label, LineLabel
from referee_app.ui.kit.widgets.layouts import row


class SheetHeading(QWidget):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._table = Label(role="heading")
        self._about = LineLabel(role="caption")
        self.sitters = Sitters(opened)
        self.games = GamesBar()
        self.setLayout(row(self._table, (self._about, 1), self.sitters, self.games, gap=12))

    def show_match(self, at: AtTable) -> None:
        self.games.show_games(at.whole, at.scored.game_number)
        self._table.say(text("Table {table}", table=at.table))
        self._about.say(_about_the_match(at))
        self.sitters.show_match(at)
        for label in (self._table, self._about):
            label.setVisible(at.snapshot.event.is_tournament)


def _about_the_match(at: AtTable) -> Words:
    """Say what the match decides and, until it has started, why it was paired as it was."""
    snapshot = at.snapshot
    match = at.match
    played = snapshot.round(at.round)
    about: list[Words | None] = [match_role(snapshot, played, match)]
    if snapshot.competing.AT_SEVERAL_TABLES:
        about.append(meeting_text(snapshot, played.meeting_at(match.table)))
    if match.reasons and not match.started:
        about.append(sentences(pairing_reasons(snapshot, match)))
    return joined(about)
