"""A club's own rules, and four decks, from the editor to the paper."""

import pytest
from msgspec.structs import asdict, replace
from openpyxl import load_workbook

from referee_app.games.cardpoints import CardPoints
from referee_app.games.tractor.entries import Deal
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import PRESETS, Band, Bands, Hook, Rules
from referee_app.reports.render.excel.workbook import write_workbook
from referee_app.reports.selection import PRINTOUTS, Scope, workbook_reports
from referee_app.ui.games.common.view import view_of
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import TextMark
from referee_app.ui.kit.widgets.table import TableView
from tests.invented import event, played, snapshot
from tests.ui.driver import cells
from tests.ui.entry.test_entry import match, open_round, preview
from tests.ui.organiser import Organiser

UNUSUAL = Rules(
    decks=4,
    bottom_size=12,
    takeover_levels=1,
    attackers_cap=3,
    bands=Bands((Band(None, "declarers", 1), Band(150, "attackers", 0)), 50),
    multiplier="doubling",
    multiplier_per_card=2,
    multiplier_cap=16,
    no_points_in_bottom=True,
    penalty_per_card=5,
    ladder=("2", "5", "8", "10", "J", "K", "A"),
    must_play=("K", "5"),
    fall_back={"A": "J"},
    hook=Hook("5", "10"),
    max_deals=9,
    equal_levels="holder",
    throw="by_form",
    follow_triples="tractor_first",
    joker_declarations="ranked",
    partner_overcalls=False,
    suit_order=("C", "S", "D", "H"),
    joker_needed="same_colour",
    winning_lead=3,
    nobody_declares="deal_passes",
    throw_fine="taken_back",
    warnings_to_lose=3,
    warnings_counted="match",
)


def club_rules():
    return {"preset": "standard-4", "winning_lead": 6, "joker_needed": "any", "suit_order": ["C", "D", "H", "S"]}


def on_paper(name, of, language="en"):
    pages = lay_out(PRINTOUTS[name].make(of, Scope()), language)
    return [" ".join(" ".join(mark.lines) for mark in page.marks if isinstance(mark, TextMark)) for page in pages]


def rules_page(referee, rules="tournament-3"):
    referee.open(event(4, rules=rules))
    referee.click("Rules"), referee.click("All settings")
    return referee.page.scoring


@pytest.mark.parametrize("kind", [Tractor, CardPoints])
def test_every_rule_has_a_control_and_survives_the_editor(application, kind):
    assert [name for name, value in asdict(UNUSUAL).items() if value == getattr(Rules(), name)] == []
    game = kind().with_rules(UNUSUAL)
    editor = view_of(game).editor(kind())
    editor.show_game(game)
    assert editor.game == game
    assert editor.settings.keys() == game.settings.keys() >= (asdict(UNUSUAL).keys() if kind is Tractor else set())
    assert ("winning_lead" in editor.settings) == (kind is Tractor)


def test_the_suits_are_put_in_order_by_keys_and_by_mouse(referee):
    order = rules_page(referee).settings["suit_order"]
    assert not order.buttons[0].isVisible()
    order.used.setFocus()
    referee.type(" ")
    assert referee.snapshot.game.rules.suit_order == tuple("DCHS")
    referee.type("\t\t\t\t\n\n\n\n")
    assert referee.snapshot.game.rules.suit_order == tuple("CHSD")
    Organiser(referee).click("♥ Hearts")
    assert [button.text() for button in order.buttons] == ["♦ Diamonds", "♥ Hearts", "♠ Spades", "♣ Clubs"]
    referee.type("<Ctrl+Z>")
    assert order.get() == referee.snapshot.game.rules.suit_order == tuple("CHSD")
    Organiser(referee).click("A higher suit overcalls")
    assert referee.snapshot.game.rules == Rules()


def test_a_fourth_deck_brings_its_bottom_bands_and_forms(referee):
    editor = rules_page(referee)
    editor.settings["decks"].setFocus()
    referee.type("<Down>")
    assert referee.snapshot.game.rules == replace(Rules(), decks=4, bottom_size=8)
    assert [row[0] for row in cells(editor.bands)][:4] == ["0 or less", "5 – 75", "80 – 155", "160 – 235"]
    assert {("Four", "×12"), ("Tractor of fours", "×24")} <= {tuple(row) for row in cells(editor.multipliers)}
    referee.type("<Up>")
    assert referee.snapshot.game.rules == Rules()


