"""A rank after each round or each event, as a line with first place at the top."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import Words, joined, listed, text
from referee_app.play.where import round_name
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, RIGHT, plate, write
from referee_app.ui.kit.look.theme import colours

_BY_ROUND = text("Rank by round")
_ROOM_FOR_A_DOT = 26
_ROOM_FOR_A_ROUND_NAME = 60


class RankChart(QWidget):
    """Each of `ranks` is a round's number with the rank after that round. In a season, the rounds are events."""

    def __init__(
        self,
        ranks: Sequence[tuple[int, int]],
        lowest_rank: int,
        title: Words = _BY_ROUND,
        name_of: Callable[[int], Words] = round_name,
    ) -> None:
        super().__init__()
        self._name_of = name_of
        self.ranks = ranks
        self._lowest_rank = max(lowest_rank, 2)
        self.setMinimumSize(300, 170)
        self.setAccessibleName(tr(joined([title, listed(rank for _, rank in ranks)])))

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(34, 20, -14, -36)

    @property
    def _round_width(self) -> float:
        return self._area.width() / max(len(self.ranks), 1)

    def _y_of(self, rank: int) -> float:
        return self._area.top() + self._area.height() * (rank - 1) / (self._lowest_rank - 1)

    def _point_of(self, index: int) -> QPointF:
        _, rank = self.ranks[index]
        return QPointF(self._area.left() + self._round_width * (index + 0.5), self._y_of(rank))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_scale(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().accent), 2))
            painter.drawPolyline(QPolygonF([self._point_of(index) for index in range(len(self.ranks))]))
            # With many rounds, only as many are marked as have room, counting back from the latest.
            rounds_to_a_dot = int(_ROOM_FOR_A_DOT // self._round_width) + 1
            for index in range(len(self.ranks) - 1, -1, -rounds_to_a_dot):
                self._paint_dot(painter, index)

    def _paint_scale(self, painter: QPainter) -> None:
        middle_rank = (self._lowest_rank + 1) // 2
        for rank in {1, middle_rank, self._lowest_rank}:
            y = self._y_of(rank)
            painter.fillRect(QRectF(self._area.left(), y, self._area.width(), 1), QColor(colours().line))
            write(painter, QRectF(0, y - 9, 28, 18), str(rank), colours().muted, 11, align=RIGHT)

    def _paint_dot(self, painter: QPainter, index: int) -> None:
        round_number, rank = self.ranks[index]
        point = self._point_of(index)
        width = 24
        if rank > 99:
            width = 36
        dot = QRectF(point.x() - width / 2, point.y() - 11, width, 22)
        plate(painter, dot, colours().accent, 11)
        write(painter, dot, str(rank), colours().on_accent, 12, align=CENTRE)

        label = str(round_number)
        if self._round_width > _ROOM_FOR_A_ROUND_NAME:
            label = tr(self._name_of(round_number))
        below = QRectF(point.x() - 34, self._area.bottom() + 16, 68, 18)
        write(painter, below, label, colours().muted, 11, align=CENTRE)
