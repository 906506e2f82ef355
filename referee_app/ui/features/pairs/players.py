"""The Players page of a table of individuals: their names, which may change between deals."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu

from referee_app.desk.people.respelling import rename_player
from referee_app.desk.people.substitutes import take_over
from referee_app.desk.people.units import with_own_units
from referee_app.event.describe import pair_notes
from referee_app.event.people import people_entered
from referee_app.language.i18n import joined, listed, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.play.entrants import Person
from referee_app.ui.features.pairs.pair_dialogs import ask_former_names
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled, menu_button, menu_item
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row

_PLAYERS_IN_A_ROW = 4


class PlayersPage(Page):
    KEPT = ("fields",)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.fields = {number: MemberField(partial(self._others, number)) for number in opened.snapshot.entrants}
        grid = QGridLayout()
        grid.setSpacing(12)
        for index, (number, field) in enumerate(self.fields.items()):
            field.editingFinished.connect(partial(self._rename, number))
            grid_row, grid_column = divmod(index, _PLAYERS_IN_A_ROW)
            grid.addLayout(labelled(text("Player {number}", number=number), field), grid_row, grid_column)

        heading = Label(text_in("at a table", "Players"), "heading")
        advice = text("Typing here mends a spelling, in every deal. Whoever takes over a place keeps its score.")
        self.take_over = Button(text("Someone takes over…"), self._ask_who)
        top = row(heading, Label(advice, "muted"), None, self.take_over, gap=12)
        self._notes = Label(role="muted", wrap=True)
        self.mend = menu_button(text("Mend a replaced player's name…"), self._fill_former_players, "quiet")
        self.problem = Callout()
        content = column(top, grid, row((self._notes, 1), self.mend), self.problem, gap=12, margins=18)
        self.setLayout(column(box(content, "card"), None))

    def _others(self, *numbers: int) -> list[Person]:
        return people_entered(self.opened.snapshot, but=numbers)

    def take_focus(self) -> None:
        self.fields[1].take_focus()

    def _ask_who(self) -> None:
        opened = self.opened
        dialog = Dialog(self, text("Someone takes over"), text("OK"))
        leaves = Choice({number: opened.snapshot.name(number) for number in self.fields})
        joins = MemberField(self._others)
        dialog.fields["joins"] = joins
        advice = text("From the next deal on. Earlier deals keep the name of who played them.")
        who = row((labelled(text("Who leaves"), leaves), 1), (labelled(text("Who joins"), joins), 1))
        dialog.add(who, Label(advice, "muted", wrap=True))

        def store() -> bool:
            change = take_over(opened.snapshot, leaves.get(), joins.text())
            return opened.do(with_own_units(change, leaves.get(), [joins.person]))

        dialog.attempt = store
        dialog.run()

    def _fill_former_players(self, menu: QMenu) -> None:
        for seat in self.opened.snapshot.event.entrants:
            if seat.substitutions:
                names = listed(player.name for player in seat.former_players)
                menu_item(menu, names, partial(ask_former_names, self, self.opened, seat))

    def refresh(self) -> None:
        snapshot = self.opened.snapshot
        self.mend.setVisible(any(seat.substitutions for seat in snapshot.event.entrants))
        self._notes.say(joined((pair_notes(snapshot, pair) for pair in snapshot.event.entrants), "\n"))
        self._notes.setVisible(bool(self._notes.text()))
        for number, field in self.fields.items():
            if not field.isModified():
                field.setText(snapshot.name(number))

    def _rename(self, number: int) -> None:
        field = self.fields[number]
        name = tidy(field.text())
        try:
            if field.isModified() and name:
                self.opened.do(rename_player(self.opened.snapshot, number, name))
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
        else:
            field.setModified(False)
            self.problem.tell("")
            self.refresh()
