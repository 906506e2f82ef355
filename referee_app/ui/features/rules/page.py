"""The Rules page. A setting takes effect at once, unless it rescores something: then it waits to be reviewed."""

from collections.abc import Mapping
from functools import cached_property

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QMenu, QWidget

from referee_app.desk.change import Change
from referee_app.desk.preparing.details import change_details, change_game, change_prizes, undecided
from referee_app.desk.running.stages import change_stages
from referee_app.event.snapshot import Snapshot
from referee_app.formats.stage import Stage
from referee_app.games.seats import Side
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.play.where import Where
from referee_app.ui.features.rules.builder import StageBuilder
from referee_app.ui.features.rules.details_editor import DetailsEditor
from referee_app.ui.features.rules.holders import ask_holders
from referee_app.ui.features.rules.in_sentences import InSentences
from referee_app.ui.features.rules.plan import Plan
from referee_app.ui.features.rules.starting_points import fill_set_ups, fill_shapes
from referee_app.ui.games.common.view import GameEditor, view_of
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.opened.prizes_editor import PrizesEditor
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, menu_button, menu_item
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.editor import Control, Editor
from referee_app.ui.kit.widgets.fields import Choice, mark_wrong
from referee_app.ui.kit.widgets.layouts import box, column, row, rule, scrolling, tab_in_reading_order
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.roles import named
from referee_app.ui.kit.widgets.room import Room, Stack, tightening

_TAB_TITLES = {
    "scoring": text("Scoring"),
    "stages": text("Tournament"),
    "details": text("Event details"),
    "prizes": text("Prizes"),
}


def _fill(slot: QBoxLayout, part: QWidget) -> None:
    slot.insertWidget(0, part)
    part.show()


