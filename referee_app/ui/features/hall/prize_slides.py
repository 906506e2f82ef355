"""The prize-giving on the wall: the winners of one tier, as large as their number allows."""

from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QRectF

from referee_app.language.i18n import Language, joined, render
from referee_app.reports.results.honours import Honour, Winner
from referee_app.ui.kit.paper.marks import CENTRE, Mark, Shade, across, fitted

_MOST_ON_A_PAGE = 8
_MOST_IN_ONE_COLUMN = 3
_GAP = 14
_TALLEST_CARD = 260


def winner_pages(honour: Honour, body: QRectF, language: Language) -> Iterator[list[Mark]]:
    """Yield the marks of a tier's pages, the lower places first. The winners are spread evenly over them."""
    title = QRectF(body.left(), body.top() - 6, body.width(), 124)
    heading: list[Mark] = [fitted(title, render(honour.title, language), 92, True, CENTRE, "warn")]
    below_heading = title.bottom()
    if honour.prize:
        prize = QRectF(body.left(), below_heading, body.width(), 48)
        heading.append(fitted(prize, honour.prize, 34, False, CENTRE, "muted"))
        below_heading = prize.bottom()
    heading.append(across(body.center().x() - 60, below_heading + 8, 120, 3, "warn"))
    room = QRectF(body.left(), below_heading + 28, body.width(), body.bottom() - below_heading - 28)

    winners = honour.winners
    page_count = ceil(len(winners) / _MOST_ON_A_PAGE)
    on_a_page = ceil(len(winners) / page_count)
    for first in reversed(range(0, len(winners), on_a_page)):
        shown = winners[first : first + on_a_page]
        marks = list(heading)
        for winner, card in zip(shown, _cards(room, len(shown)), strict=True):
            marks += _winner(winner, card, language)
        yield marks


def _cards(room: QRectF, count: int) -> Iterator[QRectF]:
    """Yield where each winner's card goes. A card that is alone in its row is centred."""
    columns = 1
    if count > _MOST_IN_ONE_COLUMN:
        columns = 2
    rows = ceil(count / columns)
    width = (room.width() + _GAP) / columns
    height = min(_TALLEST_CARD, (room.height() + _GAP) / rows)
    top = room.top() + (room.height() + _GAP - rows * height) / 3
    for index in range(count):
        row, column = divmod(index, columns)
        in_this_row = min(columns, count - row * columns)
        indent = (columns - in_this_row) / 2
        yield QRectF(room.left() + (column + indent) * width, top + row * height, width - _GAP, height - _GAP)


def _winner(winner: Winner, card: QRectF, language: Language) -> list[Mark]:
    detail = render(joined([winner.players, winner.home]), language)
    height = card.height()
    share_below_name = 0.06
    if detail:
        share_below_name = 0.4
    name_area = card.adjusted(20, 0.06 * height, -20, -share_below_name * height)
    detail_area = card.adjusted(20, 0.58 * height, -20, -0.08 * height)
    return [
        Shade(card, "band"),
        fitted(name_area, winner.name, min(0.41 * height, card.width() / 10), True, CENTRE),
        fitted(detail_area, detail, min(0.26 * height, card.width() / 19, 44), False, CENTRE, "muted"),
    ]
