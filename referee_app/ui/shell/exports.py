"""The ways in which an event leaves the window."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from referee_app.desk.files.opening import ENDING
from referee_app.event.as_json.document import write_json
from referee_app.event.warnings import EventWarning, loose_ends, loose_ends_text
from referee_app.language.i18n import Words, text
from referee_app.system.progress import Tick
from referee_app.ui.kit.look import language
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.saving import save_as
from referee_app.ui.kit.widgets.basics import Button, Callout, Label
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.waiting import off_thread, ready_the_paper_font

if TYPE_CHECKING:
    from referee_app.reports.printout import Printout

# The page on which a loose end is settled, by its code. Any other is settled on the Rounds page.
_SETTLED_ON = {"open_tie": "standings", "unscheduled": "pairs"}


def settled_or_waived(opened: OpenEvent, parent: QWidget) -> bool:
    """Return whether the results may leave the app. If there are loose ends, the referee may go to the first."""
    ends = loose_ends(opened.snapshot)
    if not ends:
        return True
    waived = False

    def waive() -> None:
        nonlocal waived
        waived = True
        dialog.reject()

    dialog = Dialog(parent, text("Something is not settled yet"), text("Look at it"), width=600)
    dialog.add(Callout(loose_ends_text(ends), "warn"), Label(text("Settling it may change the results."), "muted"))
    dialog.buttons.insertWidget(2, Button(text("Carry on anyway"), waive))
    if dialog.run():
        go_to_loose_end(opened, ends[0])
    return waived


def go_to_loose_end(opened: OpenEvent, end: EventWarning) -> None:
    opened.go(_SETTLED_ON.get(end.code, "rounds"), end.round, end.table)


def _save_results(
    opened: OpenEvent, parent: QWidget, kind: Words, ending: str, write: Callable[[Path, Tick], None]
) -> None:
    def write_off_thread(path: Path, tick: Tick) -> None:
        off_thread(tick, partial(write, path))

    if settled_or_waived(opened, parent):
        save_as(opened, parent, kind, ending, write_off_thread)


def export_workbook(opened: OpenEvent, parent: QWidget) -> None:
    def write(path: Path, tick: Tick) -> None:
        from referee_app.reports.render.excel.workbook import write_workbook
        from referee_app.reports.selection import workbook_reports

        write_workbook(workbook_reports(opened.snapshot), language.current(), path, tick)

    _save_results(opened, parent, text("Excel workbook"), ".xlsx", write)


def export_web_page(opened: OpenEvent, parent: QWidget) -> None:
    def write(path: Path, tick: Tick) -> None:
        from referee_app.reports.render.web.page import write_web_page
        from referee_app.reports.selection import web_reports

        write_web_page(web_reports(opened.snapshot), language.current(), path, tick)

    _save_results(opened, parent, text("Web page"), ".html", write)


def export_json(opened: OpenEvent, parent: QWidget) -> None:
    save_as(opened, parent, text("The event as JSON"), ".json", lambda path, _: write_json(opened.snapshot.event, path))


def save_copy(opened: OpenEvent, parent: QWidget) -> None:
    """Save a copy of the event. If its own file cannot be written, carry on in the copy."""
    if opened.unsaved:
        opened.export_folder = Path.home()
    copy = save_as(opened, parent, text("A copy of the event"), ENDING, lambda path, _: opened.desk.save_copy(path))
    if copy and opened.unsaved:
        opened.carry_on_in(copy)


def preview(
    opened: OpenEvent,
    parent: QWidget,
    sheet: str = "",
    table: int | None = None,
    *,
    picture: bool = False,
    printouts: Mapping[str, "Printout"] | None = None,
) -> None:
    """Open the print preview, at the printout named `sheet` if one is given."""
    from referee_app.ui.features.printing.preview import PrintPreview

    ready_the_paper_font(parent)
    PrintPreview(opened, parent, sheet, table, picture=picture, printouts=printouts).run()