@pytest.mark.parametrize(("form", "confirm"), [("New event", "Create event"), ("Score one match", "Start scoring")])
def test_five_presets_take_two_rows(referee, form, confirm):
    organiser = Organiser(referee)
    organiser.click(form)
    tiles = [organiser.find(tr(preset.title)) for preset in Tractor().presets().values()]
    assert len({tile.mapToGlobal(tile.rect().topLeft()).y() for tile in tiles}) == 2
    organiser.click("Standard, four decks", confirm)
    assert referee.snapshot.game.rules == PRESETS["standard-4"]


def test_four_deck_deals_by_keys(referee):
    open_round(referee, "standard-4", first_dealer="N")
    referee.type("1\n<F3>405\n")
    assert "400" in preview(referee) and not match(referee).started
    referee.type("155\n120+20*8")
    assert preview(referee).startswith("Table 120 + bottom 20×8 = 280 · attackers take over and rise 1")
    referee.type("\n0+5*8<Down>\n0+10*16\n400\n")
    deals = Deal(155), Deal(120, 20, "22"), Deal(0, 5, "4"), Deal(0, 10, "2222"), Deal(400)
    assert match(referee).entries == deals
    assert referee.snapshot.match(1, 1).sheet.figures == (1, 6)


def test_a_four_is_on_the_pad(referee):
    open_round(referee, "standard-4", first_dealer="N")
    referee.type("1\n<F3>100+10*")
    referee.click("Four ×8")
    referee.type("\n")
    assert match(referee).entries == (Deal(100, 10, "4"),)


def test_the_winning_lead_ends_the_match_and_says_so(referee):
    open_round(referee, club_rules(), first_dealer="N")
    referee.type("1\n<F3>0\n0")
    assert preview(referee).endswith("match over: the winning lead is reached")
    referee.type("\n")
    outcome = referee.snapshot.match(1, 1).outcome
    assert (outcome.winner, outcome.figures) == ("ns", (6, 0))
    shown = [row[4] for table in referee.page.sheet.findChildren(TableView) for row in cells(table)]
    assert shown == ["Declarers rise 3", "Declarers rise 3 · a lead of 6 wins the match"]
    assert on_paper("sheet", referee.snapshot)[0].count("a lead of 6 wins the match") == 1


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("kind", [Tractor, CardPoints])
def test_the_rules_sheet_stays_one_page(application, kind, language):
    club = snapshot(38, rules=club_rules())
    whole = type(club)(replace(club.event, game=kind().with_rules(club.game.rules)))
    assert len(on_paper("rules", whole, language)) == 1


def test_house_rules_are_on_paper_only_where_used(application):
    (club,), (plain,) = (on_paper("rules", snapshot(rules=rules)) for rules in (club_rules(), "tournament-3"))
    for words in ("A lead that wins at once", "A joker beside level cards", "Overcalling by suit", "♠ > ♥ > ♦ > ♣"):
        assert words in club and words not in plain
    slips = on_paper("slips", snapshot(2, [[played(1, 2)]], club_rules()))[0]
    assert all(words in slips for words in ("80 – 155", "four ×8", "A lead of 6 levels wins at once."))


def test_the_workbook_has_four_decks_deals_and_rules(tmp_path):
    deals = [{"points": 320, "bottom": 10, "capture": "44"}]
    club = snapshot(2, [[played(1, 2, first_dealer="N", deals=deals, closed=True)]], club_rules())
    write_workbook(workbook_reports(club), "en", tmp_path / "club.xlsx")
    book = load_workbook(tmp_path / "club.xlsx")
    assert any({320, 10, 16, 480} <= set(row) for row in book["Deals"].values)
    assert {"160 – 235", "♠ > ♥ > ♦ > ♣"} <= {cell for row in book["Rules"].values for cell in row}
