"""Every page and dialog on 1366×768 at 125%, which leaves a window about 1093×550."""

from datetime import date
from functools import partial
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLayout,
    QWidget,
)

from referee_app.desk.desk import Desk
from referee_app.desk.divisions.sharing_a_hall import new_division
from referee_app.desk.files.opening import create_event
from referee_app.desk.people.teams import add_teams, proposed_teams
from referee_app.desk.running.league import set_due_days
from referee_app.desk.running.rounds import pair_round, publish_round
from referee_app.event.as_json.document import read_json
from referee_app.event.model import Award
from referee_app.event.snapshot import Snapshot
from referee_app.games.known import GAMES
from referee_app.games.tractor.entries import Disqualification
from referee_app.language.i18n import text
from referee_app.paths import SAMPLES
from referee_app.ui.features.hall.clock_controls import ask_for_time
from referee_app.ui.features.help import HelpWindow
from referee_app.ui.features.league.closing_dialog import ClosingDialog
from referee_app.ui.features.pairs import pair_dialogs, team_dialogs
from referee_app.ui.features.pairs.divisions_dialog import DivisionsDialog
from referee_app.ui.features.pairs.lists import importing
from referee_app.ui.features.pairs.partners_dialog import PartnersDialog
from referee_app.ui.features.pairs.reserves_dialog import ReservesDialog
from referee_app.ui.features.pairs.seeding_dialog import SeedingDialog
from referee_app.ui.features.printing.certificate_dialog import CertificateDialog
from referee_app.ui.features.rules.holders import ask_holders
from referee_app.ui.features.season.dialogs import ask_for_settings
from referee_app.ui.features.season.who_is_who import ask_to_join, ask_to_part
from referee_app.ui.features.standings.pair_card import PairCard
from referee_app.ui.features.standings.tie_dialog import decide_open_tie
from referee_app.ui.games.friends.special_entries import INTERVENTIONS as FRIENDS_INTERVENTIONS
from referee_app.ui.games.tractor.special_entries import INTERVENTIONS
from referee_app.ui.kit.club.finalists_dialog import FinalistsDialog
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.prizes_editor import ask_for_prizes
from referee_app.ui.kit.widgets.basics import Button, LineLabel, Tile
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.room import LEAST_WINDOW, Room
from referee_app.ui.shell.exports import preview, settled_or_waived
from tests.club_nights import after_rounds, night
from tests.invented import dealt_event, event, played, table_of_individuals
from tests.leagues import league, unpublished, with_results
from tests.season.made_up import long_season
from tests.ui.members import club, many
from tests.ui.phones import switch_on

SMALL = LEAST_WINDOW.toTuple()
# For the phones' banner, which may come above any page.
SPARE = 36


def misfits(top):
    """Whatever is squeezed, cut off by its parent, under a neighbour, or reached only by scrolling sideways."""
    for parent in [top, *filter(QWidget.isVisible, top.findChildren(QWidget))]:
        if parent.window() is not top:
            continue
        if isinstance(parent, QAbstractScrollArea) and parent.horizontalScrollBar().maximum() and not pans(parent):
            yield "scrolls sideways", described(parent)
        if clipped(parent):
            yield "clipped", described(parent)
        parts = list(laid_out(parent.layout()))
        for part in parts:
            least = part.minimumSizeHint()
            width, height = part.minimumWidth() or least.width(), part.minimumHeight() or least.height()
            ignored = part.sizePolicy().horizontalPolicy() == part.sizePolicy().Policy.Ignored
            if part.height() < height or (part.width() < min(width, part.maximumWidth()) and not ignored):
                yield "squeezed", described(part), part.size().toTuple(), (width, height)
            if not parent.rect().contains(part.geometry()) and not part.size().isEmpty():
                yield "cut off", described(part)
        for one, other in combinations(parts, 2):
            if one.geometry().intersects(other.geometry()):
                yield "overlap", described(one), described(other)


def clipped(widget):
    if not isinstance(widget, Button | QLabel) or isinstance(widget, LineLabel | Tile) or not widget.text():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    return widget.sizeHint().width() > widget.width()


