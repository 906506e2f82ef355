"""The form that starts an event."""

import re
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from referee_app.desk.files.opening import ENDING, create_event, home_for, read_pattern
from referee_app.desk.files.set_ups import read_set_up
from referee_app.desk.preparing.details import new_event
from referee_app.desk.preparing.like import event_like
from referee_app.event.awards import PRIZES
from referee_app.event.checks.details import DETAILS
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.formats.notice import notice
from referee_app.games.known import GAMES
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.paths import events_folder, saved_set_ups
from referee_app.system.files import unused_path
from referee_app.ui.features.start.form import Form
from referee_app.ui.features.start.format_picker import FormatPicker
from referee_app.ui.features.start.occasions import OCCASIONS, ONE_DAY, Occasion
from referee_app.ui.kit.look.language import caption, tr
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, labelled
from referee_app.ui.kit.widgets.dialogs import choose_path
from referee_app.ui.kit.widgets.fields import Choice, Field
from referee_app.ui.kit.widgets.layouts import Part, box, column, row, tab_in_reading_order
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.roles import named, restyle
from referee_app.values.settings import shown


class NewEventForm(Form):
    """The form asks first for the kind of occasion, and then shows only what that needs.

    A new event may instead start from a saved set-up, or be `like` an earlier event.
    """

    def __init__(self, window: Shell, like: Path | None = None) -> None:
        super().__init__(window, ONE_DAY.games)
        self._folder: Path | None = None
        self.fields = {name: Field(hint=text("optional"), on_key=self._on_key) for name in DETAILS}
        self.fields["date"].setText(date.today().isoformat())
        self._set_up: Event | None = None
        self.occasions = named(Tabs(*(occasion.title for occasion in OCCASIONS)), text("Kind of occasion"))
        self.occasions.chosen.connect(self._follow_occasion)
        self._summary = LineLabel(ONE_DAY.summary, "muted")
        self.formats = FormatPicker(ONE_DAY, GAMES[self.game.get()])
        self._folder_button = Button(text("Keep it in another folder…"), self._choose_folder, "link")
        restyle(self._folder_button, "ink", "muted")
        self._chosen_folder = LineLabel(role="caption", cut=Qt.TextElideMode.ElideMiddle)
        self.keep_pairs = QCheckBox()
        self.keep_pairs.hide()
        self._lay_out_own_parts()
        if like:
            like = like.absolute()
        self._offer_set_ups(like)
        self.set_ups.put(like)
        self._follow_set_up()
        self.fields["name"].selectAll()

    def _lay_out_own_parts(self) -> None:
        details = row(gap=10)
        self._detail_boxes = {name: box(labelled(DETAILS[name].title, field)) for name, field in self.fields.items()}
        for name, detail_box in self._detail_boxes.items():
            stretch = 5 if name == "name" else 2
            details.addWidget(detail_box, stretch)
        build = Button(text("Another format: build the stages…"), partial(self.submit, building=True), "link")
        self._format_column = column(row(Label(text("Format"), "heading"), None, build), self.formats, gap=9)
        self._format_box = box(self._format_column)
        below: list[Part] = [2, self._format_box, self.keep_pairs]
        folder = row(self._folder_button, (self._chosen_folder, 1))
        self._occasion_box = box(row(self.occasions, (self._summary, 1), gap=16))
        title = row(Label(text("New event"), "title"), (self._occasion_box, 100), None, gap=24)
        self._lay_out(title, text("Create event"), details, below, (folder, 1))

    def _offer_set_ups(self, like: Path | None) -> None:
        """List the club's saved set-ups, and then the earlier events, beginning with the one that this is `like`."""
        self._earlier_events: dict[Path, str] = {}
        if like:
            self._earlier_events[like] = like.stem
        for recent in self._window.preferences.recent:
            self._earlier_events[Path(recent.path)] = recent.name
        sources: dict[Path | None, Words] = {None: text("Start afresh")}
        for path in saved_set_ups():
            sources[path] = path.stem
        for path, name in self._earlier_events.items():
            sources[path] = text("Like “{name}”", name=name)
        self.set_ups = named(Choice(sources), text("Set-up"))
        self.set_ups.setMaximumWidth(240)
        self._heading.insertWidget(3, self.set_ups)
        self.set_ups.setVisible(self.set_ups.count() > 1)
        self.set_ups.activated.connect(self._follow_set_up)

    @property
    def _name(self) -> str:
        """The event's name as typed, or else the one that the field suggests."""
        return tidy(self.fields["name"].text()) or self.fields["name"].placeholderText()

    def _follow_game(self) -> None:
        super()._follow_game()
        self.formats.follow_game(self.presets.game)
        self.fields["name"].setPlaceholderText(self._suggested_name())

    def _suggested_name(self) -> str:
        title = self._occasion.title
        if self._occasion is ONE_DAY:
            title = self.presets.game.words.event_title
        return f"{tr(title)} {date.today()}"

    @property
    def _occasion(self) -> Occasion:
        return OCCASIONS[self.occasions.get()]

    def _follow_occasion(self) -> None:
        occasion = self._occasion
        self._summary.say(occasion.summary)
        self._show_details()
        self.game.offer({name: GAMES[name].title for name in occasion.games})
        earlier_picker = self.formats
        self.formats = FormatPicker(occasion, GAMES[self.game.get()])
        self._format_column.replaceWidget(earlier_picker, self.formats)
        earlier_picker.hide()
        earlier_picker.deleteLater()
        self._follow_game()
        tab_in_reading_order(self)

    def _show_details(self) -> None:
        """Show the details that the occasion asks for, and any other that holds something, so that none is unseen."""
        for name, detail_box in self._detail_boxes.items():
            detail_box.setVisible(name in self._occasion.details or bool(self.fields[name].text()))

    def _follow_set_up(self) -> None:
        self.problem.tell("")
        try:
            set_up = self._read_chosen_set_up()
        except Refusal as refusal:
            set_up = None
            self.set_ups.put(None)
            self.problem.tell(refusal.why, "bad")
        self._set_up = set_up
        self._follow_game()
        for part in (self._occasion_box, self._game_choice, self._format_box):
            part.setVisible(set_up is None)
        for name, field in self.fields.items():
            if name != "date" and not field.isModified():
                field.setText(_with_todays_date(getattr(set_up, name, "")))
        self._show_details()
        if set_up is None:
            self.keep_pairs.hide()
            return
        self.presets.hide()
        self._game_rules.tell(_in_words(set_up))
        self.keep_pairs.setText(caption(_keeping(set_up)))
        self.keep_pairs.setVisible(bool(set_up.entrants))

    def _read_chosen_set_up(self) -> Event | None:
        path = self.set_ups.get()
        if path is None:
            return None
        if path in self._earlier_events:
            return event_like(read_pattern(path), pairs=True)
        return read_set_up(path)

    def _choose_folder(self) -> None:
        chosen = choose_path(self, text("Where to keep the event"), self._folder or events_folder())
        if chosen:
            self._folder = chosen
            self._chosen_folder.say(str(chosen))

    def _create(self) -> Path:
        event = self._event()
        path = unused_path(self._folder, self._name, ENDING) if self._folder else home_for(self._name)
        create_event(path, event)
        return path

    def _event(self) -> Event:
        details = {name: tidy(field.text()) for name, field in self.fields.items()}
        details["name"] = self._name
        if self._set_up:
            event = event_like(self._set_up, pairs=self.keep_pairs.isChecked())
        else:
            game = self.formats.with_table_size(self.presets.game)
            event = replace(new_event(game, *self.formats.stages), expected=self.formats.expected)
        return replace(event, **details)


def _with_todays_date(name: str) -> str:
    """A name that the form suggested ends in its day, which the next club night must not inherit."""
    return re.sub(r"\d{4}-\d\d-\d\d$", date.today().isoformat(), name)


def _in_words(set_up: Event) -> Words:
    """Describe a set-up: its rules, its stages and its prizes."""
    field = Snapshot(set_up).likely_field
    stages = notice(set_up.stages, field, set_up.game, set_up.will_compete)
    in_use = {name: setting for name, setting in PRIZES.items() if getattr(set_up, name)}
    prizes = (text("{who}: {what}", who=title, what=value) for title, value in shown(in_use, set_up))
    return joined([set_up.game.words.rules_title, text("For a field of {n}:", n=field), *stages, *prizes], "\n")


def _keeping(event: Event) -> Words:
    """Return the words of the box that enters an earlier event's field again."""
    if event.teams:
        return text("Enter the same teams and their pairs too ({n})", n=len(event.teams))
    if event.is_club_night:
        return text("Enter the same players too ({n})", n=len(event.entrants))
    return text("Enter the same pairs too ({n})", n=len(event.entrants))
