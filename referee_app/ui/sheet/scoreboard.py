"""The top of a sheet: both pairs with their levels, the four seats, and the ladder."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from referee_app.event.describe import outcome_text, versus
from referee_app.event.model import Entrant
from referee_app.event.scored import ScoredMatch
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, joined, text, text_in
from referee_app.reports.common import players_of
from referee_app.scoring.levels import level_name
from referee_app.scoring.seats import ROLE_NAMES, SEAT_NAMES, SHORT_SIDES, SIDE_NAMES, SIDE_OF, SIDES, Seat, Side
from referee_app.ui.language import tooltip, tr
from referee_app.ui.theme import colours
from referee_app.ui.widgets.painting import CENTRE, LEFT, RIGHT, plate, text_width, write

_SEATS_AT: dict[Seat, tuple[int, int]] = {"N": (0, -33), "W": (-38, 0), "S": (0, 33), "E": (38, 0)}
_PAIRS_HEIGHT = 90


class Scoreboard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_PAIRS_HEIGHT + 56)
        self._shown: tuple[Snapshot, ScoredMatch] | None = None

    def show_match(self, snapshot: Snapshot, scored: ScoredMatch, *, following_deals: bool) -> None:
        """While deals are typed in after a signed result, the board follows them until they reach it."""
        if following_deals and scored.match.result and "deals_disagree" in scored.flags:
            scored = ScoredMatch(scored.rules, replace(scored.match, result=None), scored.decisive)
        self._shown = snapshot, scored
        words = joined([versus(snapshot, scored.match), outcome_text(snapshot, scored.match, scored.outcome)])
        self.setAccessibleName(tr(words))
        self.setToolTip(tooltip(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        snapshot, scored = self._shown
        outcome = scored.outcome
        steps = outcome.steps if outcome else scored.sheet.position.steps
        half = self.width() / 2 - 64
        with QPainter(self) as painter:
            for index, side in enumerate(SIDES):
                area = QRectF(index * (self.width() - half), 0, half, _PAIRS_HEIGHT)
                level = level_name(scored.rules.ladder, steps[index]) if steps else "–"
                _paint_pair(painter, area, side, snapshot.entrants[scored.match.pair(side)], level, scored)
            table = "" if snapshot.event.single_match else str(scored.match.table)
            _paint_seats(
                painter,
                QPointF(self.width() / 2, _PAIRS_HEIGHT / 2),
                table,
                None if outcome else scored.sheet.position.dealer,
            )
            _paint_ladder(painter, QRectF(0, _PAIRS_HEIGHT + 16, self.width(), 24), scored, steps)


def _standing_of(side: Side, scored: ScoredMatch) -> Words:
    outcome, dealer = scored.outcome, scored.sheet.position.dealer
    if outcome is None:
        return ROLE_NAMES["declarers"] if dealer and SIDE_OF[dealer] == side else ""
    if outcome.winner == side:
        return text("Winner")
    if outcome.forfeit:
        return text("Did not come")
    return text_in("result", "Draw") if outcome.winner is None else ""


def _paint_pair(painter: QPainter, area: QRectF, side: Side, pair: Entrant, level: str, scored: ScoredMatch) -> None:
    c, left = colours(), side == "ns"
    won = scored.outcome is not None and scored.outcome.winner == side
    room = max(64, text_width(level, 52, True) + 8)
    write(
        painter,
        area.adjusted(0, -4, 0, -4),
        level,
        c.accent if won else c.ink,
        52,
        True,
        RIGHT if left else LEFT,
    )
    words = area.adjusted(0 if left else room, 0, -room if left else 0, 0)
    align = LEFT if left else RIGHT

    def strip(top: float, height: float) -> QRectF:
        return QRectF(words.left(), top, words.width(), height)

    seats = tr(joined([SIDE_NAMES[side], text("No. {number}", number=pair.number)]))
    write(painter, strip(6, 20), seats, c.muted, 12, align=align)
    if standing := tr(_standing_of(side, scored)):
        width, offset = text_width(standing, 12) + 16, text_width(seats, 12) + 8
        tag = QRectF(words.left() + offset if left else words.right() - offset - width, 6, width, 20)
        plate(painter, tag, c.accent if won else c.tint, 10)
        write(painter, tag, standing, c.on_accent if won else c.accent, 12, align=CENTRE)
    size = next((size for size in (22, 19, 16) if text_width(pair.name, size, True) <= words.width()), 14)
    write(painter, strip(28, 32), pair.name, c.ink, size, True, align)
    players = tr(players_of(pair))
    write(painter, strip(60, 20), tr(joined([players, pair.unit])), c.muted, 13, align=align)


def _paint_seats(painter: QPainter, centre: QPointF, table: str, dealer: Seat | None) -> None:
    c = colours()
    cloth = QRectF(centre.x() - 23, centre.y() - 18, 46, 36)
    plate(painter, cloth, c.felt_raised, 8)
    write(painter, cloth, table, c.on_felt, 18 if len(table) < 4 else 13, True, CENTRE)
    for seat, (dx, dy) in _SEATS_AT.items():
        chair = QRectF(centre.x() + dx - 11, centre.y() + dy - 11, 22, 22)
        deals = seat == dealer
        plate(painter, chair, c.accent if deals else None, 11, None if deals else c.edge)
        write(painter, chair, tr(SEAT_NAMES[seat])[0], c.on_accent if deals else c.muted, 12, deals, CENTRE)


def _paint_ladder(painter: QPainter, area: QRectF, scored: ScoredMatch, steps: tuple[int, int] | None) -> None:
    """North-south's marker runs above the rungs and east-west's below; a must-play rung is outlined."""
    c, rules = colours(), scored.rules
    rungs = len(rules.ladder) + 1
    width = area.width() / rungs
    for step in range(rungs):
        rung = QRectF(area.left() + step * width + 1.5, area.top(), width - 3, area.height())
        name, here = level_name(rules.ladder, step), steps is not None and step in steps
        climbed = steps is not None and step < max(steps)
        plate(
            painter,
            rung,
            c.accent if here else c.tint if climbed else c.hover,
            6,
            c.muted if name in rules.must_play else None,
        )
        write(painter, rung, name, c.on_accent if here else c.muted, 13, here, CENTRE)
    for index, side in enumerate(SIDES if steps else ()):
        assert steps is not None
        middle, away = area.left() + (steps[index] + 0.5) * width, 1 if index else -1
        edge = area.bottom() if index else area.top()
        label = tr(SHORT_SIDES[side])
        start = middle - (text_width(label, 11) + 11) / 2
        plate(painter, QRectF(), c.accent, 0)
        tip, base = edge + 5 * away, edge + 11 * away
        painter.drawPolygon(QPolygonF([QPointF(start + 4, tip), QPointF(start, base), QPointF(start + 8, base)]))
        write(painter, QRectF(start + 11, edge + 8 * away - 8, width, 16), label, c.accent, 11)
