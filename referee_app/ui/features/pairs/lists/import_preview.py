"""Sign-up lists before they are entered: each as it came, beside the pairs that they give."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from referee_app.language.i18n import Words, counted, joined, text
from referee_app.play.entrants import Entrant
from referee_app.rosters.preview.batch import Batch, Reviewed
from referee_app.rosters.preview.editing import Key
from referee_app.rosters.review import similar_units
from referee_app.system.progress import Cancelled
from referee_app.ui.features.pairs.lists.import_choices import ImportChoices
from referee_app.ui.features.pairs.lists.import_notes import notes_on
from referee_app.ui.features.pairs.lists.list_pairs import PairsPane
from referee_app.ui.features.pairs.lists.list_reading import Offer, Reading, choose_lists, offers_in, read_lists
from referee_app.ui.features.pairs.lists.list_source import SourcePane
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel, shortcut
from referee_app.ui.kit.widgets.dialogs import Dialog, ask
from referee_app.ui.kit.widgets.layouts import column, empty_out, row, scrolling
from referee_app.ui.kit.widgets.waiting import watched

_MOST_UNITS = 24
_TYPING_MILLISECONDS = 250


class ImportPreview(Dialog):
    def __init__(self, parent: QWidget, opened: OpenEvent, reading: Reading, *, alone: bool = False) -> None:
        room = parent.window().size()
        super().__init__(parent, text("Import a list"), "", width=min(1400, room.width() - 32))
        self.setMinimumHeight(min(800, room.height() - 32))
        self.setAcceptDrops(True)
        self._opened = opened
        entered: list[Entrant] = []
        for division in divisions_of(opened).snapshots:
            entered += division.event.entrants
        self._batch = Batch(entered, alone=alone, players=opened.snapshot.event.is_club_night)
        # The units that the referee has chosen not to unify with a similar one.
        self._declined: set[str] = set()
        # Why each file that could not be read was refused.
        self._refused: list[Words] = []
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self.source = SourcePane(self._batch, roomy=room.height() > 660)
        self.pairs = PairsPane(self._batch, self._add_row)
        self.table = self.pairs.table
        self.choices = ImportChoices(opened, self._batch, alone=alone)
        self._add_buttons()
        self._lay_out()
        self._connect()
        # Enter in a field finishes that field. It imports only while the button has the keyboard, as it does at first.
        self.confirm.setDefault(False)
        self.attempt = self._import
        self._take(reading)
        self.confirm.setFocus()

    def _add_buttons(self) -> None:
        add_files = Button(text("Add files…"), self._add_files, "quiet", "plus")
        self.tally = LineLabel(role="muted")
        self.next_doubt = Button(text("Next to check"), self.pairs.go_to_next_doubt).with_key("F3")
        self.drop_repeats = Button("", self._leave_out_repeats)
        # The row begins with a stretch, which stays between the first of these and the rest.
        self.buttons.insertWidget(0, add_files)
        self.buttons.insertWidget(2, self.tally)
        self.buttons.insertWidget(3, self.next_doubt)
        self.buttons.insertWidget(4, self.drop_repeats)
        self.buttons.insertSpacing(5, 16)

    def _lay_out(self) -> None:
        self.unread = Callout()
        self.notes = Callout()
        self._messages = scrolling(column(self.unread, self.notes, gap=4))
        self._unit_row = row(gap=18)
        self._units = scrolling(row(Label(text("Unify units:")), self._unit_row, None, gap=12))
        self._units.setFixedHeight(36)
        self._units.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.source.setMinimumWidth(420)
        self.pairs.setMinimumWidth(420)
        halves = row((self.source, 9), (self.pairs, 11), gap=10)
        self.add((column(self._messages, (halves, 1), self.choices, self._units, gap=6), 1))
        frame = self.layout()
        if frame:
            frame.setContentsMargins(16, 12, 16, 14)
            frame.setSpacing(8)

    def _connect(self) -> None:
        self.source.changed.connect(self._review)
        self.source.unit_typed.connect(self._typing.start)
        self._typing.timeout.connect(self._review)
        self.source.picked.connect(self._go_to_pair_of_row)
        self.source.leftovers.doubleClicked.connect(self._use_leftover)
        self.pairs.changed.connect(self._review)
        self.choices.changed.connect(self._offer_import)
        self.pairs.moved.connect(self._follow)
        shortcut(self, ["F3"], self.pairs.go_to_next_doubt)
        shortcut(self, ["Ctrl+Z"], self.pairs.undo)
        shortcut(self, ["Ctrl+V"], lambda: self._add(offers_in(QApplication.clipboard().mimeData())))
        shortcut(self, ["Ctrl+Return", "Ctrl+Enter"], self.confirm.click)

    def _add_files(self) -> None:
        self._add(choose_lists(self, self._opened.export_folder))

    def _take(self, reading: Reading) -> None:
        first = len(self._batch.sources)
        self._refused += reading.refused
        if reading.sources:
            self._batch.add(reading.sources)
            self.source.show_sources(first)
        self._review()

    def _add(self, offers: Sequence[Offer]) -> None:
        self.table.finish_typing()
        try:
            with watched(self, text("Reading the list…")) as tick:
                reading = read_lists(tick, offers)
        except Cancelled:
            return
        self._take(reading)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(offers_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        # The program that it came from waits until the drop returns.
        QTimer.singleShot(0, self, partial(self._add, offers_in(event.mimeData())))

    def _follow(self) -> None:
        """Show the row of the list that the chosen pair comes from."""
        current = self.pairs.current
        if current:
            self.source.go_to(current.row.sheet, current.row.key.row)

    def _go_to_pair_of_row(self, row_number: int) -> None:
        self.table.go_to(self.pairs.position(self.source.sheet, Key(row_number)))

    def _repeats(self) -> list[Reviewed]:
        return [reviewed for reviewed in self._batch.entering if reviewed.candidate.repeat]

    def _add_row(self) -> None:
        sheet = self.source.sheet
        self.pairs.add(sheet, self.source.grid.number or max(sheet.layout.grid.rows, default=0))

    def _use_leftover(self, index: QModelIndex) -> None:
        leftover = self.source.leftovers.leftovers[index.row()]
        if not leftover.has_line:
            self.pairs.add(self.source.sheet, leftover.row, leftover.words)

    def _leave_out_repeats(self) -> None:
        self.table.finish_typing()
        self.pairs.set_entering(self._repeats(), False)

    def _review(self) -> None:
        self._typing.stop()
        self.pairs.review()
        self.source.show_account()
        self.problem.tell("")
        self._show_tally()
        self._show_messages()
        self._offer_import()
        self._offer_units()

    def _show_tally(self) -> None:
        doubts = 0
        left_out = 0
        for reviewed in self._batch.reviewed:
            if reviewed.doubtful:
                doubts += 1
            # A reserve or a leader is not entered as a pair, but is not left out either.
            if not reviewed.enters and not reviewed.row.line.post:
                left_out += 1
        tally = []
        if doubts:
            tally.append(text("{n} to check", n=doubts))
        if left_out:
            tally.append(text("{n} left out", n=left_out))
        self.tally.say(joined(tally))
        self.next_doubt.setVisible(doubts > 0)
        repeats = len(self._repeats())
        self.drop_repeats.say(counted("Leave out {n} repeat", "Leave out {n} repeats", repeats))
        self.drop_repeats.setVisible(repeats > 0)

    def _show_messages(self) -> None:
        unread = [text("Not read: {why}", why=why) for why in self._refused]
        self.unread.tell(joined(unread, "\n"), "bad")
        self.notes.tell(joined(notes_on(self._batch), "\n"), "warn")
        # However many messages there are, they leave room for the pairs.
        shown = [callout for callout in (self.unread, self.notes) if callout.text()]
        for callout in shown:
            callout.ensurePolished()
        height = sum(callout.heightForWidth(self.minimumWidth() - 32) + 4 for callout in shown) - 4
        self._messages.setFixedHeight(max(0, min(height, self.minimumHeight() // 6)))
        self._messages.setVisible(bool(shown))

    def _offer_import(self) -> None:
        """Show the choices that this list has, and say on the button what it will enter."""
        self.choices.refresh()
        count = len(self._batch.entering)
        counts_people = self.choices.draws_partners or self._batch.players
        if count == 0:
            # A list that is sent again may bring nothing new but a reserve.
            count = self.choices.new_people()
            counts_people = counts_people or count > 0
        if counts_people:
            self.confirm.say(counted("Import {n} person", "Import {n} people", count))
        else:
            self.confirm.say(counted("Import {n} pair", "Import {n} pairs", count))
        self.confirm.block(None if count else text("Nobody was found in the list."))

    def _similar_units(self) -> dict[str, str]:
        """Return the usual spelling of each unit that looks like a variant of another."""
        units = [pair.unit for pair in self._opened.snapshot.event.entrants]
        units += [reviewed.candidate.pair.unit for reviewed in self._batch.entering]
        return dict(islice(similar_units(units).items(), _MOST_UNITS))

    def _offer_units(self) -> None:
        empty_out(self._unit_row)
        similar = self._similar_units()
        for unit, usual in similar.items():
            unify = QCheckBox(caption(f"{unit} → {usual}"))
            unify.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            unify.setChecked(unit not in self._declined)
            unify.toggled.connect(partial(self._unify, unit))
            self._unit_row.addWidget(unify)
        self._units.setVisible(bool(similar))

    def _unify(self, unit: str, wanted: bool) -> None:
        if wanted:
            self._declined.discard(unit)
        else:
            self._declined.add(unit)

    def reject(self) -> None:
        self.table.finish_typing()
        lost = text("What you changed by hand will be lost.")
        edited = any(sheet.edits for sheet in self._batch.sheets)
        if not edited or ask(self, text("Close without importing?"), lost, text("Discard the changes")):
            super().reject()

    def _import(self) -> bool:
        was_typing = self.table.finish_typing()
        self.source.header_row.interpretText()
        if self._typing.isActive():
            self._review()
        # What was still being typed may have been refused, or have made a row that cannot go in.
        typing_refused = was_typing and self.pairs.detail.property("tone") == "bad"
        if typing_refused or not self.confirm.isEnabled():
            return False
        units = {unit: usual for unit, usual in self._similar_units().items() if unit not in self._declined}
        return self.choices.carry_out(units)
