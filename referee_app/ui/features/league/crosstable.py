"""A league's crosstable on the screen. The names and the totals stay in view while the squares scroll."""

from datetime import date

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import text
from referee_app.play.meetings import Meeting
from referee_app.reports.columns import NUMBER, PLAYED, POINTS, RANK
from referee_app.ui.features.league.squares import Fixture, Squares
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import CENTRE, LEFT, plate, qt_colour, text_width, write
from referee_app.ui.kit.look.theme import colours
from referee_app.ui.kit.widgets.basics import ENTER_KEYS
from referee_app.ui.kit.widgets.roles import named, styled
from referee_app.values.points import number_text
from referee_app.values.tables import signed

_HEADING_HEIGHT = 28
# These are the least and the most, in pixels. A square with several fixtures has room for each.
_SQUARE_WIDTHS = (46, 110)
_ROW_HEIGHTS = (26, 46)
_STACKED_HEIGHTS = (19, 26)
_NAME_WIDTHS = (90, 230)
# Beside a name are its rank and number, and then its matches played, its points and its difference.
_BEFORE_NAME = (42, 38)
_AFTER_NAME = (48, 46, 62)


def _within(value: float, bounds: tuple[int, int]) -> int:
    least, most = bounds
    return int(max(least, min(value, most)))


class Crosstable(QTableView):
    """`picked` gives the number of a row's competitor, and the meeting in that row which was clicked or entered.

    `typed` gives a digit that was typed. The row of `marked_number` and the squares of `marked_meeting` stand out.
    """

    picked = Signal(int, object)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(styled(self, "plain"), text("League table"))
        self.squares = Squares()
        self.squares.setParent(self)
        self.marked_number: int | None = None
        self.marked_meeting: tuple[int, int] | None = None
        self.titles: list[str] = []
        self._sure_height = 0
        self._longest_name = 0.0
        self._longest_score = 0.0
        self.setModel(self.squares)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalHeader(_Numbers(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Names(Qt.Orientation.Vertical, self))
        self.horizontalHeader().setFixedHeight(_HEADING_HEIGHT)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._corner = _Corner(self)

    def show_group(self, snapshot: Snapshot, league: ScoredStage, group: int, today: date) -> None:
        self.squares.show_group(snapshot, league, group, today)
        titles = [RANK.title, NUMBER.title, snapshot.competing.TITLE, PLAYED.title, POINTS.title]
        self.titles = [tr(title) for title in (*titles, snapshot.measures.difference_short)]
        self._longest_name = 0
        self._longest_score = 0
        for standing in self.squares.standings:
            self._longest_name = max(self._longest_name, text_width(league.field.name(standing.number), 14, True))
        # Levels are short, but another game's scores need wider squares.
        if snapshot.game.FINALS_KEY != "levels":
            self._longest_score = text_width("−000:−000", 13, True)
        self._fit()
        self._repaint()

    def mark(self, number: int | None, meeting: Meeting | None) -> None:
        """Make one competitor's row stand out, and one of its meetings, and bring them into view."""
        self.marked_number = number
        self.marked_meeting = None
        row = self.squares.position_of(number)
        column = row
        if meeting and number in meeting.sides:
            self.marked_meeting = (meeting.round, meeting.table)
            column = self.squares.position_of(meeting.sides[1 - meeting.sides.index(number)])
        if row is not None and column is not None:
            self.setCurrentIndex(self.squares.index(row, column))
        self._repaint()

    def _repaint(self) -> None:
        for part in (self.viewport(), self.horizontalHeader().viewport(), self.verticalHeader().viewport()):
            part.update()

    # Sizes

    @property
    def _grid(self) -> tuple[int, int]:
        """How many fixtures a square has across, and how many down."""
        cycles = self.squares.cycles
        if cycles > 2:
            return 2, 2
        return 1, cycles

    def plan_for(self, sure_height: int) -> None:
        """Size the rows for the height that it has at least, so that they keep still while the entry below grows."""
        self._sure_height = sure_height
        self._fit()

    def _fit(self) -> None:
        """Make the squares as large as the room allows, so that a small league fills the page."""
        members = max(1, self.squares.rowCount())
        across, down = self._grid
        names_width = _within(self._longest_name + 14, _NAME_WIDTHS) + sum(_BEFORE_NAME) + sum(_AFTER_NAME)
        least_width, most_width = _SQUARE_WIDTHS
        least_width = across * max(least_width, int(self._longest_score) + 6)
        # The room for a scroll bar is kept free.
        room = self.width() - names_width - 14
        width = _within(room / members, (least_width, max(least_width, across * most_width)))
        heights = _ROW_HEIGHTS
        if down > 1:
            heights = _STACKED_HEIGHTS
        height = down * _within((self._sure_height - _HEADING_HEIGHT) / members / down, heights)
        self.verticalHeader().setFixedWidth(names_width)
        self.verticalHeader().setDefaultSectionSize(height)
        self.horizontalHeader().setDefaultSectionSize(width)
        self._corner.setGeometry(self.frameWidth(), self.frameWidth(), names_width, _HEADING_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _parts(self, row: int, column: int) -> list[tuple[Fixture, QRectF]]:
        """Return each fixture of a square, with its part of the square."""
        across, down = self._grid
        left = self.columnViewportPosition(column)
        top = self.rowViewportPosition(row)
        width = self.columnWidth(column) / across
        height = self.rowHeight(row) / down
        parts = []
        for index, fixture in enumerate(self.squares.fixtures(row, column)[: across * down]):
            line, place = divmod(index, across)
            parts.append((fixture, QRectF(left + place * width, top + line * height, width, height)))
        return parts

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        for fixture, area in self._parts(index.row(), index.column()):
            if area.contains(event.position()):
                self.picked.emit(self.squares.standings[index.row()].number, fixture.meeting)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in ENTER_KEYS and index.isValid():
            fixtures = self.squares.fixtures(index.row(), index.column())
            unplayed = [fixture for fixture in fixtures if fixture.kind == "pending"]
            if fixtures:
                self.picked.emit(self.squares.standings[index.row()].number, (unplayed or fixtures)[0].meeting)
        elif event.text().isdigit():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)
            self.viewport().update()

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the squares that are in view. Qt's own painting would ask many questions about each."""
        shown = self.viewport().rect()
        rows = self._in_view(self.verticalHeader(), shown.height())
        columns = self._in_view(self.horizontalHeader(), shown.width())
        with QPainter(self.viewport()) as painter:
            for row in rows:
                width = min(shown.width(), self.horizontalHeader().length())
                self.paint_row(painter, QRectF(0, self.rowViewportPosition(row), width, self.rowHeight(row)), row)
                for column in columns:
                    self._paint_square(painter, row, column)
            if self.hasFocus() and self.currentIndex().isValid():
                plate(painter, QRectF(self.visualRect(self.currentIndex())), None, 6, colours().ink)

    def _in_view(self, header: QHeaderView, length: int) -> range:
        last = header.logicalIndexAt(length - 1)
        if last < 0:
            last = header.count() - 1
        return range(max(0, header.logicalIndexAt(0)), last + 1)

    def paint_row(self, painter: QPainter, area: QRectF, row: int) -> None:
        """Paint what lies behind a part of a row."""
        if self.squares.standings[row].number == self.marked_number:
            painter.fillRect(area, qt_colour(colours().hover))
        painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), qt_colour(colours().line))

    def _paint_square(self, painter: QPainter, row: int, column: int) -> None:
        if row == column:
            area = QRectF(self.visualRect(self.squares.index(row, column)))
            plate(painter, area.adjusted(2, 2, -2, -2), colours().line, 5)
        for fixture, area in self._parts(row, column):
            is_marked = (fixture.meeting.round, fixture.meeting.table) == self.marked_meeting
            _paint_fixture(painter, area.adjusted(2, 1.5, -2, -2.5), fixture, is_marked)


