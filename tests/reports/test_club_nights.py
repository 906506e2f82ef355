"""Everything that a club night prints, in each kind of game and in both languages."""

import re
from functools import cache

import pytest
from docx import Document
from msgspec.structs import replace
from openpyxl import load_workbook

from referee_app.desk.running.qualifying import decide_tie
from referee_app.event.describe import tie_text
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.shangyou import ShangyouDeal
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.render.excel.workbook import write_workbook
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.render.web.page import web_page_html
from referee_app.reports.render.word import write_word
from referee_app.reports.results.pair import matches_table
from referee_app.reports.results.why import why_above
from referee_app.reports.selection import (
    PRINTOUTS,
    Scope,
    printout_title,
    printouts_on_offer,
    web_reports,
    workbook_reports,
)
from tests.invented import snapshot
from tests.reports.club_nights import KINDS, club_night, dealt, moments, published, with_entries
from tests.reports.events import notes, shown

LATIN = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max", "Ned"]
OF_PAIRS = re.compile(r"\b(?:[Pp]airs?|[Tt]eams?|[Pp]airings?|[Bb]racket)\b|队|每对|\d ?对")
# Cards are played in pairs too, and one game has the word in its name.
OF_CARDS = re.compile(r"tractor|triple|×|Gong Zhu, in pairs|拖拉机|对子", re.IGNORECASE)


def printed(now, name, **scope):
    return PRINTOUTS[name].make(now, Scope(**scope))[0]


def titles(table):
    return [render(column.title, "en") for column in table.columns]


def all_words(report, language):
    more = [*(table.caption for table in report.tables), *report.notes, *report.signatures]
    return "\n".join([as_plain_text(report, language), *(render(words, language) for words in more)])


def lines_about_pairs(words):
    return {line.strip() for line in words.splitlines() if OF_PAIRS.search(line) and not OF_CARDS.search(line)}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_no_printout_speaks_of_pairs_or_teams(kind, language):
    found = set()
    seen = set()
    for now in moments(kind):
        for name in printouts_on_offer(now):
            seen.add(name)
            found |= lines_about_pairs(render(printout_title(now, name, PRINTOUTS[name].title), language))
            for report in PRINTOUTS[name].make(now, Scope()):
                found |= lines_about_pairs(all_words(report, language))
        for report in (*workbook_reports(now), *web_reports(now)):
            found |= lines_about_pairs(all_words(report, language))
    assert found == set()
    assert seen >= {"round", "slips", "results", "sheet", "standings", "schedule", "player_cards", "certificates"}
    assert seen.isdisjoint({"bracket", "teams", "pair_standings", "boards"})


@pytest.mark.parametrize("kind", KINDS)
def test_every_player_is_on_the_sheets_of_a_round(kind):
    now = moments(kind)[2]
    for name in ("pairings", "by_pair", "results", "standings", "check_in", "schedule", "player_cards"):
        words = all_words(printed(now, name), "zh")
        assert [player.name for player in now.event.entrants if player.name not in words] == [], name


@pytest.mark.parametrize("kind", KINDS)
def test_the_workbook_the_web_page_and_word(kind, tmp_path):
    now = moments(kind)[-1]
    write_workbook(workbook_reports(now), "en", tmp_path / "night.xlsx")
    book = load_workbook(tmp_path / "night.xlsx")
    assert {"Players", "Results", "Deals"} <= set(book.sheetnames)
    standings = next(sheet for sheet in book if sheet.title.startswith("Standings"))
    values = {cell for row in standings.iter_rows(values_only=True) for cell in row}
    assert {"Player", "Result"} <= values
    assert "Opponent" not in values
    assert f"Round {now.stages[-1].rounds[-1].number}" in values

    page = web_page_html(web_reports(now), "en")
    assert "Find your name" in page
    for player in now.event.entrants:
        assert f'id="player-{player.number}"' in page
        assert f'href="#player-{player.number}"' in page

    write_word(PRINTOUTS["booklet"].make(now, Scope()), "zh", tmp_path / "booklet.docx")
    cells = {
        cell.text for table in Document(tmp_path / "booklet.docx").tables for row in table.rows for cell in row.cells
    }
    assert {player.name for player in now.event.entrants} <= cells


@cache
def nine_by_standing():
    """In lot order, Ann and Di play Bo and Cy, Ed and Hal play Fay and Gus, and Ida sits out."""
    return published(club_night("tractor", 9, Mixer(planned_rounds=2, seating="standing"), names=LATIN))


