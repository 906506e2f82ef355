"""Correcting and removing reserves and team leaders."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from referee_app.desk.people.reserves import change_people
from referee_app.event.people import people_entered
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Person
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Field
from referee_app.ui.kit.widgets.layouts import box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named

_POSTS = {"reserve": text("Reserve"), "leader": text("Team leader")}


class _PersonLine(NamedTuple):
    name: MemberField
    unit: Field
    post: Choice


class ReservesDialog(Dialog):
    def __init__(self, parent: QWidget, opened: OpenEvent) -> None:
        super().__init__(parent, text("Reserves and leaders"), text("OK"), width=640)
        self._opened = opened
        self._lines: list[_PersonLine] = []
        self._rows = column(gap=6)
        self.another = Button(text("Add a person"), self._add_empty_line, "quiet", "plus")
        advice = text("Reserves are offered when you substitute a player. Leaders are only kept on record.")
        self.add(Label(advice, "muted", wrap=True), self._rows, row(self.another, None), None)
        for person in opened.snapshot.event.reserves:
            self._add_line(person, "reserve")
        for person in opened.snapshot.event.leaders:
            self._add_line(person, "leader")
        if not self._lines:
            self._add_empty_line()
        self.attempt = self._store

    def _entered(self) -> list[Person]:
        others = [Person(line.name.text(), line.unit.text()) for line in self._lines if not line.name.hasFocus()]
        return [*people_entered(self._opened.snapshot), *others]

    def _add_empty_line(self) -> None:
        self._add_line(Person(""), "reserve")
        tab_in_reading_order(self)
        self._lines[-1].name.setFocus()

    def _add_line(self, person: Person, post: str) -> None:
        line = _PersonLine(
            named(MemberField(self._entered, person.name), text("Person's name")),
            named(Field(person.unit, text("Unit")), text("Unit")),
            named(Choice(_POSTS), text("Reserve or leader")),
        )
        line.post.put(post)
        line.name.picked.connect(lambda member: line.unit.setText(member.unit))
        remove = named(Button("", role="quiet", icon="close"), text("Remove {name}", name=person.name))
        shown = box(row((line.name, 2), (line.unit, 3), line.post, remove, gap=8))
        remove.clicked.connect(partial(self._drop, line, shown))
        self._lines.append(line)
        self._rows.addWidget(shown)

    def _drop(self, line: _PersonLine, shown: QWidget) -> None:
        self._lines.remove(line)
        shown.hide()

    def _store(self) -> bool:
        people: dict[str, list[Person]] = {post: [] for post in _POSTS}
        for line in self._lines:
            if not line.name.text().strip():
                line.name.setFocus()
                raise Refusal(text("Type the name, or remove that line."))
            people[line.post.get()].append(Person(line.name.text(), line.unit.text()))
        return self._opened.do(change_people(self._opened.snapshot, people["reserve"], people["leader"]))