def pans(area):
    """A bracket, a chain of stages, a league's table, paper and a list as it came are as wide as they are."""
    inside = [area, area.parentWidget(), *area.viewport().children()]
    return any(type(each).__name__ in ("BracketView", "Flow", "PageView", "_Grid", "Crosstable") for each in inside)


def laid_out(layout):
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        if item.widget() and item.widget().isVisible():
            yield item.widget()
        elif isinstance(item, QLayout):
            yield from laid_out(item)


def described(widget):
    return f"{type(widget).__name__} {widget.accessibleName() or getattr(widget, 'text', str)()}"[:60]


class Walk:
    """Goes through the window, and collects what does not fit."""

    def __init__(self, referee):
        self.referee, self.window, self.found, self.place = referee, referee.window, [], ""
        self.window.resize(*SMALL)
        assert self.window.size().toTuple() == SMALL

    @property
    def opened(self):
        return self.window.open_event

    def look(self, name, top=None, *, whole=True):
        """With `whole`, the page or dialog is all in view, and only its lists scroll."""
        top = top or self.window
        self.window.setContentsMargins(0, SPARE if self.opened else 0, 0, 0)
        # A layout tells only its parent of a change, one level in each turn.
        for _ in range(8):
            self.referee.settle()
        found = list(misfits(top))
        if top.width() > SMALL[0] or top.height() > SMALL[1]:
            found.append(("too large", top.size().toTuple()))
        for room in top.findChildren(Room):
            if whole and room.isVisible() and room.verticalScrollBar().maximum():
                found.append(("scrolls", room.verticalScrollBar().maximum()))
        self.found += [(self.place, name, *fault) for fault in found]

    def tabs(self, name, owner, top=None):
        tabs = next((each for each in owner.findChildren(Tabs) if each.isVisible()), None)
        buttons = [] if tabs is None else list(laid_out(tabs.layout()))
        for index in reversed(range(len(buttons))):
            tabs.put(index)
            self.look(f"{name} {index}", top, whole=name != "rules")
        if not buttons:
            self.look(name, top)

    def dialog(self, name, show, then=None, *, whole=True):
        def answer(dialog):
            then(dialog) if then else self.look(name, dialog, whole=whole)
            dialog.reject()

        with self.referee.answering(answer):
            show()

    def open(self, name, made):
        self.place = name
        create_event(path := self.referee.folder / f"{name}.tractor", made)
        self.window.open_path(path)

    def pages(self, *names):
        for name in names or self.referee.screen.sidebar.links:
            self.opened.go(name)
            self.tabs(name, self.referee.page)

    def entry(self, keys):
        """A deal half typed at the first open table, with its sum."""
        self.opened.go("rounds")
        sheet = self.referee.page.sheet
        sheet.choose_way(by_deal=True), sheet.take_focus()
        self.referee.type(keys)
        self.look(f"typing {keys}")
        assert sheet.deal_line.preview.visibleRegion().boundingRect() == sheet.deal_line.preview.rect()
        sheet.take_back_typing()


def sample(name):
    return read_json(SAMPLES / f"{name}.json")


def after(made, *actions):
    for action in actions:
        made = action(Snapshot(made)).event
    return made


def start_screens(walk):
    window = walk.window
    for screen in (window.new_event, window.new_match):
        screen(), walk.look(screen.__name__)
        choice = window.centralWidget().game
        for game in ("gongzhu", "duplicate"):
            choice.put(game), walk.look(f"{screen.__name__} {game}")
    window.new_event()
    form = window.centralWidget()
    walk.referee.click(tr(text("Groups, then knock-out")))
    form.formats.settings["best_of"].setFocus(), walk.referee.type("<End>"), walk.look("best of three")
    form.occasions.put(2), form.game.put("friends"), walk.look("friends night")
    window.show_rulings(), walk.tabs("rulings", window)
    window.show_start(), walk.look("start")
    window.show_help()
    manual = window.findChild(HelpWindow)
    for name, link in manual.links.items():
        link.click(), walk.look(f"help {name}", manual)
    manual.close()