def test_partners_stand_side_by_side_above_those_who_sit_out():
    table = printed(nine_by_standing(), "pairings").tables[0]
    assert titles(table) == ["Table", "North", "South", "West", "East"]
    assert shown(table) == [
        ["1", "Ann", "Di", "Bo", "Cy"],
        ["2", "Ed", "Hal", "Fay", "Gus"],
        ["Sits out", "Ida", "", "", ""],
    ]


def test_each_player_finds_a_seat_a_partner_and_opponents():
    rows = {row[1]: row[3:] for row in shown(printed(nine_by_standing(), "by_pair").tables[0])}
    assert rows["Di"] == ["1", "South", "Ann", "Bo / Cy"]
    assert rows["Fay"] == ["2", "West", "Gus", "Ed / Hal"]
    assert rows["Ida"] == ["Sits out", "", "", ""]


def test_a_slip_names_both_players_of_each_side():
    slip = printed(nine_by_standing(), "slips", table=2).slips[0]
    assert [(render(side.seats, "en"), side.name) for side in slip.sides] == [
        ("North · No. 5  /  South · No. 8", "Ed / Hal"),
        ("West · No. 6  /  East · No. 7", "Fay / Gus"),
    ]


def test_a_card_leaves_room_for_rounds_that_the_standings_will_seat():
    report = printed(nine_by_standing(), "player_cards")
    assert [card.name for card in report.player_cards] == LATIN[:9]
    assert shown(report.player_cards[0].rounds) == [["1", "1", "North", "Di", "Bo / Cy"], ["2", "", "", "", ""]]
    assert report.notes == []


@pytest.mark.parametrize(("game", "players"), [("tractor", 10), ("shangyou", 11)])
def test_a_rotation_is_played_as_it_was_printed_beforehand(game, players):
    before = club_night(game, players, Mixer(planned_rounds=4))
    after = dealt(before, 4)
    assert shown(printed(before, "schedule").tables[1]) == shown(printed(after, "schedule").tables[1])
    cards_before, cards_after = (printed(now, "player_cards").tables for now in (before, after))
    assert list(map(shown, cards_before)) == list(map(shown, cards_after))
    assert "arrives or leaves" in notes(printed(before, "schedule"))
    assert notes(printed(after, "schedule")) == ""


def test_a_players_view_on_the_web_page_says_where_to_sit_from_now_on():
    now = published(dealt(club_night("tractor", 8, names=LATIN), 1))
    view = next(report for report in web_reports(now) if report.subject and report.subject.name == "Ann")
    card = printed(now, "player_cards").player_cards[0]
    assert shown(view.tables[0]) == shown(card.rounds)[1:]
    assert [row[0] for row in shown(view.tables[1])] == ["1", "2"]


def test_whoever_has_left_gets_no_card_and_no_seat():
    now = dealt(club_night("tractor", 9, names=LATIN), 1)
    ann, *others = now.event.entrants
    now = Snapshot(replace(now.event, entrants=(replace(ann, withdrawn_from=2), *others)))
    assert [card.name for card in printed(now, "player_cards").player_cards] == LATIN[1:9]
    assert [row[0] for row in shown(printed(now, "schedule").tables[1]) if "Ann" in row] == ["1"]


def test_the_booklet_has_a_line_for_each_who_will_reach_the_final():
    before, *_ = moments("finding friends in heats")
    *_, final = PRINTOUTS["booklet"].make(before, Scope())
    assert len(final.tables[0].rows) == 6


def test_a_cut_line_and_the_reasons_for_a_rank_speak_of_players_in_chinese():
    now = dealt(club_night("tractor", 8, Mixer(planned_rounds=1), Mixer(size=4)), 1)
    assert "虚线以上的牌手晋级" in notes(printed(now, "standings"), "zh")
    first, its_partner, *_ = now.standings(0)
    verdict = render(why_above(now, now.stages[0], first.number, its_partner.number).verdict, "zh")
    assert "相同的项目" in verdict
    assert "队" not in verdict


def test_only_a_club_night_has_cards_for_players():
    assert "player_cards" not in printouts_on_offer(snapshot(4))
    with pytest.raises(Refusal, match="Only a club night"):
        printed(snapshot(4), "player_cards")


def test_namesakes_are_told_apart_by_unit_or_else_by_number():
    names = ["Ann", "Ann", "Bo", "Cy", "Di", "Bo", "Ed", "Fay"]
    words = as_plain_text(printed(published(club_night("tractor", 8, names=names)), "pairings"), "en")
    assert sorted(re.findall(r"\w+ \(\w+\)", words)) == ["Ann (后勤处)", "Ann (图书馆)", "Bo (3)", "Bo (6)"]


