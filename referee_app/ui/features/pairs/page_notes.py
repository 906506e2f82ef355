"""Two strips of the Pairs page that mostly stay hidden: people without a partner, and reserves and leaders."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.people.partners import let_each_stand_for_a_pair, unpartnered
from referee_app.event.describe import few_names
from referee_app.language.i18n import listed, sentences, text
from referee_app.reports.results.pair_lists import partners_text
from referee_app.ui.features.pairs.lists.importing import draw_partners
from referee_app.ui.features.pairs.reserves_dialog import ReservesDialog
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, LineLabel
from referee_app.ui.kit.widgets.layouts import row


class PartnerlessNote(QWidget):
    """Names the people who hold up the next round, with the ways to go on."""

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._words = Callout()
        self._draw = Button(text("Draw partners…"), lambda: draw_partners(self, opened), icon="lots")
        as_pairs = Button(text("Each name stands for a pair"), lambda: opened.attempt(let_each_stand_for_a_pair))
        self.setLayout(row((self._words, 1), self._draw, as_pairs))

    def refresh(self) -> None:
        snapshot = self._opened.snapshot
        waiting = snapshot.waiting_for_partners
        self.setVisible(bool(waiting))
        if not waiting:
            return
        names = few_names(snapshot, waiting)
        can_draw = len(unpartnered(snapshot)) + len(snapshot.event.reserves) > 1
        if can_draw:
            self._words.tell(text("No partner yet: {names}", names=names), "warn")
        else:
            self._words.tell(text("{names} has no partner yet. Use Edit to name one.", names=names), "warn")
        self._draw.setVisible(can_draw)


class SideList(QWidget):
    """Names the reserves and leaders, and says if partners were drawn."""

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._words = LineLabel(role="caption")
        self._change = Button(text("Reserves and leaders…"), lambda: ReservesDialog(self, opened).run(), "quiet")
        self.setLayout(row((self._words, 1), self._change))

    def refresh(self) -> None:
        snapshot = self._opened.snapshot
        event = snapshot.event
        said = [partners_text(snapshot)]
        if event.leaders:
            said.append(text("Team leaders: {names}.", names=listed(person.name for person in event.leaders)))
        self._words.say(sentences(said))
        self._change.setVisible(bool(event.reserves or event.leaders))
        self.setVisible(bool(self._words.text()))
