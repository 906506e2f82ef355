"""`referee export`, for the endings that are documents rather than the event itself."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from referee_app.desk.files.opening import read_event
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends, loose_ends_text
from referee_app.language.i18n import Language, render, text
from referee_app.language.printable import printable
from referee_app.language.refusal import Refusal, quoted
from referee_app.reports.printout import Scope
from referee_app.reports.report import Report
from referee_app.reports.selection import PRINTOUTS, printouts_on_offer, web_reports, workbook_reports

ENDINGS = (".xlsx", ".docx", ".html", ".htm", ".pdf", ".png")
# These kinds of file can hold the whole event.
_WHOLE_EVENT = {".xlsx": workbook_reports, ".html": web_reports, ".htm": web_reports}


def write_document(arguments: Namespace, language: Language) -> None:
    ending = arguments.out.suffix.lower()
    if ending not in ENDINGS:
        why = text("The name must end in .xlsx, .docx, .pdf, .html, .png, .json or .tractor.")
        raise Refusal(why).at(str(arguments.out))
    write_reports(_reports(arguments, language, _WHOLE_EVENT.get(ending)), language, arguments.out)


def write_reports(reports: list[Report], language: Language, target: Path) -> None:
    """Write reports as the kind of file that the target's ending says, which is one of the `ENDINGS`."""
    ending = target.suffix.lower()
    if ending == ".xlsx":
        from referee_app.reports.render.excel.workbook import write_workbook

        write_workbook(reports, language, target)
    elif ending == ".docx":
        from referee_app.reports.render.word import write_word

        write_word(reports, language, target)
    elif ending in (".html", ".htm"):
        from referee_app.reports.render.web.page import write_web_page

        write_web_page(reports, language, target)
    else:
        from referee_app.ui.system_libraries import check_qt

        check_qt(window=False)
        from referee_app.ui.kit.paper.output import saved_in_parts, write_pdf, write_pictures

        if ending == ".pdf":
            write_pdf(reports, language, target)
            return
        paths = write_pictures(reports, language, target)
        if len(paths) > 1:
            print(printable(render(saved_in_parts(paths), language)), file=sys.stderr)


def _reports(
    arguments: Namespace, language: Language, whole_event: Callable[[Snapshot], list[Report]] | None
) -> list[Report]:
    """Return the report that was asked for. With none, it is the `whole_event` if this kind of file can hold that."""
    name = arguments.report
    if name is None and whole_event is None:
        name = "standings"
    _check_options(arguments, name)
    snapshot = Snapshot(read_event(arguments.event))
    ends = loose_ends(snapshot)
    if ends:
        print(printable(render(loose_ends_text(ends), language)), file=sys.stderr)
    if name is None and whole_event:
        return whole_event(snapshot)
    if snapshot.individual and not snapshot.event.is_tournament:
        offered = [*printouts_on_offer(snapshot), "deals", "corrections"]
        if name not in offered:
            names = ", ".join(offered)
            raise Refusal(text("A table of individual players has only these reports: {names}.", names=names))
    stage_index = None if arguments.stage is None else arguments.stage - 1
    return PRINTOUTS[name].make(snapshot, Scope(arguments.round, arguments.table, stage_index, arguments.order))


def _check_options(arguments: Namespace, name: str | None) -> None:
    """Refuse a report that does not exist, and an option such as --round that the report does not ask for."""
    if name is not None and name not in PRINTOUTS:
        names = ", ".join(PRINTOUTS)
        raise Refusal(text("There is no report “{name}”. The reports are {names}.", name=quoted(name), names=names))
    for option in Scope._fields:
        takers = [taker for taker, printout in PRINTOUTS.items() if option in printout.asks]
        if getattr(arguments, option) is not None and name not in takers:
            names = ", ".join(takers)
            raise Refusal(text("{option} goes only with these reports: {names}.", option=f"--{option}", names=names))