def test_a_fine_falls_on_both_partners():
    now = dealt(club_night("tractor", 4, Mixer(seating="standing"), names=LATIN), 1)
    offenders = {(row[3], row[4]) for row in shown(printed(now, "penalties").tables[0])}
    assert offenders and offenders <= {("1 / 4", "Ann / Di"), ("2 / 3", "Bo / Cy")}


def test_sitting_out_is_no_win():
    now = dealt(club_night("tractor", 5, Mixer(seating="standing"), names=LATIN), 1)
    report = printed(now, "standings")
    row = next(dict(zip(titles(report.tables[0]), row, strict=True)) for row in shown(report.tables[0]) if "Ed" in row)
    assert (row["Round 1"], row["W-D-L"], row["Points"]) == ("bye", "0-0-0", "1")
    assert "Sitting out (a bye) gives 1 match point" in notes(report)


@cache
def heats(*orders):
    """Two tables of four in lot order, at each of which the players go out in these orders of their seats."""
    stages = (Mixer(planned_rounds=1, seating="standing", advance=2), Mixer(planned_rounds=1))
    deals = tuple(map(ShangyouDeal, orders))
    return with_entries(club_night("shangyou", 8, *stages, names=LATIN), lambda scored: deals)


def test_a_table_of_individuals_is_read_back_seat_by_seat():
    rows = shown(printed(heats((2, 1, 3, 4)), "results").tables[0])
    assert [row[2:] for row in rows[:4]] == [
        ["Ann", "1", "2", "1.33"],
        ["Bo", "2", "1", "2"],
        ["Cy", "0", "3", "0.33"],
        ["Di", "0", "3", "0.33"],
    ]


def test_a_slip_for_individuals_has_a_column_for_each_player_of_that_table():
    now = published(club_night("shangyou", 9, Mixer(seating="standing"), names=LATIN))
    slips = printed(now, "slips").slips
    assert [titles(slip.deals)[1:] for slip in slips] == [
        ["1. Ann", "2. Bo", "3. Cy", "4. Di", "5. Ed"],
        ["1. Fay", "2. Gus", "3. Hal", "4. Ida"],
    ]
    assert titles(printed(now, "blank_slips").slips[0].deals)[1:] == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]
    assert printed(now, "table_cards").cards == [1, 2]


def test_why_gives_the_mean_against_each_other_player():
    now = heats((2, 1, 3, 4))
    why = why_above(now, now.stages[0], 1, 3)
    assert render(why.verdict, "en").startswith("Ann is above Cy on match points: 1.33 against 0.33.")
    assert shown(why.table)[0][1:] == [
        "2nd · 1 · above 2, below 1: (2×2 + 1×0) ÷ 3 = 1.33",
        "1.33",
        "3rd · 0 · equal to 1, below 2: (1×1 + 2×0) ÷ 3 = 0.33",
        "0.33",
    ]
    assert shown(matches_table(now, 1))[0][2:4] == ["Bo 2, Cy 0, Di 0", "2nd · 1"]


def remarks(now):
    table = printed(now, "standings", stage=0).tables[0]
    assert not table.cuts
    return {row[2]: row[-1] for row in shown(table) if row[-1]}


def test_the_standings_say_who_goes_on_from_each_table():
    first, second = "Goes on from table 1", "Goes on from table 2"
    assert remarks(heats((2, 1, 3, 4))) == {"Ann": first, "Bo": first, "Ed": second, "Fay": second}


def test_a_tie_at_each_table_shows_until_it_is_decided():
    now = heats((1, 2, 3, 4), (1, 3, 2, 4))
    assert {name for name, remark in remarks(now).items() if remark == "Tie to be decided"} == {
        "Bo",
        "Cy",
        "Fay",
        "Gus",
    }
    assert render(tie_text(now, open_tie(now)), "en").startswith("Bo, Cy did equally well at table 1")
    assert {len(card.rounds.rows) for card in printed(now, "player_cards").player_cards} == {1}
    now = Snapshot(decide_tie(now, 0, [3, 2], "cut the cards").event)
    assert remarks(now)["Cy"] == "Goes on from table 1"
    assert "Bo" not in remarks(now)
    assert remarks(now)["Fay"] == "Tie to be decided"
    assert "Tie of Cy, Bo" in notes(printed(now, "standings", stage=0))
