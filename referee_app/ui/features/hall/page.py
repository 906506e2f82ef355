"""The Projector page: what the hall sees, on which screen, with the clock and the announcement."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QButtonGroup, QLayout, QWidget

from referee_app.desk.running.hall import announce
from referee_app.language.i18n import LANGUAGES, Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.reports.selection import printout_title
from referee_app.ui.features.hall.clock_controls import (
    EXTRA_MINUTES,
    NOT_STARTED,
    ask_for_time,
    clock_step,
    give_time,
    reading_words,
    time_words,
)
from referee_app.ui.features.hall.projector import PAGE_SECONDS, UNPLUGGED, WallView, projector_of
from referee_app.ui.features.hall.timekeeper import timekeeper_of
from referee_app.ui.features.hall.views import VIEWS, has_view, why_not_show
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel, labelled, shortcut
from referee_app.ui.kit.widgets.fields import ENTER, Choice, Field
from referee_app.ui.kit.widgets.layouts import box, column, row, rule, scrolling
from referee_app.ui.kit.widgets.room import tightening, when_low
from referee_app.ui.kit.widgets.waiting import ready_the_paper_font

_ONLY_ONE_SCREEN = text(
    "Only this screen is found. Set the projector to extend the desktop (Windows: Win+P, Extend). "
    "Shown here, a double click or Esc closes it."
)


class WallPage(Page):
    KEPT = ("words",)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        ready_the_paper_font(opened.window)
        self.projector = projector_of(opened)
        self._keeper = timekeeper_of(opened)
        self._screen_names: list[str] = []
        self._announced = ""
        self.setLayout(row(self._choices_card(), (self._picture_card(), 1), gap=12))
        self.projector.changed.connect(self._follow)
        shortcut(self, ["Esc"], self._escape)
        # These are also what a presenter's remote sends.
        shortcut(self, ["PgDown"], self.projector.turn_page)
        shortcut(self, ["PgUp"], partial(self.projector.turn_page, -1))

    def _choices_card(self) -> QWidget:
        heading = Label(text("What the hall sees"), "heading")
        self.views: dict[str, Button] = {}
        group = QButtonGroup(self)
        for name, title in VIEWS.items():
            button = Button(title, partial(self._choose, name), "choice")
            button.setCheckable(True)
            group.addButton(button)
            self.views[name] = button
        self.language = Choice(LANGUAGES)
        self.language.put(self.projector.language)
        self.language.activated.connect(self._choose_language)
        self.screens = Choice()
        self.screens.activated.connect(self._choose_screen)
        self._advice = Label(role="caption", wrap=True)
        self.switch = Button("", self._switch, "primary", "wall")
        content = column(
            heading,
            (scrolling(column(*self.views.values(), None, gap=3)), 1),
            labelled(text("Language"), self.language),
            labelled(text("Screen"), self.screens),
            self._advice,
            self.switch,
            gap=10,
            margins=16,
        )
        card = box(tightening(content), "card")
        card.setFixedWidth(260)
        when_low(heading.setHidden, False, True)
        return card

    def _picture_card(self) -> QWidget:
        self.likeness = WallView(self.projector)
        self._paging = LineLabel(role="caption")
        self.turn_back = Button(text("Previous page"), partial(self.projector.turn_page, -1), "quiet", "back")
        self.turn = Button(text("Next page"), self.projector.turn_page, "quiet", "next")
        self.problem = Callout()
        clock_title = Label(text("Clock"), "heading")
        announcement_title = Label(text("Announcement"), "heading")
        for title in (clock_title, announcement_title):
            title.setFixedWidth(max(clock_title.sizeHint().width(), announcement_title.sizeHint().width()) + 24)
        content = column(
            (self.likeness, 1),
            row((self._paging, 1), self.turn_back, self.turn),
            rule(),
            self._clock_row(clock_title),
            self._announcement_row(announcement_title),
            self.problem,
            margins=16,
        )
        return box(tightening(content), "card")

    def _clock_row(self, title: Label) -> QWidget:
        opened = self.opened
        self._time = LineLabel(role="title")
        self.step = Button("", lambda: clock_step(opened, self).take())
        self.extra = [Button(time_words(minutes), partial(give_time, opened, minutes)) for minutes in EXTRA_MINUTES]
        self.set_clock = Button(text("Set…"), partial(ask_for_time, opened, self))
        self._clock = box(row(title, (self._time, 1), self.step, *self.extra, self.set_clock))
        return self._clock

    def _announcement_row(self, title: Label) -> QLayout:
        example = text("For example: lunch is in the hall downstairs; round 4 begins at 13:00")
        self.words = Field(hint=example, on_key=self._on_key)
        self.words.setAccessibleName(tr(text("Announcement")))
        put_up = Button(text("Put up"), lambda: self._announce(self.words.text()))
        self.take_down = Button(text("Take down"), partial(self._announce, ""))
        return row(title, (self.words, 1), put_up, self.take_down)

    def take_focus(self) -> None:
        self.switch.setFocus()

    def has_typing(self) -> bool:
        return self.words.text() != self._announced

    def refresh(self) -> None:
        divisions = divisions_of(self.opened).snapshots
        for name, button in self.views.items():
            button.say(printout_title(self.opened.snapshot, name, VIEWS[name]))
            # One division that has the view is enough: the others go on following their events.
            button.setVisible(any(has_view(division, name) for division in divisions))
            reasons = [why_not_show(division, name) for division in divisions]
            button.block(reasons[0] if all(reasons) else None)
        announcement = self.opened.snapshot.event.announcement
        if announcement != self._announced:
            self._announced = announcement
            self.words.setText(announcement)
        self.take_down.block(None if announcement else text("Nothing is announced."))
        self._follow()

    def _follow(self) -> None:
        """Show the state of the projector and of the clock, which change while the event stays as it is."""
        if not self.isVisibleTo(self.parentWidget() or self):
            return
        self.views[self.projector.view].setChecked(True)
        self._follow_screens()
        self._follow_pages()
        self._follow_clock()

    def _follow_screens(self) -> None:
        screens = QGuiApplication.screens()
        names = [screen.name() for screen in screens]
        if names != self._screen_names:
            self._screen_names = names
            self.screens.offer({index: self._screen_title(index) for index in range(len(screens))})
            self.screens.put(self._likeliest_screen())
        if self.projector.switched_on:
            self.switch.say(text("Stop showing"))
        else:
            self.switch.say(text("Show full screen"))
        if self.projector.unplugged:
            self._advice.say(UNPLUGGED)
        elif len(screens) < 2:
            self._advice.say(_ONLY_ONE_SCREEN)
        else:
            self._advice.say("")

    def _likeliest_screen(self) -> int:
        """Return the index of the screen in use, or else of the first that is not the referee's own."""
        screens = QGuiApplication.screens()
        if self.projector.screen in screens:
            return screens.index(self.projector.screen)
        for index, screen in enumerate(screens):
            if screen is not self.window().screen():
                return index
        return 0

    def _screen_title(self, index: int) -> Words:
        screen = QGuiApplication.screens()[index]
        name: Words = screen.name()
        if screen is self.window().screen():
            name = text("this one")
        return joined([index + 1, f"{screen.size().width()}×{screen.size().height()}", name])

    def _follow_pages(self) -> None:
        page_count = len(self.projector.pages)
        page = self.projector.page
        cues = self.projector.cues
        self.turn_back.setVisible(bool(cues))
        self.turn_back.block(text("This is the first page.") if page == 0 else None, "Page Up")
        why_not_turn = None
        if cues and page + 1 < page_count:
            self._paging.say(text("You turn the pages. Next: {what}", what=cues[page + 1]))
        elif cues:
            why_not_turn = text("That was the last prize.")
            self._paging.say(why_not_turn)
        elif page_count > 1:
            self._paging.say(text("{n} pages, turning every {seconds} seconds", n=page_count, seconds=PAGE_SECONDS))
        else:
            why_not_turn = text("There is only one page.")
            self._paging.say(text("Drafts are never shown."))
        self.turn.block(why_not_turn, "Page Down")

    def _follow_clock(self) -> None:
        self._clock.setVisible(self.opened.snapshot.meets_in_a_hall)
        step = clock_step(self.opened, self)
        self.step.say(step.title)
        self.step.block(step.blocked, "Ctrl+T")
        reading = self._keeper.reading
        if reading:
            self._time.say(reading_words(reading))
            self.set_clock.block(None)
        else:
            self._time.say("")
            self.set_clock.block(step.blocked)
        for button in self.extra:
            button.block(None if reading else NOT_STARTED)

    def _choose_screen(self) -> None:
        if self.projector.switched_on:
            self._show()

    def _choose(self, view: str) -> None:
        self.projector.choose(view, self.language.get())

    def _choose_language(self) -> None:
        Preferences().set("wall_language", self.language.get())
        self._choose(self.projector.view)

    def _show(self) -> None:
        screens = QGuiApplication.screens()
        self.projector.show_on(screens[min(self.screens.get(), len(screens) - 1)])

    def _switch(self) -> None:
        if self.projector.switched_on:
            self.projector.stop()
        else:
            self._show()

    def _escape(self) -> None:
        """Close the picture if it covers the referee's own screen."""
        if self.projector.screen is self.window().screen():
            self.projector.stop()

    def _on_key(self, key: str) -> bool:
        if key == ENTER:
            self._announce(self.words.text())
        return key == ENTER

    def _announce(self, words: str) -> None:
        try:
            self.opened.do(announce(self.opened.snapshot, words))
        except Refusal as refusal:
            self.problem.tell(refusal.why, "bad")
        else:
            self.problem.tell("")
