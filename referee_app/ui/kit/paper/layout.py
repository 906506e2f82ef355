"""Lays reports out on A4 pages."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, render, text
from referee_app.reports.prose import NOTE_SIZE, Contents
from referee_app.reports.report import Report
from referee_app.system.progress import Tick, part_of, unwatched
from referee_app.ui.kit.paper.best_fit import best_pages
from referee_app.ui.kit.paper.ceremonial import card_page, certificate_page, cover_page
from referee_app.ui.kit.paper.formal import formal_pages
from referee_app.ui.kit.paper.marks import CENTRE, MARGIN, RIGHT, PaperPage, TextMark
from referee_app.ui.kit.paper.player_cards import player_card_pages
from referee_app.ui.kit.paper.qr_cards import qr_pages
from referee_app.ui.kit.paper.slips import slip_pages


def lay_out(reports: Sequence[Report], language: Language, tick: Tick = unwatched) -> list[PaperPage]:
    """Return the pages of these reports, each of which begins a new page.

    Each report numbers its own pages, since they go to different places. Behind a cover, they are numbered as one.
    """
    parts = []
    for index, report in enumerate(reports):
        parts.append(_pages(report, language, part_of(tick, index / len(reports), (index + 1) / len(reports))))
    if reports[0].cover:
        return _bound(reports, parts, language)
    all_pages: list[PaperPage] = []
    for report, pages in zip(reports, parts, strict=True):
        if not report.title and not report.certificates:
            _add_footers(pages, language)
        elif report.title and len(pages) > 1:
            _add_page_numbers(pages, first_number=1)
        all_pages += pages
    return all_pages


def _bound(reports: Sequence[Report], parts: list[list[PaperPage]], language: Language) -> list[PaperPage]:
    """Number the parts of a booklet as one, and fill in its contents."""
    for index, report in enumerate(reports):
        if Contents() in report.body:
            # The contents are laid out twice, since their own length moves the pages that they list.
            for _ in range(2):
                first_pages = list(accumulate(map(len, parts), initial=1))
                entries = [(reports[later].entry, first_pages[later]) for later in range(index + 1, len(reports))]
                parts[index] = formal_pages(report, language, unwatched, entries)
    pages = [page for part in parts for page in part]
    _add_page_numbers(pages[1:], first_number=2)
    return pages


def _add_page_numbers(pages: Sequence[PaperPage], first_number: int) -> None:
    for number, page in enumerate(pages, start=first_number):
        area = QRectF(MARGIN, page.height - MARGIN - 8, page.width - 2 * MARGIN, 14)
        page.marks.append(TextMark(area, [f"— {number} —"], NOTE_SIZE, align=CENTRE))


def _add_footers(pages: Sequence[PaperPage], language: Language) -> None:
    printed = render(text("Printed {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}"), language)
    for number, page in enumerate(pages, start=1):
        area = QRectF(MARGIN, page.height - MARGIN - 2, page.width - 2 * MARGIN, 11)
        page_number = render(text("Page {page} of {pages}", page=number, pages=len(pages)), language)
        page.marks.append(TextMark(area, [printed], 8))
        page.marks.append(TextMark(area, [page_number], 8, align=RIGHT))


def _pages(report: Report, language: Language, tick: Tick) -> list[PaperPage]:
    if report.cover:
        return [cover_page(report, language)]
    if report.title:
        return formal_pages(report, language, tick)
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
