"""What the regulations and the booklet say that the app cannot know."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from referee_app.desk.preparing.arrangements import change_regulations
from referee_app.event.checks.arrangements import REGULATIONS, TEAM_SIZE
from referee_app.event.checks.details import DETAILS
from referee_app.event.model import Event
from referee_app.language.i18n import Language, Words, text
from referee_app.reports.handouts.shared import shared_event
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.timetable_dialog import TimetableDialog
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Field, Stepper
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.roles import styled
from referee_app.values import limits

_TITLES = DETAILS | REGULATIONS
# Each of these is one row of the dialog.
_FOR_THE_REGULATIONS = (
    ("organiser", "host", "date", "venue"),
    ("who_may_enter", "how_to_sign_up", "other_matters"),
    ("closing_date", "issued_on", "chief_referee"),
)
_FOR_THE_BOOKLET = (*_FOR_THE_REGULATIONS, ("committee", "referees"))
_OPTIONAL = text("optional")
_HINTS: dict[str, Words] = {"host": _OPTIONAL, "chief_referee": _OPTIONAL}
# These may take several lines.
_LONG_HINTS: dict[str, Words] = {
    "who_may_enter": text("For example: all members of the union, with three pairs at most from each unit."),
    "how_to_sign_up": text("Where to send the form, and whom to ask."),
    "other_matters": _OPTIONAL,
    "committee": text("One line for each post, such as “Chair: …”."),
    "referees": text("Their names. The chief referee is added for you."),
}


class RegulationsDialog(Dialog):
    """What is changed here is changed in each of the divisions."""

    def __init__(
        self, parent: QWidget, divisions: Sequence[OpenEvent], title: Words, rows: Sequence[Sequence[str]]
    ) -> None:
        super().__init__(parent, title, text("OK"), width=880)
        self._divisions = divisions
        event = shared_event([opened.snapshot for opened in divisions])
        self._shown: dict[str, str] = {}
        self._inputs: dict[str, Field | QPlainTextEdit] = {}
        advice = text(
            "The format, rules and prizes come from the Rules page. What you leave empty is a blank on paper."
        )
        self.add(Label(advice, "muted", wrap=True))
        self.team_size = self._ask_for_the_team_size(event)
        for names in rows:
            for name in names:
                self._shown[name] = getattr(event if name in DETAILS else event.regulations, name)
                self._inputs[name] = _input_for(name, self._shown[name])
            line = row(*((labelled(_TITLES[name].title, self._inputs[name]), 1) for name in names), gap=12)
            if self.team_size and "closing_date" in names:
                line.addLayout(labelled(TEAM_SIZE["pairs_in_a_team"].title, self.team_size), 1)
            self.add(line)
        self.fields = dict(self._inputs)
        if any(opened.snapshot.meets_in_a_hall for opened in divisions):
            self.buttons.insertWidget(0, Button(text("Timetable…"), self._edit_timetable, icon="clock"))
        self.attempt = self._store

    def _ask_for_the_team_size(self, event: Event) -> Stepper | None:
        """Ask whether it will be a team event, unless the event already shows that. Divisions are asked one by one."""
        is_known = event.teams or event.game.duplicate or event.is_club_night or self._divisions[0].snapshot.rounds
        if is_known or len(self._divisions) > 1:
            return None
        size = Stepper(2, limits.TEAM_PAIRS, text("Not a team event"))
        size.put(event.regulations.pairs_in_a_team)
        return size

    def _edit_timetable(self) -> None:
        TimetableDialog(self, self._divisions).run()

    def _changed(self) -> dict[str, str]:
        """Return only what was changed, since divisions may have dates and referees of their own."""
        changed = {}
        for name, field in self._inputs.items():
            typed = field.text() if isinstance(field, Field) else field.toPlainText()
            if typed.strip() != self._shown[name]:
                changed[name] = typed.strip()
        return changed

    def _store(self) -> None:
        changed = self._changed()
        details = {name: value for name, value in changed.items() if name in DETAILS}
        said = {name: value for name, value in changed.items() if name in REGULATIONS}
        for opened in self._divisions:
            regulations = replace(opened.snapshot.event.regulations, **said)
            if self.team_size:
                regulations = replace(regulations, pairs_in_a_team=self.team_size.get())
            opened.do(change_regulations(opened.snapshot, regulations, **details))


def _input_for(name: str, value: str) -> Field | QPlainTextEdit:
    if name not in _LONG_HINTS:
        return Field(value, _HINTS.get(name, ""))
    lines = styled(QPlainTextEdit(value), "short")
    lines.setPlaceholderText(tr(_LONG_HINTS[name]))
    lines.setTabChangesFocus(True)
    return lines


def ask_about_regulations(parent: QWidget, divisions: Sequence[OpenEvent], language: Language) -> None:
    RegulationsDialog(parent, divisions, text("Regulations"), _FOR_THE_REGULATIONS).run()


def ask_about_booklet(parent: QWidget, divisions: Sequence[OpenEvent], language: Language) -> None:
    RegulationsDialog(parent, divisions, text("Booklet"), _FOR_THE_BOOKLET).run()


def ask_about_timetable(parent: QWidget, divisions: Sequence[OpenEvent], language: Language) -> None:
    TimetableDialog(parent, divisions).run()
