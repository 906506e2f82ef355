"""Tractor's settings, beside the bands and multipliers that they come to."""

from collections.abc import Collection

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.games.tractor.family import TractorFamily
from referee_app.games.tractor.paper import bands_table
from referee_app.games.tractor.rules import PRESETS, Rules
from referee_app.games.tractor.rules_text import multiplier_table
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.view import GameEditor
from referee_app.ui.games.tractor.bands_control import BandsControl
from referee_app.ui.games.tractor.level_controls import FallBacks, HookControl, LevelPicker
from referee_app.ui.games.tractor.suit_order import SuitOrder
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.widgets.basics import Label
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Column, Table


class ScoringEditor(GameEditor):
    ASIDE_HAS_TABLES = True

    def _lay_out(self) -> QWidget:
        self._add_settings()
        self._add_rare_settings()
        decks = self.settings["decks"]
        assert isinstance(decks, Choice)
        decks.currentIndexChanged.connect(self._suit_bottom_to_decks)
        self.multipliers = TableView(text("Bottom multiplier"), 28, selectable=False)
        multipliers = Label(text("Bottom multiplier"), "heading")
        return box(column(*self._scoring_aside(), 8, multipliers, self.multipliers, gap=2))

    def _add_settings(self) -> None:
        self.section(text("Cards and bands"))
        self._plain("decks", "bottom_size", "takeover_levels", "attackers_cap")
        self.add("bands", BandsControl(lambda: replace(self.game.rules, bands=None).bands_in_force), wide=True)
        self._add_bottom()
        self.section(text("Levels"))
        self.add("ladder", LevelPicker(), wide=True)
        self.add("must_play", LevelPicker(), wide=True)
        self.add("fall_back", FallBacks())
        self.add("hook", HookControl())
        self.section(text("The end of a match"))
        self._plain("max_deals", "winning_lead", "equal_levels")
        self._add_play()

    def _add_bottom(self) -> None:
        self.section(text("The bottom and fines"))
        self._plain("multiplier", "multiplier_per_card", "multiplier_cap", "no_points_in_bottom", "penalty_per_card")

    def _add_play(self) -> None:
        self.section(text("Play"))
        self._plain("throw", "follow_triples", "joker_declarations", "joker_needed", "partner_overcalls")
        self.add("suit_order", SuitOrder(), wide=True)

    def _scoring_aside(self) -> list[QWidget]:
        self.bands = TableView(text("Bands"), 30, selectable=False)
        return [Label(text("What a total gives"), "heading"), self.bands]

    def _explain_scoring(self) -> None:
        self.bands.show_table(bands_table(self.game.rules))
        self.bands.fit_height()

    def _plain(self, *names: str) -> None:
        """Add those of these settings that the game has."""
        for name in names:
            if name in self._shown.settings:
                self.add(name)

    def _add_rare_settings(self) -> None:
        self.rare = QCheckBox(caption(text("More settings")))
        self.rare.toggled.connect(self._show_settings_in_use)
        self._draws = True
        self._rare_box = box(column(self.rare, margins=(0, 12, 0, 0)))
        self.add_across(self._rare_box)
        self.section(text("Offences and void deals"))
        self._plain(*(name for name, setting in self._shown.settings.items() if setting.rare))

    def _suit_bottom_to_decks(self) -> None:
        """Put in the usual bottom if the rest of the new pack could not be dealt evenly."""
        decks = self.settings["decks"].get() or 0
        bottom = self.settings["bottom_size"]
        dealt_out = 54 * decks - (bottom.get() or 0)
        if not self.signalsBlocked() and dealt_out % 4 != 0:
            self.blockSignals(True)
            bottom.put(next(rules.bottom_size for rules in PRESETS.values() if rules.decks == decks))
            self.blockSignals(False)

    @property
    def game(self) -> TractorFamily:
        assert isinstance(self._shown, TractorFamily)
        shown = self._shown.rules
        values = self.get()
        # A kind of Tractor may have settings of its own, beside the rules.
        own = {name: values.pop(name) for name in list(values) if name not in shown.__struct_fields__}
        rules = replace(shown, **values)
        if set(rules.must_play) == set(shown.must_play):
            # The picker has no order of its own, and an imported list may.
            rules = replace(rules, must_play=shown.must_play)
        return replace(self._shown, **own).with_rules(rules)

    def _show_settings_in_use(self) -> None:
        """Hide the settings that have no effect, and rare ones that are neither used nor asked for."""
        rules = self.game.rules
        offered = set()
        for name in self.settings:
            is_unused = self._shown.settings[name].rare and getattr(rules, name) == getattr(Rules(), name)
            if self.rare.isChecked() or self.narrowed_to is not None or not is_unused:
                offered.add(name)
        if not self._draws:
            offered.discard("equal_levels")
        if rules.warnings_to_lose:
            offered.add("warnings_counted")
        else:
            offered.discard("warnings_counted")
        self.show_only(offered)

    def narrow_to(self, names: Collection[str] | None) -> None:
        super().narrow_to(names)
        self._rare_box.setVisible(names is None)
        self._show_settings_in_use()

    def explain(self, *, draws: bool) -> None:
        rules = self.game.rules
        self._draws = draws
        self._show_settings_in_use()
        self.settings["multiplier_per_card"].setEnabled(rules.multiplier == "per_card")
        try:
            self.game.check()
        except Refusal:
            return
        columns = [Column(text("Last trick's lead"), "text"), Column(text("Multiplier"), strong=True)]
        self.multipliers.show_table(Table(columns, [[name, f"×{times}"] for name, _, times in multiplier_table(rules)]))
        self.multipliers.fit_height()
        self._explain_scoring()
