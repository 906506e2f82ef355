"""The line in which a pair, or a player of a club night, is typed in, or changed."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QWidget

from referee_app.desk.people.entrants import add_pair, edit_pair
from referee_app.desk.people.units import with_own_units
from referee_app.event.people import people_entered
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import plain, tidy
from referee_app.play.entrants import MIXED, Entrant, Person, name_from
from referee_app.ui.features.pairs.words import list_words
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Callout, LineLabel, labelled
from referee_app.ui.kit.widgets.fields import DOWN, ENTER, ESCAPE, Field, mark_wrong, point_at
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.ui.kit.widgets.roles import styled

_UNIT = text("Unit (optional)")
_PAIR_LABELS = {
    "name": text("Pair's name (optional)"),
    "players": text("First player"),
    "partner": text("Second player"),
    "unit": _UNIT,
}
_PLAYER_LABELS = {"name": text("Player's name"), "unit": _UNIT}


def names_several(typed: str) -> bool:
    # The page opens sooner without the readers of sign-up lists.
    from referee_app.rosters.vocabulary.words import persons_in

    return len(persons_in(typed)) > 1


class PairLine(QWidget):
    """`pasted` says that a whole list was pasted into a field, and `left` that the Down key asks for the list below.

    `listed` carries a run of names that was given where one player's name was asked for.
    """

    KEPT = ("_editing", "_members_unit", "fields")

    pasted = Signal()
    listed = Signal(str)
    added = Signal()
    left = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._editing: Entrant | None = None
        # This is what was last filled in as the unit. Anything else in that field is the referee's own.
        self._members_unit = ""
        labels = _PAIR_LABELS
        for_people = ["players", "partner"]
        if opened.snapshot.event.is_club_night:
            labels = _PLAYER_LABELS
            for_people = ["name"]
        self.fields: dict[str, Field] = {}
        self._people: dict[str, MemberField] = {}
        for name in labels:
            on_key = partial(self._on_key, name)
            if name in for_people:
                self.fields[name] = self._people[name] = MemberField(partial(self._others, name), on_key=on_key)
                self._people[name].textEdited.connect(self._fill_unit)
                self._people[name].picked.connect(self._follow_pick)
            else:
                self.fields[name] = Field(on_key=on_key)
        for field in self.fields.values():
            field.on_list = self.pasted.emit
        self._units = QStringListModel(self)
        completer = QCompleter(self._units, self)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        popup = completer.popup()
        if popup:
            styled(popup, "popup")
        self.fields["unit"].setCompleter(completer)
        self._confirm = Button("", self.submit, "primary")
        self._cancel = Button(text("Cancel"), self.reset)
        self._hint = LineLabel(role="caption")
        self.problem = Callout()
        fields = [(labelled(label, self.fields[name]), 1) for name, label in labels.items()]
        buttons = column(None, row(self._cancel, self._confirm))
        self.setLayout(column(row(*fields, buttons, gap=10), self.problem, self._hint))
        self.reset()

    def refresh(self) -> None:
        snapshot = self._opened.snapshot
        self._units.setStringList(sorted({pair.unit for pair in snapshot.event.entrants if pair.unit}))
        if self._editing and self._editing.number not in snapshot.entrants:
            self.reset()
        self.setEnabled(self._editing is not None or snapshot.event.is_tournament)

    def _others(self, field_name: str) -> list[Person]:
        """Return those whom this field need not offer: whoever is entered, and whoever the other field names."""
        edited = []
        if self._editing:
            edited.append(self._editing.number)
        people = people_entered(self._opened.snapshot, but=edited)
        for name, field in self._people.items():
            if name != field_name:
                people.append(field.picked_member or Person(field.text()))
        return people

    def _members(self) -> list[Person]:
        """Return the members who are meant. With a unit typed by hand, a name alone may be a namesake's."""
        if self.fields["unit"].text() != self._members_unit:
            members = [field.picked_member for field in self._people.values()]
        else:
            members = [field.member for field in self._people.values()]
        return [member for member in members if member]

    def _fill_unit(self) -> None:
        """Show the members' units, unless the referee has given one."""
        unit = self.fields["unit"]
        if unit.text() == self._members_unit:
            units = {plain(member.unit): member.unit for member in self._members() if member.unit}
            self._members_unit = MIXED.join(units.values())
            unit.setText(self._members_unit)

    def _follow_pick(self, member: Person) -> None:
        if self._opened.snapshot.event.is_club_night and member.unit:
            # A player has no unit but their own, so the member's replaces whatever was there.
            self._members_unit = self.fields["unit"].text()
        self._fill_unit()

    def take_focus(self) -> None:
        self.fields["name"].take_focus()

    def resume(self) -> None:
        self._show_mode()

    def reset(self) -> None:
        self._fill(None, {})

    def edit(self, pair: Entrant) -> None:
        name = pair.name
        if name == name_from(pair.names):
            # A name that was made from the players' goes on following them.
            name = ""
        players = [*pair.names, "", ""]
        self._fill(pair, {"name": name, "players": players[0], "partner": players[1], "unit": pair.unit})

    def _fill(self, pair: Entrant | None, values: Mapping[str, str]) -> None:
        self._editing = pair
        self._members_unit = ""
        for name, field in self.fields.items():
            field.setText(values.get(name, ""))
        mark_wrong(self.fields, None)
        self.problem.tell("")
        self._show_mode()
        self.take_focus()

    def _show_mode(self) -> None:
        pair = self._editing
        snapshot = self._opened.snapshot
        words = list_words(snapshot)
        self._cancel.setVisible(pair is not None)
        if pair:
            self._confirm.say(text("Change {who}", who=snapshot.competing.numbered(pair.number)))
            self._hint.say(words.changing_hint)
        else:
            self._confirm.say(words.add)
            self._hint.say(words.adding_hint)
        self.refresh()

    def _on_key(self, field_name: str, key: str) -> bool:
        popup = self.fields["unit"].completer().popup()
        if popup and popup.isVisible():
            if key != ENTER:
                return False
            popup.hide()
        if key == ESCAPE:
            self.reset()
        elif key == DOWN:
            self.left.emit()
        elif key == ENTER:
            self._move_on_from(field_name)
        else:
            return False
        return True

    def _move_on_from(self, field_name: str) -> None:
        # The pair's name is optional, so leaving it empty does not end the line.
        left_empty = field_name != "name" and not self.fields[field_name].text().strip()
        is_complete = field_name == "unit" or self._opened.snapshot.event.is_club_night
        if self._editing or left_empty or is_complete:
            self.submit()
            return
        order = list(self.fields)
        following = order[order.index(field_name) + 1]
        self.fields[following].take_focus()

    def submit(self) -> None:
        name = self.fields["name"].text()
        unit = self.fields["unit"].text()
        players = [self.fields[seat].text() for seat in ("players", "partner") if seat in self.fields]
        snapshot = self._opened.snapshot
        editing = self._editing
        if snapshot.event.is_club_night and not editing and names_several(name):
            self.listed.emit(name)
            if self._opened.snapshot is not snapshot:
                self.reset()
            return
        try:
            if editing:
                further_members = editing.names[2:]
                change = edit_pair(snapshot, editing.number, name, [*players, *further_members], unit)
                number = editing.number
            else:
                change = add_pair(snapshot, name, players, unit)
                number = change.event.entrants[-1].number
            if not self._opened.do(with_own_units(change, number, self._members())):
                return
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
            point_at(self.fields, refusal)
            return
        self.reset()
        if not editing:
            self.added.emit()
            self._warn_of_namesake(change.event.entrants[-1], snapshot.event.entrants)

    def _warn_of_namesake(self, added: Entrant, earlier: Sequence[Entrant]) -> None:
        name = tidy(added.name)
        for pair in earlier:
            units_differ = pair.unit and added.unit and pair.unit != added.unit
            if pair.name == name and not (units_differ and self._opened.snapshot.event.is_club_night):
                namesake = self._opened.snapshot.competing.numbered(pair.number)
                self.problem.tell(text("Added, but {who} has the same name.", who=namesake), "warn")
                return