def season(walk):
    window = walk.window
    walk.dialog("new season", window.new_season)
    window.preferences.remember_season(long_season(walk.referee.folder))
    window.show_start(), walk.look("start with a season")
    window.show_season(window.preferences.season)
    screen = window.season_screen
    page, member = screen.table_page, screen.desk.table.rows[0].member
    page._show_doubts(), walk.look("season")
    walk.dialog("card", partial(page._open_card, 0))
    walk.dialog("doubt", page._ask_doubts)
    walk.dialog("join", partial(ask_to_join, screen, screen.opened, member))
    walk.dialog("part", partial(ask_to_part, screen, screen.opened, member), whole=False)
    walk.dialog("add events", screen._add_events)
    walk.dialog("name and points", partial(ask_for_settings, screen, screen.opened))
    walk.dialog("season's paper", screen._print.click)
    screen._turn_to(1), walk.look("season's events")


def tractor(walk):
    walk.open("mid-round", sample("two-deck-mid-round"))
    walk.pages()
    walk.entry("85+10*2"), walk.entry("85-")
    walk.referee.type("<Ctrl+T><F4>h AQQ\nh KK\nh 5\nh 6")
    walk.look("a ruling at a table")
    walk.referee.page.sequel.offender.put("ns")
    walk.referee.page.sequel.record.click()
    walk.tabs("rulings at a table", walk.referee.page)
    walk.entry("90")
    window, opened, sheet = walk.window, walk.opened, walk.referee.page.sheet
    walk.dialog("last trick", sheet.deal_line.ask_for_last_trick)
    for kind in INTERVENTIONS:
        walk.dialog(kind.__name__, partial(sheet._intervene, kind))
    pair, snapshot = opened.snapshot.entrants[1], opened.snapshot
    for ask in ("substitute", "members", "absences", "fixed_table", "unit_name"):
        walk.dialog(ask, partial(getattr(pair_dialogs, f"ask_{ask}"), window, opened, pair))
    walk.dialog("clock", partial(ask_for_time, opened, window))
    walk.dialog("prizes", partial(ask_for_prizes, window, opened))
    walk.dialog("certificates", lambda: CertificateDialog(window, [opened], "zh").run())
    walk.dialog("holders", partial(ask_holders, window, snapshot, [(n, t) for n in (1, 2) for t in (1, 2, 3)]))
    card = PairCard(window, snapshot, snapshot.stages[0], 1)
    walk.dialog("card", card.run, lambda dialog: walk.tabs("card", dialog, dialog))
    walk.dialog("long message", partial(tell, window, "!", "A line of a long message\n" * 60), whole=False)

    def divide(dialog):
        for _ in range(6):
            dialog._add_line()
        walk.look("divisions", dialog, whole=False)

    walk.dialog("divisions", lambda: DivisionsDialog(window, opened).run(), divide)


def finished(walk):
    walk.open("three stages", sample("three-stages"))
    walk.pages("rounds", "standings", "bracket", "wall", "rules")

    def every_sheet(dialog):
        for name in list(dialog.sheets)[::4]:
            dialog.sheets[name].click()
            walk.look(f"print {name}", dialog)
        dialog.media.put(1)
        walk.look("picture", dialog)

    walk.dialog("print", partial(preview, walk.opened, walk.window), every_sheet)
    over = sample("groups-then-knockout")
    long_names = tuple(replace(pair, name="信息科学与工程学院教工" * 3 + str(pair.number)) for pair in over.entrants)
    walk.open(
        "over", replace(over, entrants=long_names, awards=(Award("一等奖", 2, "购物卡" * 10), Award("二等奖", 9)))
    )
    walk.pages("finish")
    walk.open("swiss", sample("swiss-top-eight"))
    walk.pages("standings", "bracket")
    walk.opened.go("rounds")
    walk.referee.type("<Ctrl+T>2\n<F2>55")
    walk.look("level in a knock-out")
    walk.referee.type("<Esc>")
    walk.opened.go("rounds", 1, 1)
    walk.dialog("correction", partial(walk.referee.type, "1\n<F2>2a\n"))
    walk.open("tie", event(8, [[played(n, n + 4, "5:2") for n in range(1, 5)]], planned_rounds=1))
    walk.pages("finish")
    walk.dialog("loose ends", partial(settled_or_waived, walk.opened, walk.window))
    walk.dialog("tie", partial(decide_open_tie, walk.window, walk.opened))


