"""The prize tiers and the unit ranking's method: a tab of the Rules page, and a dialog beside the final places."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QWidget

from referee_app.desk.preparing.details import change_prizes
from referee_app.event.awards import GRADES, PRIZES, USUAL_TIERS, places_of, tiers_text
from referee_app.event.model import Award
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import has_units, unit_method_text
from referee_app.formats.knockout_names import TITLES, place_title
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.special_awards_editor import SpecialAwardsEditor
from referee_app.ui.kit.widgets.basics import Button, Label, menu_button, menu_item
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.editor import Control, Editor
from referee_app.ui.kit.widgets.fields import Field, Stepper
from referee_app.ui.kit.widgets.layouts import column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.roles import named
from referee_app.values import limits

_NAME_TITLE = text("Name of the prize")
_COUNT_TITLE = text("Winners")
_PRIZE_TITLE = text("What they get")
_HEADINGS = (text("Places"), _NAME_TITLE, _COUNT_TITLE, _PRIZE_TITLE, "")


class _Tier(Control):
    """One prize tier's line in the editor."""

    def __init__(self, number: int) -> None:
        super().__init__()
        which = text("Prize tier {n}", n=number)
        self.places = Label(role="muted")
        self.name = named(Field(), joined([which, _NAME_TITLE]))
        self.count = named(Stepper(1, limits.PAIRS), joined([which, _COUNT_TITLE]))
        self.prize = named(Field(hint=text("optional")), joined([which, _PRIZE_TITLE]))
        self.remove = named(Button("", None, "quiet", "close"), text("Remove: {what}", what=which))
        self.name.editingFinished.connect(self.edited)
        self.prize.editingFinished.connect(self.edited)
        self.watch(self.count)
        _in_columns(self, self.places, self.name, self.count, self.prize, self.remove)

    def get(self) -> Award:
        return Award(self.name.text(), self.count.get() or 1, self.prize.text())

    def put(self, value: Award) -> None:
        with QSignalBlocker(self):
            self.name.setText(value.name)
            self.count.put(value.count)
            self.prize.setText(value.prize)


def _in_columns(line: QWidget, places: QWidget, name: QWidget, count: QWidget, prize: QWidget, end: QWidget) -> None:
    """Lay out a tier, or the headings, so that the parts of all lines stand below each other."""
    places.setFixedWidth(64)
    count.setFixedWidth(92)
    end.setFixedWidth(40)
    line.setLayout(row(places, (name, 2), count, (prize, 3), end))


class _Tiers(Control):
    """Lines are hidden rather than rebuilt, so that the keyboard stays where it is after each change."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[_Tier] = []
        self._used = 0
        self._rows = column(gap=6)
        self._heading = QWidget()
        _in_columns(self._heading, *(Label(title, "caption") for title in _HEADINGS))
        self._help = Label(role="caption", wrap=True)
        self._add = Button(text("Add a tier"), self._add_tier, icon="plus")
        self._usual = menu_button(text("Usual tiers"), self._fill_usual)
        buttons = row(self._usual, self._add, None)
        self.setLayout(column(self._heading, self._rows, buttons, self._help, gap=6))
        self.edited.connect(self._show_places)

    def get(self) -> tuple[Award, ...]:
        return tuple(line.get() for line in self._lines[: self._used])

    def put(self, value: Sequence[Award]) -> None:
        while len(self._lines) < len(value):
            self._add_line()
        self._used = len(value)
        for line, award in zip(self._lines, value, strict=False):
            line.put(award)
        for index, line in enumerate(self._lines):
            # A line that had the keyboard would report its loss as an edit.
            with QSignalBlocker(line):
                line.setVisible(index < self._used)
        self._heading.setVisible(bool(value))
        self._add.setVisible(len(value) < limits.AWARDS)
        if value:
            self._help.say(
                text(
                    "Each tier goes to the next final places. If a shared place falls across two tiers, you decide it."
                )
            )
        else:
            self._help.say(text("Without tiers, prizes go by place: champion, runner-up, third place."))
        self._show_places()

    def _add_line(self) -> None:
        index = len(self._lines)
        line = _Tier(index + 1)
        self._lines.append(line)
        self._rows.addWidget(line)
        line.edited.connect(self.edited)
        line.remove.clicked.connect(partial(self._remove, index))
        tab_in_reading_order(self)

    def _show_places(self) -> None:
        for line, places in zip(self._lines, places_of(self.get()), strict=False):
            if len(places) == 1:
                line.places.say(str(places[0]))
            else:
                line.places.say(f"{places[0]}–{places[-1]}")

    def _change(self, awards: Sequence[Award]) -> None:
        self.put(awards)
        self.edited.emit()

    def _fill_usual(self, menu: QMenu) -> None:
        for tiers in USUAL_TIERS:
            awards = [Award(tr(name), count) for name, count in tiers]
            menu_item(menu, tiers_text(tiers), partial(self._change, awards))

    def _add_tier(self) -> None:
        awards = self.get()
        self._change((*awards, Award(_next_tier_name(awards), 1)))
        self._lines[len(awards)].name.take_focus()

    def _remove(self, index: int) -> None:
        awards = self.get()
        self._change(awards[:index] + awards[index + 1 :])


def _next_tier_name(awards: Sequence[Award]) -> str:
    """Return an unused name that goes on from the tiers so far: the next place's title, or the next grade."""
    taken = [award.name for award in awards]
    candidates: list[Words] = []
    if taken and taken[0] == tr(TITLES[0]):
        places_given = sum(award.count for award in awards)
        candidates.append(place_title(places_given + 1))
    else:
        candidates += GRADES[len(awards) :]
    first_number = len(awards) + 1
    for number in range(first_number, first_number + limits.AWARDS):
        candidates.append(text("Prize tier {n}", n=number))
    return next(tr(name) for name in candidates if tr(name) not in taken)


class PrizesEditor(Editor):
    def __init__(self) -> None:
        super().__init__(PRIZES)
        self.section(text("Prizes"))
        self.add("awards", _Tiers(), wide=True)
        self.special = SpecialAwardsEditor()
        self.add("special_awards", self.special, wide=True)
        self.section(text("Units"))
        self.add("unit_ranking")

    def show_event(self, snapshot: Snapshot) -> None:
        self.put(snapshot.event)
        self.special.suggest_from(snapshot.event)
        if has_units(snapshot):
            self.show_only(PRIZES)
        else:
            self.show_only(["awards", "special_awards"])
        self.explain(snapshot)

    def explain(self, snapshot: Snapshot) -> None:
        """Say how the chosen method ranks the units, if the event has any."""
        method = self.get()["unit_ranking"]
        if method and has_units(snapshot):
            said = [unit_method_text(snapshot, method)]
            if method == "place_sum" and snapshot.event.stages[0].unit_pairs is None:
                said.append(text("As many count as the smallest unit has. Set another number under Tournament."))
            self.remark({"unit_ranking": (sentences(said), "plain")})
        else:
            self.remark({})


def ask_for_prizes(parent: QWidget, opened: OpenEvent) -> None:
    dialog = Dialog(parent, text("Set the prizes"), text("OK"), width=760, height=585)
    editor = PrizesEditor()
    editor.show_event(opened.snapshot)
    editor.edited.connect(lambda: editor.explain(opened.snapshot))
    dialog.add(column(editor, None, margins=(0, 0, 8, 0)))
    dialog.attempt = lambda: opened.do(change_prizes(opened.snapshot, **editor.get()))
    dialog.run()
