"""Building the stages: which there are, and the chosen one's settings, with whatever would not work."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QMenu

from referee_app.desk.running.stages import BEGUN, FIXED, fixed_settings
from referee_app.event.snapshot import Snapshot
from referee_app.formats.forecast import Trouble, forecast, troubles, with_stage_added, without_stage
from referee_app.formats.known import as_format, formats_for
from referee_app.formats.neighbours import settings_in_use
from referee_app.formats.notice import stage_in_sentences
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Words, text
from referee_app.play.where import stage_place
from referee_app.ui.features.rules.flow import Flow
from referee_app.ui.features.rules.in_sentences import InSentences
from referee_app.ui.features.rules.stage_editor import StageEditor
from referee_app.ui.kit.look.language import caption, tooltip
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, Tone, menu_button, menu_item
from referee_app.ui.kit.widgets.editor import Control
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.roles import named
from referee_app.values import limits


class StageBuilder(Control):
    """The builder holds stages that the event need not have yet. The page puts its `strip` of stages above it."""

    # Another stage has been chosen.
    turned = Signal()

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__()
        self._opened = opened
        self._stages = opened.snapshot.event.stages
        self.index = opened.snapshot.stage_index
        self._last_edited = ""
        self.flow = Flow()
        self._formats = formats_for(opened.snapshot.competing)
        self.editor = StageEditor(opened.snapshot.game, self._formats)
        self.settings = self.editor.settings
        self.add = menu_button(text("Add a stage"), self._fill_additions, "quiet", "plus")
        self.strip = box(row((self.flow, 1), self.add))
        self.format = named(Choice({kind: kind.TITLE for kind in self._formats}), text("Format"))
        self.remove = Button(text("Remove this stage"), self._remove, "quiet", "close")
        self.rare = QCheckBox(caption(text("More settings")))
        self.sentences = InSentences(self.editor)
        self._whole_form = False
        self._title = Label(role="heading")
        heading = row(self._title, self.format, self.remove, None, self.rare, gap=10)
        self.setLayout(column(heading, rule(), self.sentences, gap=8))
        self.flow.chosen.connect(self._turn_to)
        self.format.activated.connect(self._take_format)
        self.rare.toggled.connect(self._show)
        self.editor.edited.connect(self._take_settings)

    @property
    def _snapshot(self) -> Snapshot:
        return self._opened.snapshot

    def get(self) -> tuple[Stage, ...]:
        return self._stages

    def put(self, value: tuple[Stage, ...]) -> None:
        self._stages = value
        self.index = min(self.index, len(value) - 1)
        self._show()

    def offer_whole_form(self, wanted: bool) -> None:
        """Show all the stage's settings, or else its sentences."""
        if wanted != self._whole_form:
            self._whole_form = wanted
            self._show()

    def _change(self, stages: tuple[Stage, ...], edited: str = "") -> None:
        self._last_edited = edited
        self.put(stages)
        self.edited.emit()

    def _replace_chosen(self, stage: Stage, edited: str = "") -> None:
        stages = list(self._stages)
        stages[self.index] = stage
        self._change(tuple(stages), edited)

    def _take_settings(self) -> None:
        stage = self._stages[self.index]
        values = self.editor.get()
        changed = {}
        for name in stage.offered_settings(self._snapshot.game):
            if values[name] != getattr(stage, name):
                changed[name] = values[name]
        if changed:
            self._replace_chosen(replace(stage, **changed), edited=next(iter(changed)))

    def _take_format(self) -> None:
        leg = forecast(self._stages, self._snapshot.likely_field, self._snapshot.game)[self.index]
        kind = self.format.get()
        if kind is type(leg.stage):
            return
        stage = as_format(leg.stage, kind, leg.field)
        if leg.stage is not self._stages[-1]:
            stage = stage.making_way(leg.field)
        self._replace_chosen(stage)

    def _fill_additions(self, menu: QMenu) -> None:
        for kind in self._formats:
            menu_item(menu, kind.TITLE, partial(self._add, kind))

    def _add(self, kind: type[Stage]) -> None:
        self.index = len(self._stages)
        self._change(with_stage_added(self._stages, kind, self._snapshot.likely_field, self._snapshot.game))

    def _remove(self) -> None:
        self._change(without_stage(self._stages, self.index))

    def _turn_to(self, index: int) -> None:
        # A field hands over its value only on losing the keyboard.
        focus = self.editor.focusWidget()
        if focus:
            focus.clearFocus()
        self.index = index
        self._last_edited = ""
        self._show()
        self.turned.emit()

    def _show(self) -> None:
        snapshot = self._snapshot
        entered = snapshot.likely_field
        legs = forecast(self._stages, entered, snapshot.game)
        all_troubles = troubles(self._stages, entered, snapshot.game)
        troubled_stages = {trouble.stage for trouble in all_troubles}
        self.flow.show_legs(
            snapshot.event.will_compete.how_many(entered), legs, snapshot.game, self.index, troubled_stages
        )
        begun = self.index < len(snapshot.stages) and bool(snapshot.stages[self.index].rounds)
        self._show_heading(begun=begun)
        self.editor.show_stage(self._stages[self.index], legs[self.index].field)
        self._show_settings_in_use(self._remarks(all_troubles))
        self._lock_fixed_settings(begun=begun)

    def _show_heading(self, *, begun: bool) -> None:
        several = len(self._stages) > 1
        if several:
            self._title.say(stage_place(self.index))
        else:
            self._title.say(text("Format"))
        self.rare.setVisible(self._whole_form)
        self.format.put(type(self._stages[self.index]))
        self.format.setVisible(len(self._formats) > 1)
        self.format.setEnabled(not begun)
        self.format.setToolTip(tooltip(BEGUN if begun else ""))
        self.remove.setVisible(several and not begun)
        self.add.setVisible(len(self._stages) < limits.STAGES)

    def _show_settings_in_use(self, remarks: dict[str, tuple[Words, Tone]]) -> None:
        """Show the settings that have an effect, and any other about which there is a remark."""
        snapshot = self._snapshot
        competing = snapshot.event.will_compete
        rare = self._whole_form and self.rare.isChecked()
        in_use = settings_in_use(self._stages, self.index, snapshot.game, competing, rare=rare)
        with_effect = in_use.keys() - snapshot.idle_settings
        self.editor.show_only({*with_effect, *remarks})
        self.editor.remark(remarks)
        if self._whole_form:
            self.sentences.show_whole_form()
            return
        unused = [name for name in self.settings if name not in with_effect]
        said = stage_in_sentences(
            self._stages, self.index, snapshot.likely_field, snapshot.game, competing, seeded=snapshot.event.seeded
        )
        self.sentences.show_sentences([sentence.without(unused) for sentence in said])

    def _lock_fixed_settings(self, *, begun: bool) -> None:
        fixed: Collection[str] = ()
        if begun:
            fixed = fixed_settings(self._snapshot, self.index)
        for name, setting in self.settings.items():
            setting.setEnabled(name not in fixed)
            setting.setToolTip(tooltip(FIXED) if name in fixed else "")

    def _remarks(self, all_troubles: list[Trouble]) -> dict[str, tuple[Words, Tone]]:
        """Return what to say below each setting.

        Trouble in another stage stands by the setting that has just been changed, unless that has trouble of its own.
        """
        own: dict[str, tuple[Words, Tone]] = {}
        elsewhere: dict[str, tuple[Words, Tone]] = {}
        for stage, setting, why, fatal in all_troubles:
            tone: Tone = "bad" if fatal else "warn"
            if stage != self.index:
                elsewhere[self._last_edited] = (text("{place}: {why}", place=stage_place(stage), why=why), tone)
            elif setting is not None:
                own[setting] = (why, tone)
        remarks = elsewhere | own
        return {name: remark for name, remark in remarks.items() if name in self.settings}
