"""An event's preview, in which a sheet can be of one round, table or stage."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from referee_app.event.describe import stage_name
from referee_app.language.i18n import Words, text, text_in
from referee_app.play.where import round_name
from referee_app.reports.handouts.issuing import name_of_all
from referee_app.reports.printout import Printout, Scope
from referee_app.reports.report import Report
from referee_app.reports.selection import stages_for
from referee_app.ui.features.printing.details import DETAILS
from referee_app.ui.features.printing.preview_frame import Preview
from referee_app.ui.features.printing.sheet_advice import advice_on, advice_on_divisions
from referee_app.ui.features.printing.sheet_order import as_listed, likely_sheet, printouts_of_use, sheet_for_page
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Tone
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import Part, column


class PrintPreview(Preview):
    """It opens at `sheet`, or else at the one that goes with the page in view. It offers `printouts`, or the usual."""

    def __init__(
        self,
        opened: OpenEvent,
        parent: QWidget,
        sheet: str = "",
        table: int | None = None,
        *,
        picture: bool = False,
        printouts: Mapping[str, Printout] | None = None,
    ) -> None:
        snapshot = opened.snapshot
        if printouts is None:
            printouts = printouts_of_use(snapshot, sheet)
        if sheet not in printouts:
            sheet = likely_sheet(opened, printouts)
        super().__init__(opened, parent, as_listed(snapshot, printouts, first=sheet), sheet)
        self._opened = opened
        self._snapshot = snapshot
        self._printouts = printouts
        # The sheet for which the choice of stages was last filled.
        self._stages_offered_for = ""
        self._begin(self._choices(table), picture=picture)

    def _choices(self, table: int | None) -> list[Part]:
        """Make the row of choices above the pages. Each sheet shows only those that it reads."""
        bookmark = self._opened.bookmark
        self.round = Choice({played.number: round_name(played.number) for played in reversed(self._snapshot.rounds)})
        if bookmark.page in ("rounds", "league"):
            self.round.put(bookmark.round)
        self.round.activated.connect(self._offer_tables)
        self.table = Choice()
        self._offer_tables()
        self.table.put(table)
        self.stage = Choice()
        self.order = Choice({"number": text("By number"), "name": text("By name")})
        if self._snapshot.event.is_club_night:
            self.order.put("name")
        else:
            self.order.put(self._preferences.get("paper_order"))
            self.order.activated.connect(lambda: self._preferences.set("paper_order", self.order.get()))
        self.covers = Choice({True: text("All divisions"), False: text("This division only")})
        self._covers_box = self._choice_box(text_in("paper", "For"), self.covers)
        self.details = Button("", self._ask_for_details)

        self._scope_boxes = {
            "round": self._choice_box(text("Round"), self.round),
            "table": self._choice_box(text("Table"), self.table),
            "stage": self._choice_box(text("Stage"), self.stage),
            "order": self._choice_box(text("Sorted"), self.order),
        }
        return [*self._scope_boxes.values(), self._covers_box, self._language_box, column(None, self.details)]

    def _offer_tables(self) -> None:
        tables: dict[int | None, Words] = {None: text("All tables")}
        if self._snapshot.rounds:
            for table in self._snapshot.round(self.round.get()).tables:
                tables[table] = text("Table {table}", table=table)
        self.table.offer(tables)

    def _offer_stages(self) -> None:
        self._stages_offered_for = self._sheet
        stages = stages_for(self._snapshot, self._sheet)
        titles: dict[int | None, Words] = {}
        if self._sheet == "schedule" and len(stages) > 1:
            titles[None] = text("All stages")
        for stage in stages:
            titles[stage.index] = stage_name(self._snapshot, stage)
        self.stage.offer(titles)
        if self._sheet == sheet_for_page(self._opened):
            self.stage.put(self._opened.bookmark.report)
        else:
            self.stage.put(None)

    def _show_choices(self) -> None:
        asks = self._printouts[self._sheet].asks
        if "stage" in asks and self._sheet != self._stages_offered_for:
            self._offer_stages()
        for part, frame in self._scope_boxes.items():
            only_one_stage = part == "stage" and self.stage.count() < 2
            frame.setVisible(part in asks and self._snapshot.event.is_tournament and not only_one_stage)
        super()._show_choices()
        self._covers_box.setVisible(self._can_be_shared)
        self.details.setVisible(self._sheet in DETAILS and DETAILS[self._sheet].offered(self._snapshot))
        if self._sheet in DETAILS:
            self.details.say(DETAILS[self._sheet].title)

    @property
    def _can_be_shared(self) -> bool:
        return self._printouts[self._sheet].is_formal and bool(self._opened.neighbours())

    @property
    def _is_shared(self) -> bool:
        return self._can_be_shared and self.covers.get()

    def _divisions_covered(self) -> list[OpenEvent]:
        """Return the divisions that the chosen sheet is for. One that is not ready for it is left out."""
        if not self._is_shared:
            return [self._opened]
        is_ready = self._printouts[self._sheet].offered
        return [division for division in divisions_of(self._opened).members if is_ready(division.snapshot)]

    def _make_reports(self) -> list[Report]:
        if self._is_shared:
            divisions = [division.snapshot for division in self._divisions_covered()]
            return self._printouts[self._sheet].make_for_all(divisions)
        scope = Scope(self.round.get(), self.table.get(), self.stage.get(), self.order.get())
        return self._printouts[self._sheet].make(self._snapshot, scope)

    def _advice(self) -> tuple[Words, Tone] | None:
        if self._is_shared:
            return advice_on_divisions(divisions_of(self._opened).snapshots, self._sheet, self._printouts[self._sheet])
        return advice_on(self._snapshot, self._sheet, self._printouts[self._sheet])

    @property
    def _title(self) -> Words:
        if self._sheet == "round":
            return text("Round {round}'s sheets and slips", round=self.round.get())
        return super()._title

    @property
    def _file_name(self) -> Words:
        if self._is_shared:
            return name_of_all([division.snapshot for division in self._divisions_covered()])
        return super()._file_name

    def _ask_for_details(self) -> None:
        DETAILS[self._sheet].ask(self, self._divisions_covered(), self.language.get())
        self._snapshot = self._opened.snapshot
        self._show(self._sheet)