def before_play(walk):
    walk.open("empty", event(0))
    walk.pages("pairs", "rounds", "standings", "history")
    window, opened = walk.window, walk.opened
    QApplication.clipboard().setText("姓名\t单位\n" + "\n".join(f"张{n}\t单位{n % 5}" for n in range(24)))
    walk.dialog("import", partial(importing.paste_list, window, opened))
    with walk.referee.answering(lambda dialog: dialog.confirm.click()):
        importing.paste_list(window, opened, alone=True)
    walk.dialog("partners", lambda: PartnersDialog(window, opened).run())
    opened.go("rules")
    walk.referee.page.tabs.put(1)
    walk.referee.page.all_settings.click(), walk.referee.page.stage.rare.click()
    walk.look("every setting", whole=False)
    walk.open("draft", after(event(13), pair_round))
    walk.pages("rounds")
    walk.dialog("grouping", partial(team_dialogs.ask_grouping, window, walk.opened))
    walk.opened.attempt(publish_round)
    walk.entry("85")


def teams(walk):
    walk.open("teams", sample("teams-round-robin"))
    walk.pages("pairs", "teams", "rounds", "standings", "bracket")
    walk.dialog("team", partial(team_dialogs.ask_team, walk.window, walk.opened, walk.opened.snapshot.event.teams[0]))
    grouped = after(
        replace(event(8), game=GAMES["duplicate"]), lambda s: add_teams(s, proposed_teams(s, 2, "{number}"))
    )
    walk.open("duplicate", after(grouped, pair_round, publish_round))
    create_event(path := walk.referee.folder / "beside.tractor", new_division(grouped, "退休组", 9))
    divisions_of(walk.opened).add(Desk(path))
    walk.opened.go("rounds")
    walk.referee.type("1\n<F3>60\n120\n")
    walk.entry("85")
    walk.pages("teams", "rounds", "standings", "rules")


def other_games(walk):
    for name, keys in (("gongzhu-swiss", "1230"), ("baifen-table", "45"), ("shangyou-table", "123")):
        walk.open(name, sample(name))
        walk.entry(keys)
        walk.pages() if name == "baifen-table" else walk.pages("rounds", "rulings", "rules")
    walk.place = "single match"
    walk.window.new_match()
    walk.window.centralWidget().submit()
    walk.look("begun")
    walk.entry("85")
    walk.pages("rounds", "pairs")


def club_nights(walk):
    for game, players, keys in (("tractor", 14, "85"), ("friends", 23, "")):
        made = after_rounds(night(players, game=GAMES[game]), 1).event
        walk.open(f"club night of {game}", after(made, pair_round))
        walk.pages("rounds")
        walk.opened.attempt(publish_round)
        walk.pages("pairs", "rounds", "standings", "wall")
        walk.entry(keys)
        for button, typed in (("Arrival…", "新人"), ("Departure…", "<Down>")):

            def answered(dialog, button=button, typed=typed):
                walk.referee.type(typed)
                walk.look(button, dialog)

            walk.dialog(button, partial(walk.referee.click, tr(text(button))), answered)


def leagues(walk):
    walk.open("league", sample("lunchtime-league"))
    walk.opened.attempt(lambda now: set_due_days(now, dict.fromkeys(range(1, 8), date(2020, 1, 1))))
    walk.pages("pairs", "bracket", "wall", "rules", "league")
    page = walk.referee.page
    walk.dialog("due days", page.due_days.click)
    walk.dialog("closing", lambda: ClosingDialog(page, walk.opened, walk.opened.snapshot.league).run())
    for keys in ("33", "<Esc>3795", "-", "<F3>85"):
        walk.referee.type(keys)
        walk.look(f"typing {keys}")
    walk.open("small league", with_results(league(6), (1, 2, "10:A"), (3, 4, "9:5")).event)
    walk.pages("standings")
    walk.open("league of teams", unpublished(20, groups=2, cycles=4, team_size=2).event)
    walk.pages("league")
    walk.opened.attempt(publish_round)
    walk.opened.attempt(lambda now: set_due_days(now, {1: date(2020, 1, 1)}))
    walk.opened.go("rounds", 2, 1)
    walk.look("a meeting")
    walk.dialog("many due days", walk.referee.page.due_days.click, whole=False)