def _paint_fixture(painter: QPainter, area: QRectF, fixture: Fixture, is_marked: bool) -> None:
    theme = colours()
    fill = edge = None
    ink = theme.ink
    size = 13
    if fixture.overdue:
        fill = theme.warn_tint
        edge = ink = theme.warn
        size = 12
    elif fixture.kind in ("pending", "annulled"):
        ink = theme.faint
        size = 11
    elif fixture.kind in ("win", "forfeit_win"):
        fill = theme.tint
        ink = theme.accent
    if is_marked:
        fill = edge = theme.accent
        ink = theme.on_accent
    is_bold = fill is not None
    if text_width(fixture.shown, size, is_bold) > area.width():
        size = 10
    if fill:
        plate(painter, area, fill, 5, edge)
    write(painter, area, fixture.shown, ink, size, is_bold, CENTRE)


class _Heading(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, table: Crosstable) -> None:
        super().__init__(orientation, table)
        styled(self, "plain")
        self._table = table
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(16)


class _Numbers(_Heading):
    """Each column is headed by the number of its competitor."""

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        area = QRectF(rect)
        _paint_heading_ground(painter, area)
        write(painter, area, str(self._table.squares.standings[logicalIndex].number), colours().ink, 13, True, CENTRE)


class _Names(_Heading):
    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        theme = colours()
        squares = self._table.squares
        standing = squares.standings[logicalIndex]
        painter.fillRect(rect, qt_colour(theme.surface))
        self._table.paint_row(painter, QRectF(rect), logicalIndex)
        ink = theme.ink
        if squares.league.field.has_left(standing.number):
            ink = theme.faint
        rank, number, name, played, points, difference = _areas_beside_squares(QRectF(rect))
        write(painter, rank, str(standing.rank), theme.muted, 13, align=CENTRE)
        badge = QRectF(number.center() - QPointF(15, 10), number.center() + QPointF(15, 10))
        plate(painter, badge, None, 6, theme.edge)
        write(painter, number, str(standing.number), ink, 13, True, CENTRE)
        write(painter, name, squares.league.field.name(standing.number), ink, 14, True)
        write(painter, played, str(standing.played), ink, 14, align=CENTRE)
        write(painter, points, number_text(standing.points), ink, 14, True, CENTRE)
        write(painter, difference, signed(standing.level_diff), ink, 14, align=CENTRE)


class _Corner(QWidget):
    """The titles above the names and the totals."""

    def __init__(self, table: Crosstable) -> None:
        super().__init__(table)
        self._table = table

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        alignments = [CENTRE] * len(_BEFORE_NAME) + [LEFT] + [CENTRE] * len(_AFTER_NAME)
        with QPainter(self) as painter:
            _paint_heading_ground(painter, area)
            for title, part, align in zip(self._table.titles, _areas_beside_squares(area), alignments, strict=False):
                write(painter, part, title, colours().muted, 12, align=align)


def _paint_heading_ground(painter: QPainter, area: QRectF) -> None:
    painter.fillRect(area, qt_colour(colours().surface))
    painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), qt_colour(colours().edge))


def _areas_beside_squares(whole: QRectF) -> list[QRectF]:
    """Share a row's heading among the rank, the number, the name and the three totals."""
    name_width = whole.width() - sum(_BEFORE_NAME) - sum(_AFTER_NAME)
    areas = []
    left = whole.left()
    for width in (*_BEFORE_NAME, name_width, *_AFTER_NAME):
        areas.append(QRectF(left, whole.top(), width, whole.height()))
        left += width
    areas[len(_BEFORE_NAME)].adjust(6, 0, 0, 0)
    return areas
