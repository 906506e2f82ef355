"""A league's crosstable on the screen. The names and the totals stay in view while the squares scroll."""

from datetime import date

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import text
from referee_app.play.meetings import Meeting
from referee_app.reports.columns import NUMBER, PLAYED, POINTS, RANK
from referee_app.ui.features.league import painting
from referee_app.ui.features.league.squares import Squares
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.look.painting import plate, text_width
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


def _within(value: float, bounds: tuple[int, int]) -> int:
    least, most = bounds
    return int(max(least, min(value, most)))


class Crosstable(QTableView):
    """`picked` gives the number of a row's competitor, and the meeting in that row which was clicked or entered.

    `typed` gives a digit that was typed.
    """

    picked = Signal(int, object)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(styled(self, "plain"), text("League table"))
        self.squares = Squares()
        self.squares.setParent(self)
        self.marked_number: int | None = None
        self._marked_meeting: Meeting | None = None
        self.stamps = painting.Stamps()
        # These are the parts of a square, one for each time that its two meet.
        self._parts: list[QRect] = []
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
        self._marked_meeting = meeting
        row = self.squares.position_of(number)
        column = row
        if meeting and number in meeting.sides:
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
        names_width = _within(self._longest_name + 14, _NAME_WIDTHS) + painting.WIDTH_BESIDE_NAME
        least_width, most_width = _SQUARE_WIDTHS
        least_width = max(least_width, int(self._longest_score) + 6)
        # The room for a scroll bar is kept free.
        room = self.width() - names_width - 14
        width = _within(room / members / across, (least_width, max(least_width, most_width)))
        heights = _ROW_HEIGHTS
        if down > 1:
            heights = _STACKED_HEIGHTS
        height = _within((self._sure_height - _HEADING_HEIGHT) / members / down, heights)
        self.verticalHeader().setFixedWidth(names_width)
        self.verticalHeader().setDefaultSectionSize(down * height)
        self.horizontalHeader().setDefaultSectionSize(across * width)
        self._parts = [QRect(x * width, y * height, width, height) for y in range(down) for x in range(across)]
        self._corner.setGeometry(self.frameWidth(), self.frameWidth(), names_width, _HEADING_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        within_square = event.position().toPoint() - self.visualRect(index).topLeft()
        for fixture, part in zip(self.squares.fixtures(index.row(), index.column()), self._parts, strict=False):
            if part.contains(within_square):
                self.picked.emit(self.squares.standings[index.row()].number, fixture.meeting)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in ENTER_KEYS and index.isValid():
            fixtures = self.squares.fixtures(index.row(), index.column())
            unplayed = [fixture for fixture in fixtures if fixture.look.kind == "pending"]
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
        lefts = _in_view(self.horizontalHeader(), self.viewport().width())
        tops = _in_view(self.verticalHeader(), self.viewport().height())
        row_width = min(self.viewport().width(), self.horizontalHeader().length())
        with QPainter(self.viewport()) as painter:
            for row, top in tops.items():
                self.paint_row(painter, QRectF(0, top, row_width, self.rowHeight(row)), row)
                for column, left in lefts.items():
                    self._paint_square(painter, row, column, left, top)
            if self.hasFocus() and self.currentIndex().isValid():
                plate(painter, QRectF(self.visualRect(self.currentIndex())), None, 6, colours().ink)

    def paint_row(self, painter: QPainter, area: QRectF, row: int) -> None:
        """Paint what lies behind a part of a row."""
        fill = colours().surface
        if self.squares.standings[row].number == self.marked_number:
            fill = colours().hover
        painting.paint_ground(painter, area, fill, colours().line)

    def _paint_square(self, painter: QPainter, row: int, column: int, left: int, top: int) -> None:
        if row == column:
            area = QRectF(left, top, self.columnWidth(column), self.rowHeight(row))
            plate(painter, area.adjusted(2, 2, -2, -2), colours().line, 5)
        for fixture, part in zip(self.squares.fixtures(row, column), self._parts, strict=False):
            look = fixture.look
            if fixture.meeting is self._marked_meeting:
                look = look._replace(marked=True)
            self.stamps.put(painter, part.translated(left, top), painting.paint_fixture, look)


def _in_view(header: QHeaderView, length: int) -> dict[int, int]:
    """Return where each of the rows or columns that are in view begins."""
    first = max(0, header.logicalIndexAt(0))
    last = header.logicalIndexAt(length - 1)
    if last < 0:
        last = header.count() - 1
    return {index: header.sectionViewportPosition(index) for index in range(first, last + 1)}


class _Heading(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, table: Crosstable) -> None:
        super().__init__(orientation, table)
        styled(self, "plain")
        self._table = table
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(16)

    def sizeHint(self) -> QSize:
        # The table fixes its size, so Qt need not measure every title after each result.
        return self.minimumSize()


class _Numbers(_Heading):
    """Each column is headed by the number of its competitor."""

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        number = self._table.squares.standings[logicalIndex].number
        self._table.stamps.put(painter, rect, painting.paint_column_title, number)


class _Names(_Heading):
    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        field = self._table.squares.league.field
        standing = self._table.squares.standings[logicalIndex]
        totals = (str(standing.played), number_text(standing.points), signed(standing.level_diff))
        look = painting.NameLook(standing.number, field.name(standing.number), totals, field.has_left(standing.number))
        self._table.paint_row(painter, QRectF(rect), logicalIndex)
        painting.paint_rank(painter, QRectF(rect), standing.rank)
        self._table.stamps.put(painter, rect, painting.paint_name, look)


class _Corner(QWidget):
    def __init__(self, table: Crosstable) -> None:
        super().__init__(table)
        self._table = table

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painting.paint_titles(painter, QRectF(self.rect()), self._table.titles)
