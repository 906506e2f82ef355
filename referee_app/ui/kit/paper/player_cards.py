"""Players' cards, two across an A4 page and as many down it as fit, to be cut apart along their frames."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, joined, render, sentences
from referee_app.reports.report import PlayerCard, Report
from referee_app.system.progress import Tick
from referee_app.ui.kit.paper.marks import A4, MARGIN, RIGHT, Mark, PaperPage, fitted, frame
from referee_app.ui.kit.paper.tables import USUAL_AIR, Measured, SetTable

_ACROSS = 2
_WIDTH = (A4[0] - 2 * MARGIN) / _ACROSS
_BOTTOM = A4[1] - MARGIN - 12
_PADDING = 10
_INNER_WIDTH = _WIDTH - 2 * _PADDING
# These are the heights of what stands above and below the rounds.
_HEAD = 48
_FOOT = 24
_SIZE = 9.5
_MOST_LINES = 3
_AIR_TO_WRITE_IN = 0.95
# So many rounds fit down a page even if each takes the most lines. A player with more gets another card.
_MOST_ROUNDS = 15


def player_card_pages(report: Report, language: Language, tick: Tick) -> list[PaperPage]:
    cards = [part for card in report.player_cards for part in _in_parts(card)]
    pages = [PaperPage(*A4)]
    top = MARGIN
    for start in range(0, len(cards), _ACROSS):
        tick(start / len(cards))
        side_by_side = [_CardLayout(report, card, language) for card in cards[start : start + _ACROSS]]
        height = max(card.height for card in side_by_side)
        if top + height > _BOTTOM and top > MARGIN:
            pages.append(PaperPage(*A4))
            top = MARGIN
        for column, card in enumerate(side_by_side):
            pages[-1].marks += card.marks(QRectF(MARGIN + column * _WIDTH, top, _WIDTH, height))
        top += height
    return pages


def _in_parts(card: PlayerCard) -> Iterator[PlayerCard]:
    rows = card.rounds.rows
    for start in range(0, len(rows), _MOST_ROUNDS):
        yield card._replace(rounds=replace(card.rounds, rows=rows[start : start + _MOST_ROUNDS]))


class _CardLayout:
    def __init__(self, report: Report, card: PlayerCard, language: Language) -> None:
        self._report = report
        self._card = card
        self._language = language
        measured = Measured(card.rounds, language)
        size = min(_SIZE, _INNER_WIDTH / sum(measured.least))
        air = USUAL_AIR
        if any(table is None for _, table, *_ in card.rounds.rows):
            air = _AIR_TO_WRITE_IN
        self._table = SetTable(measured, _INNER_WIDTH, size, air, _MOST_LINES)
        self._rows = [self._table.row(index) for index in range(len(measured.rows))]
        self.height = _HEAD + self._table.heading.height + sum(row.height for row in self._rows) + _FOOT

    def marks(self, area: QRectF) -> list[Mark]:
        report = self._report
        left = area.left() + _PADDING
        name_width = 0.6 * _INNER_WIDTH
        event = QRectF(left, area.top() + 7, _INNER_WIDTH, 12)
        name = QRectF(left, area.top() + 19, name_width, 26)
        detail = QRectF(left + name_width, area.top() + 19, _INNER_WIDTH - name_width, 26)
        foot = QRectF(left, area.bottom() - _FOOT + 4, _INNER_WIDTH, 14)
        marks: list[Mark] = [
            *frame(area, 0.4, "rule"),
            fitted(event, render(joined([report.event, report.status]), self._language), 8.5),
            fitted(name, self._card.name, 18, bold=True),
            fitted(detail, render(self._card.detail, self._language), 9, align=RIGHT),
            fitted(foot, render(sentences(report.notes), self._language), 7.5),
        ]
        top = area.top() + _HEAD
        marks += self._table.heading_marks(left, top)
        top += self._table.heading.height
        for index, row in enumerate(self._rows):
            marks += self._table.row_marks(index, row, left, top)
            top += row.height
        return marks
