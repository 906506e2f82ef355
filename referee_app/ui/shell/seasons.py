"""How a season comes into the window, and how its table leaves it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee_app.desk.seasons.season_desk import SeasonDesk
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.reports.results import season as reports
from referee_app.system.progress import Cancelled, Tick
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.kit.look import language
from referee_app.ui.kit.opened.saving import save_as
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.kit.widgets.waiting import off_thread, ready_the_paper_font, watched


def opened_desk(parent: QWidget, find: Callable[[Tick], Path]) -> SeasonDesk | None:
    """Open the season whose file `find` gives, with its events as they now are. If that is refused, say why."""

    def open_it(tick: Tick) -> SeasonDesk:
        desk = SeasonDesk(find(tick))
        desk.refresh(tick)
        return desk

    try:
        with watched(parent, text("Opening…")) as tick:
            return off_thread(tick, open_it)
    except Cancelled:
        return None
    except Refusal as refusal:
        tell(parent, text("The season cannot be opened"), refusal.why)
        return None


def export(opened: OpenSeason, parent: QWidget, kind: str) -> None:
    """Save the table as ".xlsx" or ".html", or else preview it as "paper" or as a "picture"."""
    table = opened.desk.table

    def write(path: Path, tick: Tick) -> None:
        if kind == ".xlsx":
            from referee_app.reports.render.excel.workbook import write_workbook

            write_workbook(reports.workbook_reports(table), language.current(), path, tick)
        else:
            from referee_app.reports.render.web.page import write_web_page

            write_web_page(reports.web_reports(table), language.current(), path, tick)

    titles = {".xlsx": text("Excel workbook"), ".html": text("Web page")}
    if kind in titles:
        save_as(opened, parent, titles[kind], kind, lambda path, tick: off_thread(tick, partial(write, path)))
        return
    from referee_app.ui.features.printing.preview_frame import ReportsPreview

    ready_the_paper_font(parent)
    sheets = {"season": reports.season_report(table), "season_totals": reports.totals_report(table)}
    ReportsPreview(opened, parent, sheets, picture=kind == "picture").run()
