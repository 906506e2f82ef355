"""The Help window, which shows the manual that comes with the app."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QButtonGroup, QDialog, QTextBrowser, QWidget

from referee_app.language.i18n import Words, text, text_in
from referee_app.paths import LICENCES, MANUAL
from referee_app.ui.kit.look import language, theme
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Button, Label, shortcut
from referee_app.ui.kit.widgets.fields import ENTER, Field
from referee_app.ui.kit.widgets.layouts import column, row, rule, scrolling
from referee_app.ui.kit.widgets.room import tightening

_PAGES: dict[str, Words] = {
    "guide": text_in("manual", "Guide"),
    "formats": text_in("manual", "Formats"),
    "league": text("League"),
    "club-night": text("Club night"),
    "season": text("Season"),
    "lists": text_in("manual", "Lists"),
    "paper": text_in("manual", "Paper"),
    "phones": text("Phones"),
    "keys": text("Keys"),
    "rules": text_in("manual", "Rules"),
    "games": text_in("manual", "Games"),
    "licences": text("Licences"),
}
_PICTURE_WIDTH = 820
_LIST_WIDTH = 150
_LINK_TO_OTHER_LANGUAGE = re.compile(r"^\[(中文|English)\]\(\S+\)( · )?", re.MULTILINE)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _space_out(block: QTextBlock) -> None:
    """Leave room around a paragraph, and more above a section's heading."""
    cursor = QTextCursor(block)
    if cursor.currentTable():
        return
    block_format = block.blockFormat()
    if block_format.headingLevel() > 1:
        block_format.setTopMargin(22)
    else:
        block_format.setTopMargin(2)
    block_format.setBottomMargin(8)
    cursor.setBlockFormat(block_format)


def _highlight_keys(block: QTextBlock, key_format: QTextCharFormat) -> None:
    """Highlight whatever the manual writes as `code`, which is mostly keys to press."""
    cursor = QTextCursor(block)
    for span in block.textFormats():
        if span.format.fontFixedPitch():
            start = block.position() + span.start
            cursor.setPosition(start)
            cursor.setPosition(start + span.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(key_format)


def _rule_table(table: QTextTable) -> None:
    grid = table.format()
    # At the full width, rounding can bring a scroll bar for one pixel.
    grid.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99.5))
    grid.setCellPadding(6)
    grid.setTopMargin(8)
    grid.setBottomMargin(12)
    grid.setBorderBrush(QColor(theme.colours().edge))
    grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    grid.setBorderCollapse(True)
    table.setFormat(grid)


def _letters_of(heading: str) -> str:
    """Drop the spaces and punctuation in which a heading and a link to it differ."""
    return re.sub(r"\W", "", heading)


class _ManualView(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load a screenshot and scale it smoothly, which Qt's own way of fitting it does not do."""
        image = QImage(str(MANUAL / QUrl(name).path()))
        if not image.isNull():
            ratio = self.devicePixelRatio()
            image = image.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
        return image

    def show_markdown(self, source: str) -> None:
        self.setMarkdown(source)
        document = self.document()
        document.setDocumentMargin(24)
        key_format = QTextCharFormat()
        key_format.setBackground(QColor(theme.colours().tint))
        key_format.setForeground(QColor(theme.colours().accent))
        key_format.setFontWeight(QFont.Weight.Bold)
        for block in _blocks(document):
            _space_out(block)
            _highlight_keys(block, key_format)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule_table(frame)

    def scroll_to_heading(self, anchor: str) -> None:
        document = self.document()
        for block in _blocks(document):
            is_heading = block.blockFormat().headingLevel() > 0
            if is_heading and _letters_of(block.text().lower()) == _letters_of(anchor):
                top = document.documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))

    def add_plain(self, words: str) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
        cursor.insertText(words)


class HelpWindow(QDialog):
    """The manual, with its pages listed down the side. It is not modal, so that it can stay open beside the work."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr(text("Help")))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(_LIST_WIDTH + _PICTURE_WIDTH + 90, parent.height() * 19 // 20)
        self._group = QButtonGroup(self)
        self.links = {name: self._link(name) for name in _PAGES}
        self.reader = _ManualView()
        self.reader.setAccessibleName(tr(text("Help")))
        self.reader.setOpenLinks(False)
        self.reader.anchorClicked.connect(self._follow)
        self.search = Field(hint=text("Find on this page"), on_key=self._on_key)
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setFixedWidth(170)
        self._missing = Label(role="error")
        self.search.textEdited.connect(self._missing.clear)
        self._language = language.current()
        close = Button(text("Close"), self.close)
        top = tightening(row(None, self._missing, self.search, close, margins=(12, 8, 12, 8)))
        pages = scrolling(column(*self.links.values(), None, gap=1, margins=8))
        pages.setFixedWidth(_LIST_WIDTH)
        self.setLayout(row(pages, (column(top, rule(), (self.reader, 1), gap=0), 1), gap=0))
        shortcut(self, ["Ctrl+F"], self.search.take_focus)

    def _link(self, name: str) -> Button:
        link = Button(_PAGES[name], partial(self.show_page, name), "choice")
        link.setCheckable(True)
        self._group.addButton(link)
        return link

    def show_page(self, name: str) -> None:
        self.links[name].setChecked(True)
        path = MANUAL / f"{name}.md"
        if self._language == "zh":
            path = MANUAL / f"{name}.zh.md"
        # The link to the other language is for readers outside the app.
        source = _LINK_TO_OTHER_LANGUAGE.sub("", path.read_text(encoding="utf-8"))
        self.reader.show_markdown(source)
        if name == "licences" and LICENCES.exists():
            self.reader.add_plain(LICENCES.read_text(encoding="utf-8"))
        self.reader.setFocus()

    def _follow(self, link: QUrl) -> None:
        name, _, _ = link.path().partition(".")
        if name in _PAGES:
            self.show_page(name)
        if link.fragment():
            self.reader.scroll_to_heading(link.fragment())

    def _on_key(self, key: str) -> bool:
        if key != ENTER:
            return False
        self._find_next()
        return True

    def _find_next(self) -> None:
        """Select the next place that has the words, going on from the top after the last."""
        words = self.search.text()
        if self.reader.find(words):
            return
        first_place = self.reader.document().find(words)
        if first_place.isNull():
            self._missing.say(text("Not on this page"))
        else:
            self.reader.setTextCursor(first_place)
            self._missing.say("")


def show_help(window: QWidget, page: str) -> None:
    for old in window.findChildren(HelpWindow):
        old.close()
    help_window = HelpWindow(window)
    help_window.show_page(page)
    help_window.show()
