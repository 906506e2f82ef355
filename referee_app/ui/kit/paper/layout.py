"""Lays reports out on A4 pages."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, render, text
from referee_app.reports.report import Report
from referee_app.system.progress import Tick, part_of, unwatched
from referee_app.ui.kit.paper.best_fit import best_pages
from referee_app.ui.kit.paper.ceremonial import card_page, certificate_page, cover_page
from referee_app.ui.kit.paper.marks import MARGIN, RIGHT, PaperPage, TextMark
from referee_app.ui.kit.paper.player_cards import player_card_pages
from referee_app.ui.kit.paper.qr_cards import qr_pages
from referee_app.ui.kit.paper.slips import slip_pages


def lay_out(reports: Sequence[Report], language: Language, tick: Tick = unwatched) -> list[PaperPage]:
    """Return the pages of these reports, each of which begins a new page.

    Each report numbers its own pages, since they go to different places. Behind a cover, they are numbered as one.
    """
    is_booklet = reports[0].cover
    has_own_footers = not is_booklet and not reports[0].certificates
    all_pages: list[PaperPage] = []
    for index, report in enumerate(reports):
        pages = _pages(report, language, part_of(tick, index / len(reports), (index + 1) / len(reports)))
        if has_own_footers:
            _add_footers(pages, language)
        all_pages += pages
    if is_booklet:
        _add_footers(all_pages, language, first_number=2)
    return all_pages


def _add_footers(pages: Sequence[PaperPage], language: Language, first_number: int = 1) -> None:
    printed = render(text("Printed {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}"), language)
    for number, page in enumerate(pages, start=1):
        if number < first_number:
            continue
        area = QRectF(MARGIN, page.height - MARGIN - 2, page.width - 2 * MARGIN, 11)
        page_number = render(text("Page {page} of {pages}", page=number, pages=len(pages)), language)
        page.marks.append(TextMark(area, [printed], 8))
        page.marks.append(TextMark(area, [page_number], 8, align=RIGHT))


def _pages(report: Report, language: Language, tick: Tick) -> list[PaperPage]:
    if report.cover:
        return [cover_page(report, language)]
    if report.certificates:
        return [certificate_page(certificate, language) for certificate in report.certificates]
    if report.cards:
        return [card_page(report, table, language) for table in report.cards]
    if report.player_cards:
        return player_card_pages(report, language, tick)
    if report.qr_cards:
        return qr_pages(report, language)
    if report.slips:
        pages: list[PaperPage] = []
        for page in slip_pages(report, language):
            tick(2 * len(pages) / len(report.slips))
            pages.append(page)
        return pages
    return best_pages(report, language, tick)
