"""The dialogs that start a season, set its points, and choose its events."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.seasons.reading import file_of
from referee_app.desk.seasons.season_desk import SeasonDesk, create_season
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal
from referee_app.paths import events_folder
from referee_app.season.file import read_season
from referee_app.season.model import Season
from referee_app.season.typed_points import points_by_place
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.kit.laptop.preferences import Preferences, Recent
from referee_app.ui.kit.look.language import caption, tooltip, tr
from referee_app.ui.kit.look.painting import cut_to
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog, choose_files, choose_path
from referee_app.ui.kit.widgets.fields import Field, Stepper
from referee_app.ui.kit.widgets.layouts import column, row
from referee_app.values import limits
from referee_app.values.points import exact, number_text

_RECENT_OFFERED = 8
_WIDEST_TICK = 460


def tick_box(words: object) -> QCheckBox:
    return QCheckBox(caption(cut_to(tr(words), _WIDEST_TICK)))


def ask_for_new_season(parent: QWidget, preferences: Preferences) -> Path | None:
    """Make a season, which becomes the club's and scores as the last one did. Return its file, or None if cancelled."""
    last = Season()
    about = text("A season adds up your club's finished events, person by person, in one table.")
    if preferences.season:
        about = text("It starts empty, and gives points as the present season does. That one stays in its own file.")
        with suppress(Refusal):
            last = read_season(preferences.season)
    year = date.today().year
    if str(year) in last.name:
        year += 1
    dialog = Dialog(parent, text("Start a season"), text("Start the season"))
    name = Field(tr(text("{year} season", year=str(year))))
    name.selectAll()
    dialog.fields["name"] = name
    dialog.add(Label(about, "muted", wrap=True), labelled(text("The season's name"), name))
    made = None

    def create() -> None:
        nonlocal made
        made = create_season(Season(_name_in(name), last.points, last.best))
        preferences.remember_season(made)

    dialog.attempt = create
    dialog.run()
    return made


def _name_in(field: Field) -> str:
    name = field.text().strip()
    if not name:
        raise Refusal(text("Give the season a name."), "name")
    return name


def ask_for_settings(parent: QWidget, opened: OpenSeason) -> None:
    shown = opened.desk.season
    dialog = Dialog(parent, text("Name and points"), text("Save"), width=560)
    name = Field(tr(opened.export_name))
    points = Field(", ".join(number_text(exact(each)) for each in shown.points), "10, 8, 6, 5, 4, 3, 2, 1")
    best = Stepper(1, limits.SEASON_EVENTS, text("All of them"))
    best.put(shown.best)
    best.setFixedWidth(160)
    dialog.fields = {"name": name, "points": points, "best": best}
    usual = text("Leave this empty for 1 point for taking part, and 1 for each player with a lower place.")
    dialog.add(
        labelled(text("The season's name"), name),
        column(labelled(text("Your own points, from first place down"), points), Label(usual, "caption", wrap=True)),
        labelled(text("How many of each person's best events count"), best),
    )

    def save() -> None:
        typed = {"name": _name_in(name), "points": points_by_place(points.text()), "best": best.get()}
        # What was left alone here may have been changed in another window.
        altered = {key: value for key, value in typed.items() if value != getattr(shown, key)}
        opened.change(lambda season: replace(season, **altered), text("The season's name and points are saved."))

    dialog.attempt = save
    dialog.run()


def event_kinds() -> str:
    return f"{tr(text('Events'))} (*.tractor *.json)"


def ask_for_events(parent: QWidget, desk: SeasonDesk, preferences: Preferences) -> list[Path]:
    """Return the recent events that were ticked, with any files or folder that was chosen."""
    dialog = Dialog(parent, text("Add events"), text("Add the ticked events"), width=560)
    ticks = {}
    for recent in _not_in_the_season(preferences.recent, desk)[:_RECENT_OFFERED]:
        ticks[Path(recent.path)] = tick_box(joined([recent.name, recent.opened]))
        ticks[Path(recent.path)].setToolTip(tooltip(recent.path))
    chosen: list[Path] = []

    def take(paths: list[Path]) -> None:
        chosen.extend(paths)
        if chosen:
            dialog.accept()

    def choose_folder() -> None:
        folder = choose_path(dialog, text("Add events"), events_folder())
        if folder:
            take([folder])

    def choose_events() -> None:
        take(choose_files(dialog, text("Add events"), events_folder(), event_kinds()))

    def take_ticked() -> None:
        chosen.extend(path for path, tick in ticks.items() if tick.isChecked())
        if not chosen:
            raise Refusal(text("Tick an event, or choose files or a folder."))

    if ticks:
        dialog.add(column(Label(text("Recent"), "caption"), *ticks.values(), gap=4))
    dialog.confirm.setVisible(bool(ticks))
    files = Button(text("Choose files…"), choose_events, icon="plus")
    dialog.add(row(files, Button(text("A whole folder…"), choose_folder, icon="folder"), None))
    dialog.add(Label(text("You can also drop events, or their folder, on the season."), "caption", wrap=True))
    if not ticks:
        files.setFocus()
    dialog.attempt = take_ticked
    dialog.run()
    return chosen


def _not_in_the_season(recent: list[Recent], desk: SeasonDesk) -> list[Recent]:
    taken = {file_of(event, desk.folder) for event in desk.season.events}
    return [event for event in recent if Path(event.path).resolve() not in taken]