class RulesPage(Page):
    """Each tab's editor is built when it is first needed, because all four together would hold up the window."""

    SHOWS_SHEETS = False
    KEPT = ("all_settings", "tabs")

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        is_tournament = opened.snapshot.event.is_tournament
        self._tab_names = ["scoring", "details"]
        if is_tournament:
            self._tab_names = list(_TAB_TITLES)
        # This is true while the editor in view holds settings that the event does not have yet.
        self._waiting = False

        self.tabs = Tabs(*(_TAB_TITLES[name] for name in self._tab_names))
        self.tabs.chosen.connect(self._turn_to)
        self.all_settings = QCheckBox(caption(text("All settings")))
        # Whoever has come to build the stages wants their settings.
        self.all_settings.setChecked(opened.bookmark.building)
        self.all_settings.toggled.connect(self._switch_view)
        self.preset = named(Choice(), text("Preset"))
        self.preset.setMinimumWidth(210)
        self.preset.activated.connect(self._take_preset)
        self.shapes = menu_button(text("Start from"), self._fill_shapes, "quiet")
        self.set_ups = menu_button(text("Club set-ups"), self._fill_set_ups, "quiet", "folder")
        self.problem = Callout()
        self.apply = Button(text("Review and apply…"), self._apply, "primary")
        self.discard = Button(text("Discard"), self._discard)
        self._lay_out()
        self.set_ups.setVisible(is_tournament)
        if opened.bookmark.building:
            self.tabs.put(self._tab_names.index("stages"))

    def _lay_out(self) -> None:
        """Lay out the page, with an empty slot for each part that is built later."""
        self._stack = Stack()
        self._editor_slots = {name: column(None, margins=(0, 8, 12, 8)) for name in self._tab_names}
        for slot in self._editor_slots.values():
            self._stack.addWidget(Room(slot))
        self._strip_slot = column()
        self._plan_slot = column()
        self._scoring_aside_slot = column()
        self._strip_box = box(self._strip_slot)
        self._plan_box = box(self._plan_slot)
        self._scoring_aside_box = box(self._scoring_aside_slot)
        self._bar = box(row((self.problem, 1), self.discard, self.apply))
        self._bar.hide()

        top = column(
            box(row(self.tabs, None, self.all_settings, 8, self.preset, self.shapes, self.set_ups)), rule(), gap=0
        )
        aside = scrolling(column(self._scoring_aside_box, self._plan_box, None, margins=(0, 8, 8, 0)))
        halves = tightening(row((self._stack, 10), (aside, 9), gap=24))
        card = box(tightening(column(top, self._strip_box, (halves, 1), gap=4, margins=(18, 10, 14, 8))), "card")
        self.setLayout(column((card, 1), self._bar, gap=10))

    def _take_in(self, tab: str, editor: Control, shown_in: QWidget | None = None) -> None:
        _fill(self._editor_slots[tab], shown_in or editor)
        editor.edited.connect(self._edited)
        self._order_tabs()

    def _order_tabs(self) -> None:
        tab_in_reading_order(self)

    @cached_property
    def scoring(self) -> GameEditor:
        game = self.opened.snapshot.game
        editor = view_of(game).editor(game)
        if game.SEATS:
            # A lone table has the players who sat down at it, and nobody is left to be seated.
            editor.settings["players"].setEnabled(self.opened.snapshot.event.is_tournament)
        _fill(self._scoring_aside_slot, editor.aside)
        self.scoring_sentences = InSentences(editor)
        self.scoring_sentences.rearranged.connect(self._order_tabs)
        self._take_in("scoring", editor, self.scoring_sentences)
        return editor

    @cached_property
    def stage(self) -> StageBuilder:
        builder = StageBuilder(self.opened)
        builder.turned.connect(self._explain)
        builder.sentences.rearranged.connect(self._order_tabs)
        _fill(self._strip_slot, builder.strip)
        _fill(self._plan_slot, self.plan)
        self._take_in("stages", builder)
        return builder

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.opened)

    @cached_property
    def details(self) -> DetailsEditor:
        editor = DetailsEditor()
        self._take_in("details", editor)
        return editor

    @cached_property
    def prizes(self) -> PrizesEditor:
        editor = PrizesEditor()
        self._take_in("prizes", editor)
        return editor

    @property
    def _tab(self) -> str:
        """The name of the tab that is in view."""
        return self._tab_names[self._stack.currentIndex()]

    @property
    def editor(self) -> Editor | StageBuilder:
        """The editor that is in view."""
        if self._tab == "scoring":
            return self.scoring
        if self._tab == "stages":
            return self.stage
        if self._tab == "prizes":
            return self.prizes
        return self.details

    def take_focus(self) -> None:
        self.tabs.take_focus()

    def refresh(self) -> None:
        if self._waiting:
            if self._tab == "stages":
                # The stages stay as they were edited, but what is said of them follows the event.
                self.stage.put(self.stage.get())
            self._weigh()
            return
        self._show_stored_settings()
        self._bar.hide()
        mark_wrong(self.editor.settings, None)
        self._explain()

    def _show_stored_settings(self) -> None:
        snapshot = self.opened.snapshot
        if self._tab == "scoring":
            self.scoring.show_game(snapshot.game)
        elif self._tab == "stages":
            self.stage.put(snapshot.event.stages)
        elif self._tab == "prizes":
            self.prizes.show_event(snapshot)
        else:
            self.details.show_event(snapshot.event)

    def _fill_shapes(self, menu: QMenu) -> None:
        fill_shapes(menu, self.opened, self._take_stages)

    def _take_stages(self, stages: tuple[Stage, ...]) -> None:
        self.stage.put(stages)
        self._edited()

    def _fill_set_ups(self, menu: QMenu) -> None:
        if self._waiting:
            menu_item(menu, text("Apply or discard the changes first."), self._discard, "")
        else:
            fill_set_ups(menu, self, self.opened)

    def _explain(self) -> None:
        """Show the parts that go with the tab in view, and bring them up to date with its editor."""
        at_stages = self._tab == "stages"
        at_scoring = self._tab == "scoring"
        for part in (self._plan_box, self.shapes, self._strip_box):
            part.setVisible(at_stages)
        self._scoring_aside_box.setVisible(at_scoring)
        self.all_settings.setVisible(at_scoring or at_stages)
        if at_stages:
            self.stage.offer_whole_form(self.all_settings.isChecked())
            # Beside the stage's own sentences, the notice would only repeat them.
            self.plan.in_words.setVisible(self.all_settings.isChecked())
            self.plan.show_stages(self.stage.get(), self.stage.index)
        if at_scoring:
            self.scoring.explain(draws=self.opened.snapshot.allows_draws)
            self._offer_presets()
            self._say_scoring()
        else:
            self.preset.hide()

    def _switch_view(self) -> None:
        # A field hands over its value only on losing the keyboard.
        self.all_settings.setFocus()
        self.refresh()

    def _say_scoring(self) -> None:
        """Show the scoring in sentences, unless all its settings are wanted."""
        if self.all_settings.isChecked():
            self.scoring_sentences.show_whole_form()
            return
        self._scoring_aside_box.setVisible(self.scoring.ASIDE_HAS_TABLES)
        game = self.scoring.game
        try:
            game.check()
        except Refusal:
            # Settings that contradict each other cannot be put into words, so the event's own are said.
            game = self.opened.snapshot.game
        self.scoring_sentences.show_sentences(game.words.in_sentences(draws=self.opened.snapshot.allows_draws))

    def _offer_presets(self) -> None:
        """List the game's presets. Rules that match none of them are listed too, under their own title."""
        game = self.scoring.game
        presets = game.presets()
        titles: dict[str | None, Words] = {name: preset.title for name, preset in presets.items()}
        matching = next((name for name, preset in presets.items() if preset.game == game), None)
        if matching is None:
            titles[None] = game.words.rules_title
        self.preset.setVisible(bool(presets))
        self.preset.offer(titles)
        self.preset.put(matching)

    def _change(self, snapshot: Snapshot, holders: Mapping[Where, Side] | None = None) -> Change:
        """Return the change that gives the event the settings in view."""
        if self._tab == "scoring":
            game = self.scoring.game
            if not holders:
                # Until they are asked for, any holders will do to tell whether the rules can apply.
                holders = dict.fromkeys(undecided(snapshot, game), "ns")
            return change_game(snapshot, game, holders)
        if self._tab == "stages":
            return change_stages(snapshot, self.stage.get())
        if self._tab == "prizes":
            return change_prizes(snapshot, **self.prizes.get())
        return change_details(snapshot, **self.details.get())

    def _edited(self) -> None:
        self._waiting = True
        change = self._weigh()
        if change and not change.corrects:
            self._apply()

    def _weigh(self) -> Change | None:
        """Say what stands between the editor's settings and the event. Return the change, if there can be one."""
        self._explain()
        try:
            change = self._change(self.opened.snapshot)
        except Refusal as refusal:
            self._hold(refusal)
            return None
        if change.event == self.opened.snapshot.event:
            self._discard()
            return None
        mark_wrong(self.editor.settings, None)
        self.problem.tell(text("Results exist, so this is a correction. It does not count until you apply it."), "warn")
        self.apply.block(None)
        self._bar.setVisible(change.corrects)
        return change

    def _hold(self, refusal: Refusal) -> None:
        """Keep settings that were refused in the editor, and say why they are not applied."""
        if self._tab == "stages":
            # The builder marks its own trouble, which may be in another stage than the one in view.
            mark_wrong(self.editor.settings, None)
        else:
            mark_wrong(self.editor.settings, refusal.field)
        self.problem.tell(text("Not applied. {why}", why=refusal.why), "bad")
        if refusal.field:
            self.apply.block(refusal.why)
        else:
            # No setting is at fault, so another try may work.
            self.apply.block(None)
        self._bar.show()

    def _apply(self) -> None:
        snapshot = self.opened.snapshot
        holders = self._ask_for_holders(snapshot)
        if holders is None:
            return
        try:
            self.opened.do(self._change(snapshot, holders))
        except Refusal as refusal:
            self._hold(refusal)

    def _ask_for_holders(self, snapshot: Snapshot) -> dict[Where, Side] | None:
        """Ask who wins each draw that the new scoring no longer allows. Return None if the referee backs out."""
        if self._tab != "scoring":
            return {}
        places = undecided(snapshot, self.scoring.game)
        if not places:
            return {}
        return ask_holders(self, snapshot, places)

    def _discard(self) -> None:
        self._waiting = False
        self.refresh()

    def _take_preset(self) -> None:
        name = self.preset.get()
        if name:
            self.scoring.show_game(self.scoring.game.presets()[name].game)
            self._edited()

    def _turn_to(self, index: int) -> None:
        if self.may_leave():
            self._stack.setCurrentIndex(index)
            self.opened.bookmark.building = self._tab == "stages"
            self.refresh()
        self.tabs.show_tab(self._stack.currentIndex())

    def may_leave(self) -> bool:
        # A field hands over its value only on losing the keyboard.
        focus = self.focusWidget()
        if focus and not isinstance(focus, Choice):
            focus.clearFocus()
        if self._waiting:
            self._ask_about_waiting_changes()
        return not self._waiting

    def _ask_about_waiting_changes(self) -> None:
        dialog = Dialog(self, text("These changes are not applied"), text("Discard"), width=560)
        dialog.add(Label(text("The event still has its old settings."), wrap=True))
        dialog.attempt = self._discard
        if self.apply.isEnabled():
            review = Button(text("Review and apply…"), dialog.reject)
            review.clicked.connect(self._apply)
            dialog.buttons.insertWidget(2, review)
        dialog.run()
