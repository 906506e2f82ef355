"""The top of a sheet: both pairs with their levels, the four seats, and the ladder."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from referee_app.event.names import seat_with_player, versus
from referee_app.event.results_in_words import outcome_text
from referee_app.event.snapshot import Snapshot
from referee_app.games.seats import INDEX, ROLE_NAMES, SEAT_NAMES, SEATS, SIDE_NAMES, SIDES, Seat, Side
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.game import sheet_of
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.reports.common import players_of, team_name
from referee_app.ui.games.tractor.ladders import Ladders, Steps
from referee_app.ui.kit.entry.result_line import is_typed_over
from referee_app.ui.kit.look.language import tooltip, tr
from referee_app.ui.kit.look.painting import CENTRE, LEFT, RIGHT, plate, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.layouts import column
from referee_app.ui.kit.widgets.room import when_low

_WINNER = text("Winner")
_SEATS_AT: dict[Seat, tuple[int, int]] = {"N": (0, -1), "W": (-1, 0), "S": (0, 1), "E": (1, 0)}


class Scoreboard(QWidget):
    def __init__(self, *, ladders: bool) -> None:
        super().__init__()
        self.ladders = Ladders() if ladders else None
        self._column = column(*filter(None, [self.ladders]))
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._by_deal = False
        when_low.follow(self, self._fit)
        self._shown: tuple[Snapshot, ScoredMatch] | None = None
        self._typed: Steps = None, None

    def _fit(self, low: bool) -> None:
        """In a low window the ladders leave their room to the deals."""
        self._pairs_height = 82
        gap = 6
        if low:
            self._pairs_height = 60
            gap = 2
        self._column.setContentsMargins(0, self._pairs_height + gap, 0, 0)
        if self.ladders:
            self.ladders.setHidden(low and self._by_deal)

    def show_way(self, *, by_deal: bool) -> None:
        if by_deal != self._by_deal:
            self._by_deal = by_deal
            self._fit(when_low.short)

    def show_typed(self, steps: Steps) -> None:
        """Show levels that are typed but not yet recorded."""
        if self.ladders:
            self.ladders.show_typed(steps)
        if steps != self._typed:
            self._typed = steps
            self.update(0, 0, self.width(), self._pairs_height)

    def show_match(self, snapshot: Snapshot, scored: ScoredMatch) -> None:
        self._shown = snapshot, scored
        words = joined([versus(snapshot, scored.match), outcome_text(snapshot, scored.match, scored.outcome)])
        self.setAccessibleName(tr(words))
        self.setToolTip(tooltip(words))
        if self.ladders:
            self.ladders.show_levels(rules_of(scored.game), _recorded_steps(scored))
        self.update(0, 0, self.width(), self._pairs_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None or event.rect().top() >= self._pairs_height:
            return
        snapshot, scored = self._shown
        half = self.width() / 2 - 64
        with QPainter(self) as painter:
            for index, side in enumerate(SIDES):
                area = QRectF(index * (self.width() - half), 0, half, self._pairs_height)
                _paint_pair(painter, area, side, snapshot, self._level_shown(index, scored), scored, self.tag_of(side))
            dealer = None
            if scored.outcome is None:
                dealer = sheet_of(scored.sheet).position.dealer
            _paint_seats(painter, QRectF(half, 0, 128, self._pairs_height), dealer)

    def tag_of(self, side: Side) -> Words:
        """Return the tag beside a side, such as "Winner". It is dropped while other levels are typed over its own."""
        if self._shown is None:
            return ""
        _, scored = self._shown
        if scored.outcome and is_typed_over(_recorded_steps(scored), self._typed):
            return ""
        return _standing_of(side, scored)

    def _level_shown(self, index: int, scored: ScoredMatch) -> str:
        step = self._typed[index]
        if step is None:
            step = _recorded_steps(scored)[index]
        if step is None:
            return "–"
        return tr(scored.game.words.figure_text(step))


def _recorded_steps(scored: ScoredMatch) -> Steps:
    if scored.outcome is None:
        return scored.sheet.figures
    return scored.outcome.figures or (None, None)


def _standing_of(side: Side, scored: ScoredMatch) -> Words:
    outcome = scored.outcome
    if outcome is None:
        if scored.game.holder(scored.sheet) == side:
            return ROLE_NAMES["declarers"]
        return ""
    if outcome.winner == side:
        return _WINNER
    if outcome.forfeit:
        return text("Did not come")
    if outcome.winner is None:
        return text_in("result", "Draw")
    return ""


def _level_size(level: str, scored: ScoredMatch) -> int:
    if rules_of(scored.game).ON_POINTS:
        return 40
    if level.isascii() and len(level) < 3:
        return 52
    return 34


def _paint_pair(
    painter: QPainter, area: QRectF, side: Side, snapshot: Snapshot, level: str, scored: ScoredMatch, tag: Words
) -> None:
    """Paint one half of the board. The halves mirror each other, with the levels towards the middle."""
    c = colours()
    match = scored.match
    pair = snapshot.entrants[match.pair(side)]
    won = tag == _WINNER
    level_size = _level_size(level, scored)
    level_width = max(64, text_width(level, level_size, True) + 8)
    if side == "ns":
        words = area.adjusted(0, 0, -level_width, 0)
        align = LEFT
        level_align = RIGHT
    else:
        words = area.adjusted(level_width, 0, 0, 0)
        align = RIGHT
        level_align = LEFT
    write(painter, area.adjusted(0, -4, 0, -4), level, c.accent if won else c.ink, level_size, True, level_align)

    def strip(middle: float, height: float) -> QRectF:
        return QRectF(words.left(), round(middle * area.height() - height / 2), words.width(), height)

    seats = tr(joined([SIDE_NAMES[side], text("No. {number}", number=pair.number)]))
    standing = tr(tag)
    is_crowded = standing and text_width(seats + standing, 12) + 24 > words.width()
    if is_crowded or match.has_single_partners:
        seats = tr(SIDE_NAMES[side])
    top_strip = strip(0.19, 20)
    write(painter, top_strip, seats, c.muted, 12, align=align)
    if standing:
        _paint_standing(painter, top_strip, side, text_width(seats, 12) + 8, standing, won=won)

    if match.has_single_partners:
        # Each partner has a line, which also says where they sit.
        for seat, middle in zip(SEATS[INDEX[side] :: 2], (0.53, 0.84), strict=True):
            write(
                painter,
                strip(middle, 24),
                tr(seat_with_player(snapshot, match, seat)),
                c.ink,
                15 if when_low.short else 18,
                True,
                align,
            )
        return
    sizes = (17, 16) if when_low.short else (22, 19, 16)
    size = next((size for size in sizes if text_width(pair.name, size, True) <= words.width()), 14)
    write(painter, strip(0.535, 32), pair.name, c.ink, size, True, align)
    about = joined([tr(players_of(pair)), team_name(snapshot, pair.number) or pair.unit])
    write(painter, strip(0.855, 20), tr(about), c.muted, 13, align=align)


def _paint_standing(painter: QPainter, strip: QRectF, side: Side, indent: float, standing: str, *, won: bool) -> None:
    """Paint a tag such as "Winner", at `indent` from the strip's outer end."""
    c = colours()
    tag = QRectF(strip.left() + indent, strip.top(), text_width(standing, 12) + 16, 20)
    if side == "ew":
        tag.moveRight(strip.right() - indent)
    if won:
        plate(painter, tag, c.accent, 10)
        write(painter, tag, standing, c.on_accent, 12, align=CENTRE)
    else:
        plate(painter, tag, c.tint, 10)
        write(painter, tag, standing, c.accent, 12, align=CENTRE)


def _paint_seats(painter: QPainter, area: QRectF, dealer: Seat | None) -> None:
    c = colours()
    centre = area.center()
    radius = 11
    reach = 28
    if when_low.short:
        radius = 9
        reach = 20
    half = reach - radius - 3
    plate(painter, QRectF(centre.x() - half - 2, centre.y() - half, 2 * half + 4, 2 * half), c.felt_raised, half // 2)
    for seat, (dx, dy) in _SEATS_AT.items():
        chair = QRectF(centre.x() + dx * (reach + 2) - radius, centre.y() + dy * reach - radius, 2 * radius, 2 * radius)
        initial = tr(SEAT_NAMES[seat])[0]
        if seat == dealer:
            plate(painter, chair, c.accent, radius)
            write(painter, chair, initial, c.on_accent, 12, True, CENTRE)
        else:
            plate(painter, chair, None, radius, c.edge)
            write(painter, chair, initial, c.muted, 12, False, CENTRE)
