"""What a screen may ask of the window that shows it."""

from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import LANGUAGES, Words, text
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look import language, theme
from referee_app.ui.kit.widgets.basics import Button, Label, picture_label
from referee_app.ui.kit.widgets.layouts import box, row
from referee_app.ui.kit.widgets.room import when_low, when_narrow

APP_NAME = text("Tractor Referee")


class Shell(Protocol):
    preferences: Preferences

    @property
    def season(self) -> Path | None: ...
    def show_start(self) -> None: ...
    def new_event(self, like: Path | None = None) -> None: ...
    def new_club_night(self, season: Path) -> None: ...
    def new_final(self, season: Path) -> None: ...
    def new_match(self) -> None: ...
    def show_rulings(self) -> None: ...
    def show_season(self, path: Path) -> None: ...
    def show_sample_season(self) -> None: ...
    def new_season(self) -> None: ...
    def choose_season(self) -> None: ...
    def show_help(self) -> None: ...
    def choose_file(self) -> None: ...
    def open_path(self, path: Path, *, building: bool = False) -> None: ...
    def show_event(self) -> None: ...
    def switch_language(self) -> None: ...
    def switch_theme(self) -> None: ...
    def name_window(self, name: Words | None) -> None: ...


def brand() -> QWidget:
    """Return the app's picture and name for the top of a sidebar. A small window does without them."""
    name = Label(APP_NAME, wrap=True)
    shown = box(row(picture_label("app", size=28), (name, 1), gap=9, margins=(7, 0, 0, 16)))
    # Within a holder it can be shown at once, without becoming a window of its own.
    holder = box(row(shown))
    for shortage in (when_narrow, when_low):
        shortage.follow(shown, lambda _: shown.setHidden(when_narrow.short or when_low.short))
    return holder


def side_buttons(window: Shell) -> list[Button]:
    """Return the buttons for help, the language and the theme, which every screen has."""
    # A switch names what it switches to, and a language is named in its own words.
    other_language = LANGUAGES["zh"]
    if language.current() == "zh":
        other_language = LANGUAGES["en"]
    other_theme = text("Light")
    if theme.colours() is theme.LIGHT:
        other_theme = text("Dark")
    return [
        Button(text("Help"), window.show_help, "nav", "help"),
        Button(other_language, window.switch_language, "nav", "language"),
        Button(other_theme, window.switch_theme, "nav", "theme"),
    ]
