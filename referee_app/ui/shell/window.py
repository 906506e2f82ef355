"""The main window: which screen is showing, and which event is open."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from referee_app.language.i18n import Language, Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.paths import SEASON_ENDING, events_folder, is_season
from referee_app.system.progress import Cancelled, Tick
from referee_app.ui.features.start.start_screen import StartScreen
from referee_app.ui.kit.laptop.preferences import Preferences, Recent
from referee_app.ui.kit.look import language, painting, theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.shell import APP_NAME
from referee_app.ui.kit.widgets.basics import shortcut
from referee_app.ui.kit.widgets.dialogs import choose_path
from referee_app.ui.kit.widgets.keeping import keep, put_back
from referee_app.ui.kit.widgets.layouts import tab_in_reading_order
from referee_app.ui.kit.widgets.room import LEAST_WINDOW, make_do_with

if TYPE_CHECKING:
    from referee_app.desk.desk import Desk
    from referee_app.desk.seasons.season_desk import SeasonDesk
    from referee_app.ui.features.season.screen import SeasonScreen
    from referee_app.ui.kit.opened.divisions import Divisions
    from referee_app.ui.kit.opened.open_event import OpenEvent
    from referee_app.ui.shell.event_screen import EventScreen

_USUAL_SIZE = QSize(1366, 728)
_SETTLE_MILLISECONDS = 700


class MainWindow(QMainWindow):
    """Everything past the start screen is imported on first use, so that the app starts quickly."""

    def __init__(self, start_language: Language | None = None, *, started: bool = True) -> None:
        """Make the window. Without `started` it has no screen yet, and the caller goes on to `begin_with`."""
        preferences = Preferences()
        language.set_language(start_language or preferences.language)
        # The font comes before the window, which would hand the one that it was made with on to its first screen.
        painting.use_font_of_language()
        super().__init__()
        self.preferences = preferences
        self.open_event: OpenEvent | None = None
        self.event_screen: EventScreen | None = None
        self.season_screen: SeasonScreen | None = None
        self._divisions: Divisions | None = None
        theme.choose(dark=self.preferences.dark)
        self.setAcceptDrops(True)
        self.setMinimumSize(LEAST_WINDOW)
        self._take_first_size()
        shortcut(self, ["Ctrl+N"], self.new_event)
        shortcut(self, ["Ctrl+M"], self.new_match)
        shortcut(self, ["Ctrl+O"], self.choose_file)
        shortcut(self, ["F1"], self.show_help)
        shortcut(self, ["Ctrl+/"], lambda: self.show_help("keys"))
        shortcut(self, ["Ctrl+W"], self.show_start)
        if started:
            self.show_start()

    def _take_first_size(self) -> None:
        """Take the size that the window last had, or else the usual size as far as the screen allows."""
        geometry = self.preferences.geometry
        restored = geometry and self.restoreGeometry(geometry)
        if not restored:
            room = self.screen().availableSize()
            self.resize(_USUAL_SIZE.boundedTo(room))
            if room.width() <= _USUAL_SIZE.width():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        make_do_with(self.size())

    @property
    def season(self) -> Path | None:
        """The season whose members are offered: the one from which the open event was started, or else the club's."""
        if self.open_event:
            return self.preferences.season_of(self.open_event.desk.path)
        return self.preferences.season

    def begin_with(self, path: Path) -> None:
        """Go straight to a sound event or season. Any other file is dealt with once the start screen is up."""
        if is_season(path):
            season_desk = _season_if_sound(path)
            if season_desk:
                self._build_season_screen(season_desk)
        else:
            desk = _desk_if_sound(path)
            if desk:
                self._take_up(desk)
        if self.event_screen is None and self.season_screen is None:
            self.show_start()
            QTimer.singleShot(0, self, lambda: self.open_path(path))

    def show_start(self) -> None:
        self._leave_for(lambda: StartScreen(self, starting=not self.isVisible()))

    def new_event(self, like: Path | None = None) -> None:
        from referee_app.ui.features.start.new_event_form import NewEventForm

        self._leave_for(lambda: NewEventForm(self, like))

    def new_club_night(self, season: Path) -> None:
        from referee_app.ui.features.start.season_forms import ClubNightForm

        self._leave_for(lambda: ClubNightForm(self, season))

    def new_final(self, season: Path) -> None:
        from referee_app.ui.features.start.season_forms import FinalForm

        self._leave_for(lambda: FinalForm(self, season))

    def new_match(self) -> None:
        from referee_app.ui.features.start.new_match_form import NewMatchForm

        self._leave_for(lambda: NewMatchForm(self))

    def show_rulings(self) -> None:
        from referee_app.ui.features.rulings.alone import RulingsScreen

        self._leave_for(lambda: RulingsScreen(self))

    def show_season(self, path: Path) -> None:
        self._open_season(lambda _: path)

    def show_sample_season(self) -> None:
        from referee_app.desk.seasons.sample import copy_of_the_sample

        self._open_season(copy_of_the_sample)

    def new_season(self) -> None:
        from referee_app.ui.features.season.dialogs import ask_for_new_season

        made = ask_for_new_season(self, self.preferences)
        if made:
            self.show_season(made)

    def choose_season(self) -> None:
        chosen = choose_path(self, text("Open a season"), events_folder(), f"{tr(text('Season'))} (*{SEASON_ENDING})")
        if chosen:
            self.show_season(chosen)

    def _open_season(self, find: Callable[[Tick], Path]) -> None:
        from referee_app.ui.shell.seasons import opened_desk

        desk = opened_desk(self, find)
        if desk:
            self._build_season_screen(desk)

    def _build_season_screen(self, desk: "SeasonDesk") -> None:
        from referee_app.ui.features.season.screen import SeasonScreen
        from referee_app.ui.shell.seasons import export

        self._leave_for(lambda: SeasonScreen(self, desk, export))
        screen = self.centralWidget()
        if isinstance(screen, SeasonScreen):
            self.season_screen = screen
            screen.resume()

    def show_help(self, page: str = "guide") -> None:
        from referee_app.ui.features.help import show_help

        if self.season_screen and page == "guide":
            page = "season"
        show_help(self, page)

    def choose_file(self) -> None:
        kinds = f"{tr(text('Events'))} (*.tractor *.json *{SEASON_ENDING});;{tr(text('All files'))} (*)"
        chosen = choose_path(self, text("Open an event"), events_folder(), kinds)
        if chosen:
            self.open_path(chosen)

    def open_path(self, path: Path, *, building: bool = False) -> None:
        """Open an event, a backup, an event's JSON or a season. With `building`, show the stages on the Rules page."""
        if is_season(path):
            self.show_season(path)
            return
        from referee_app.desk.desk import open_desk
        from referee_app.ui.kit.widgets.waiting import off_thread, watched

        if not self._may_leave():
            return
        try:
            with watched(self, text("Opening…")) as tick:
                desk = off_thread(tick, partial(open_desk, path))
        except Cancelled:
            return
        except Refusal as refusal:
            from referee_app.ui.shell.recovery import offer_recovery

            recovered = offer_recovery(self, path, refusal)
            if recovered:
                self.open_path(recovered)
            return
        self._close_event()
        opened = self._take_up(desk, building=building)
        if desk.path != path:
            _say_it_is_a_copy(opened)

    def _take_up(self, desk: "Desk", *, building: bool = False) -> "OpenEvent":
        """Show the desk's event, and open the divisions that were last open beside it."""
        from referee_app.desk.desk import Desk
        from referee_app.ui.kit.opened.divisions import Divisions

        divisions = Divisions(self)
        opened = divisions.add(desk)
        self._divisions = divisions
        self.open_event = opened
        if building:
            opened.bookmark.page = "rules"
            opened.bookmark.building = True
        troubles = []
        for path in self.preferences.beside(desk.path):
            try:
                divisions.add(Desk(path))
            except Refusal as refusal:
                troubles.append(refusal.why)
        divisions.regrouped.connect(lambda: self.preferences.remember_together(divisions.paths))
        divisions.wanted.connect(self._turn_to)
        self._build_event_screen()
        projected = self.preferences.projected(divisions.paths)
        if projected:
            from referee_app.ui.features.hall.projector import bring_back

            # This waits until the window is up, and knows its own screen.
            QTimer.singleShot(0, divisions, lambda: bring_back(opened, projected))
        if troubles:
            opened.notify(text("A division could not be opened. {why}", why=troubles[0]), "warn")
        return opened

    def _turn_to(self, opened: "OpenEvent") -> None:
        """Show another of the open divisions. Each keeps what is half typed in it."""
        if self.open_event is None or self.event_screen is None or opened is self.open_event:
            return
        if self._may_leave():
            self._remember()
            self.open_event.bookmark.typing = self.event_screen.typing()
            self.open_event = opened
            self.show_event()
            self.event_screen.resume(opened.bookmark.typing)

    def show_event(self) -> None:
        """Show the open event on a new screen."""
        if self.event_screen:
            self.event_screen.drop_pages()
        self._build_event_screen()

    def switch_language(self) -> None:
        if not self._may_leave():
            return
        if language.current() == "zh":
            language.set_language("en")
        else:
            language.set_language("zh")
        painting.use_font_of_language()
        self.preferences.set("language", language.current())
        self._rebuild()

    def switch_theme(self) -> None:
        if not self._may_leave():
            return
        dark = theme.colours() is theme.LIGHT
        self.preferences.set("theme", "dark" if dark else "light")
        theme.choose(dark=dark)
        self._rebuild(new_theme=True)

    def name_window(self, name: Words | None) -> None:
        # Qt reads [*] in a title as the place for an unsaved mark.
        self.setWindowTitle(tr(joined([name, APP_NAME], " – ")).replace("[*]", "[*][*]"))

    def _rebuild(self, *, new_theme: bool = False) -> None:
        """Build the screen again in another language or theme, keeping what is half typed."""
        if self.season_screen:
            kept = keep(self.season_screen)
            self._build_season_screen(self.season_screen.desk)
            put_back(self.season_screen, kept)
            return
        if self.event_screen is None:
            self.show_start()
            return
        typing = self.event_screen.typing()
        self.event_screen.drop_pages()
        if new_theme:
            # Widgets are built faster under no style sheet, and `_show` is about to set the new one.
            cast(QApplication, QApplication.instance()).setStyleSheet("")
        self._build_event_screen()
        self.event_screen.resume(typing)

    def _build_event_screen(self) -> None:
        from referee_app.ui.shell.event_screen import EventScreen

        assert self.open_event is not None
        # Writing the settings waits for the disk, so it comes after the first paint.
        QTimer.singleShot(_SETTLE_MILLISECONDS, self, self._remember)
        self.event_screen = EventScreen(self, self.open_event)
        self._show(self.event_screen)
        self.event_screen.take_focus()

    def _leave_for(self, build: Callable[[], QWidget]) -> None:
        """Close any open event, and show the screen that `build` makes."""
        if not self._may_leave():
            return
        self._close_event()
        self.name_window(None)
        screen = build()
        self._show(screen)
        first_field = screen.focusProxy() or screen
        first_field.setFocus()

    def _show(self, screen: QWidget) -> None:
        self.season_screen = None
        # This also hides and deletes the screen that was there.
        self.setCentralWidget(screen)
        # The theme comes last: under a style sheet, a widget is styled anew each time that it is put into another.
        theme.apply()
        screen.show()
        tab_in_reading_order(screen)

    def _may_leave(self) -> bool:
        return self.event_screen is None or self.event_screen.may_leave()

    def _remember(self) -> None:
        """Put the open event at the top of the start screen's recent events."""
        from referee_app.event.describe import event_name

        opened = self.open_event
        if opened:
            name = tr(event_name(opened.snapshot))
            self.preferences.remember(Recent(str(opened.desk.path.absolute()), name, date.today().isoformat()))

    def _close_event(self) -> None:
        if self._divisions:
            self._remember()
            self._divisions.close()
        self._divisions = None
        self.open_event = None
        self.event_screen = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        make_do_with(event.size())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        from referee_app.ui.shell.dropping import take_dropped

        # The program that it came from waits until the drop returns, so dialogs come afterwards.
        dropped = QMimeData()
        dropped.setText(event.mimeData().text())
        dropped.setUrls(event.mimeData().urls())
        event.acceptProposedAction()
        point = event.position().toPoint()
        QTimer.singleShot(0, self, lambda: take_dropped(self, dropped, self.childAt(point)))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_leave():
            self.preferences.set("geometry", self.saveGeometry())
            self._close_event()
        else:
            event.ignore()


def _desk_if_sound(path: Path) -> "Desk | None":
    """Return the desk of an event that can be opened as it is, with no question to the referee."""
    from referee_app.desk.desk import Desk
    from referee_app.storage.second_folder import is_backup

    try:
        if is_backup(path):
            return None
        return Desk(path)
    except Refusal:
        return None


def _season_if_sound(path: Path) -> "SeasonDesk | None":
    from referee_app.desk.seasons.season_desk import SeasonDesk

    try:
        desk = SeasonDesk(path)
    except Refusal:
        return None
    desk.refresh()
    return desk


def _say_it_is_a_copy(opened: "OpenEvent") -> None:
    """Say that a sample, a backup or a JSON file has been copied, and name any setting that has no effect."""
    from referee_app.event.idle_settings import idle_setting_texts

    idle = list(idle_setting_texts(opened.snapshot))
    copied = text("This is your own copy, and every entry is saved at once.")
    if idle:
        opened.notify(sentences([*idle, copied]), "warn")
    else:
        opened.notify(sentences([copied]))
