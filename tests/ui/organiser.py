"""Sets an event up from the start screen and plays it, in Chinese, knowing only what the window shows."""

from collections import defaultdict

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QScrollArea, QSpinBox, QWidget

from tests.ui.driver import cells

BUILD = "其他赛制：自行设置各阶段…"
# What to type for each step of the ladder.
KEYS = [*"23456789", "10", *"jqka"]


def columns(table, *titles):
    model = table.model()
    shown = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    return [tuple(row[shown.index(title)] for title in titles) for row in cells(table)]


def field_of(size):
    return [f"第{lot:02}队" for lot in range(1, size + 1)]


def ranked(scores):
    """Equal scores share a place."""
    return {name: 1 + sum(other > own for other in scores.values()) for name, own in scores.items()}


def level_keys(ns, ew):
    return f"{KEYS[ns]}{KEYS[ew]}\n"


def stronger_wins(strongest_first):
    return lambda ns, ew: (5, 1) if strongest_first.index(ns) < strongest_first.index(ew) else (1, 5)


class Organiser:
    """`clicks` and `typed` count from the new-event form's last button. A menu or a list takes two clicks."""

    def __init__(self, referee):
        self.referee, self.clicks, self.typed = referee, 0, 0
        # For each round, (north-south, east-west, their figures) at each table.
        self.rounds = []

    @property
    def effort(self):
        return self.clicks, self.typed

    def find(self, name, kind=QWidget):
        self.referee.settle()
        top = QApplication.activeModalWidget() or self.referee.window
        named = [each for each in top.findChildren(kind) if each.isVisible()]
        (found,) = [
            each for each in named if name in (each.accessibleName(), isinstance(each, QAbstractButton) and each.text())
        ]
        assert found.isEnabled(), name
        for area in top.findChildren(QScrollArea):
            if area.isAncestorOf(found):
                area.ensureWidgetVisible(found)
        return found

    def _press(self, widget, at=None):
        self.clicks += 1
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or QPoint(10, widget.height() // 2))
        self.referee.settle()

    def click(self, *names):
        for name in names:
            self._press(self.find(name, QAbstractButton))

    def menu(self, button, words):
        self.click(button)
        menu = QApplication.activePopupWidget()
        (action,) = [action for action in menu.actions() if action.text().split(" · ")[0].endswith(words)][:1]
        assert action.isEnabled(), action.toolTip()
        self._press(menu, menu.actionGeometry(action).center())

    def choose(self, name, words):
        choice = self.find(name, QComboBox)
        (index,) = [at for at in range(choice.count()) if words in choice.itemText(at)]
        self._press(choice)
        # By key: a list ignores a click that comes as soon after its opening as a test's does.
        choice.view().setCurrentIndex(choice.model().index(index, 0))
        self.clicks += 1
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        self.referee.settle()

    def fill(self, name, value):
        self.typed += 1
        self.find(name, QLineEdit if isinstance(value, str) else QSpinBox).setFocus()
        self.referee.type(f"<Ctrl+A>{value}\t")

    def begin(self, *choices, game=None, then=BUILD, **fields):
        self.click("新建比赛")
        if game:
            self.choose("玩法", game)
        self.click(*choices)
        for name, value in fields.items():
            self.fill(name, value)
        self.click(then)
        self.clicks = self.typed = 0

    def copy(self, *rows):
        QApplication.clipboard().setText("\n".join("\t".join(map(str, row)) for row in rows))

    def paste(self, *rows, answer="\n"):
        self.copy(*rows)
        with self.referee.answering(answer):
            self.referee.type("<Ctrl+1><Ctrl+V>")

    def enter(self, names):
        """Their lots are in this order."""
        rows = ((name, f"张{lot}", f"李{lot}", lot) for lot, name in enumerate(names, 1))
        self.paste(("队名", "队员一", "队员二", "签号"), *rows)

    def enter_units(self, sizes):
        """A unit's pairs are named after it: 数学1, 数学2."""
        pairs = ((f"{unit}{n}", unit) for unit, size in sizes.items() for n in range(1, size + 1))
        rows = ((name, f"张{at}", f"李{at}", unit) for at, (name, unit) in enumerate(pairs))
        self.paste(("队名", "队员一", "队员二", "单位"), *rows)

    def make_teams(self):
        with self.referee.answering(lambda dialog: self._press(dialog.confirm)):
            self.menu("更多", "组成代表队…")

    def draw_partners(self, people):
        """Gives the pairs' names, and what the dialog said of the draw."""
        said = []

        def draw(dialog):
            self.click("粘贴名单")
            said.append(dialog.state.text())
            self.click("采用这次抽签")

        self.copy(("姓名", "单位"), *people)
        self.click("参赛队")
        with self.referee.answering(draw, lambda preview: self._press(preview.confirm)):
            self.menu("更多", "抽签定搭档…")
        return [name for (name,) in columns(self.referee.page.table, "队名")], said[0]

    def publish(self):
        """The next round's tables as its draft shows them, but for those that are forfeited already."""
        header = self.referee.screen.header
        assert header.next.isEnabled(), header.waiting.text()
        self.referee.type("<Ctrl+Return>")
        assert header.next.text().startswith("发布"), self.referee.notice
        tables = columns(self.referee.page.seating.table, "桌号", "南北", "东西")
        self.referee.type("<Ctrl+Return>")
        return [table for table in tables if table[0] in map(str, self.referee.page.played.missing)]

    def play_round(self, result, keys=level_keys):
        """`result` gives the two figures for two names."""
        played = []
        for table, ns, ew in self.publish():
            played.append((ns, ew, figures := result(ns, ew)))
            self.referee.type(f"{table}\n{keys(*figures)}")
        self.rounds.append(played)

    def play(self, *how):
        while self.referee.screen.header.next.text().startswith("编排"):
            self.play_round(*how)

    def results(self, rounds=slice(None)):
        """For each name, (own figure, opponent's figure), round by round."""
        own = defaultdict(list)
        for played in self.rounds[rounds]:
            for ns, ew, figures in played:
                own[ns].append(figures)
                own[ew].append(figures[::-1])
        return own

    def met(self, rounds):
        """For each name, its group: itself and all whom it met."""
        groups = defaultdict(set)
        for played in self.rounds[rounds]:
            for ns, ew, _ in played:
                groups[ns] |= {ns, ew}
                groups[ew] |= {ns, ew}
        return groups

    def final_notice(self):
        """Each name's place on it."""
        self.click("完赛")
        places = {}

        def read(preview):
            assert preview.view.pages and not preview.problem.text()
            places.update({name: place for place, name, *_ in preview.reports[0].all_tables[0].rows})
            self.click("关闭")

        with self.referee.answering(read):
            self.click("成绩公告")
        return places


@pytest.fixture
def organiser(referee):
    referee.quit(), referee.start("zh")
    return Organiser(referee)