def individuals(walk):
    long_name = "Maximiliana Featherstonehaugh {}"
    walk.open("friends", sample("friends-heats"))
    walk.pages("rounds", "standings", "rules")
    deals = [{"dealer": 1, "friends": [2, 3, 4, 5, 6], "points": 40}]
    walk.open("twelve friends", table_of_individuals("friends", 12, name=long_name, game_deals=deals))
    walk.entry("890-+\n85+10*2")
    sheet = walk.referee.page.sheet
    for kind in FRIENDS_INTERVENTIONS:
        walk.dialog(kind.__name__, partial(sheet._intervene, kind))
    walk.referee.type("<F2>23456789JQKA")
    walk.look("twelve levels")
    walk.referee.type("<F4>")
    walk.look("twelve hands", whole=False)
    for game, players, keys in (
        ("shangyou", 12, "123"),
        ("baifen-called-friend", 4, "1"),
        ("gongzhu", 4, "12"),
        ("tractor", 4, "85"),
    ):
        walk.open(game, table_of_individuals(game, players, name=long_name))
        walk.pages("rounds")
        walk.entry(keys)
    walk.dialog("disqualify", partial(walk.referee.page.sheet._intervene, Disqualification))
    walk.place = "one match of twelve"
    walk.window.new_match()
    form = walk.window.centralWidget()
    form.game.put("friends"), form.players.put(12)
    walk.look("form")
    form.submit()
    walk.entry("123\n85")


def members(walk):
    window, referee = walk.window, walk.referee
    path = club(referee, many(70))
    walk.place = "members"
    window.new_club_night(path), walk.look("form")
    window.centralWidget().submit()
    referee.type("ww\n王")
    walk.look("who came")
    walk.pages("pairs")
    walk.dialog("seeding", lambda: SeedingDialog(window, walk.opened).run())
    walk.open("final of pairs", event(3))
    walk.dialog("finalists", lambda: FinalistsDialog(window, path, walk.opened.snapshot, walk.opened.do).run())
    walk.dialog("reserves", lambda: ReservesDialog(window, walk.opened).run())
    walk.open("finished", sample("three-deck-swiss"))
    walk.pages("standings")


def phones(walk):
    walk.open("phones", event(4, [[played(1, 2), played(3, 4)]]))
    switch_on(walk.referee)
    walk.pages("phones")
    walk.referee.page.pairs.selectRow(0)
    walk.dialog("card", walk.referee.page.show_card.click)


SHAPES = [
    members,
    start_screens,
    season,
    tractor,
    finished,
    before_play,
    teams,
    other_games,
    club_nights,
    leagues,
    individuals,
    phones,
]


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("shape", SHAPES)
def test_everything_fits_a_small_laptop(referee, shape, language):
    referee.quit(), referee.start(language)
    assert SMALL[0] <= 1093 and SMALL[1] <= 550
    shape(walk := Walk(referee))
    assert walk.found == []


def test_a_window_made_small_and_large_again_keeps_its_typing_and_its_layout(referee):
    referee.open(dealt_event(8, 1, open_rounds=1))
    referee.type("1\n<F3>85")
    sheet = referee.page.sheet
    before = sheet.geometry(), sheet.board.geometry()
    referee.window.resize(*SMALL), referee.settle(), referee.settle()
    assert list(misfits(referee.window)) == [] and not sheet.board.ladders.isVisible()
    referee.window.resize(1366, 700), referee.settle(), referee.settle()
    assert (sheet.geometry(), sheet.board.geometry()) == before and sheet.board.ladders.isVisible()
    assert sheet.deal_line.points.text() == "85" and sheet.deal_line.points.hasFocus()
