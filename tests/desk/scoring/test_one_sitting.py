"""A best of three at one sitting, and a placing match with its own length, through the real desk."""

import random
from copy import deepcopy

import pytest

from referee_app.desk.files.opening import read_event
from referee_app.desk.running import attendance, qualifying, rounds
from referee_app.desk.running.aftermath import aftermath
from referee_app.desk.scoring.from_phone import Sending, seat_of, sent_by
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.as_json.summary import event_summary
from referee_app.event.describe import coming_round_name, match_role, round_role
from referee_app.event.outcome import open_tie
from referee_app.event.penalties import charges
from referee_app.event.results_in_words import outcome_text
from referee_app.event.snapshot import Snapshot
from referee_app.event.warned_sides import losses_due
from referee_app.event.warnings import warnings_about
from referee_app.formats.forecast import likely_length
from referee_app.formats.knockout.settings import Knockout
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Deal, Disqualification
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.phones.news import News, Reader
from referee_app.phones.prospects import games_text
from referee_app.reports.audience import for_the_hall
from referee_app.reports.handouts.slips import slips_report
from referee_app.reports.handouts.timetable import timetable
from referee_app.reports.render.plain_text import as_plain_text
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.rounds import results_report
from referee_app.reports.results.score_sheets import deals_report, sheet_report
from referee_app.reports.selection import workbook_reports
from tests.desk.playing import begun, paired, places, played_out
from tests.desk.playing import scored as all_scored
from tests.invented import document, played, snapshot

AT_ONE_SITTING = Knockout(best_of=3, one_sitting=True)
CONDUCT = {"side": "declarers", "kind": "conduct", "points": 0}


def enter(desk, score, table=1, game=None, round_number=1):
    """`score` is "9:5", or the side that won, or a whole result."""
    result = score
    if isinstance(score, str):
        result = Result(tuple(score.split(":"))) if ":" in score else Result(winner=score)
    desk.do(AtTable(desk.snapshot, round_number, table, game_number=game).enter_result(result), "misread")


def said(desk, table=1):
    scored = desk.snapshot.match(1, table)
    return render(outcome_text(desk.snapshot, scored.match, scored.outcome), "en")


@pytest.fixture
def desk(open_desk):
    """The semi-finals: 1 against 4 at table 1, and 2 against 3 at table 2."""
    return open_desk(paired(begun(4, AT_ONE_SITTING)).event)


def test_the_third_game_is_played_only_at_one_all(desk):
    with pytest.raises(Refusal, match="Game 1 has no result yet"):
        enter(desk, "9:5", game=2)
    enter(desk, "9:5")
    enter(desk, "3:7")
    assert desk.snapshot.current.missing == [1, 2]
    enter(desk, "8:2")
    assert said(desk) == "Games 2–1 (9:5, 3:7, 8:2) · 队1 wins"
    assert desk.snapshot.current.records[1].difference == 4 - 4 + 6
    enter(desk, "ew", table=2)
    enter(desk, "ew", table=2)
    with pytest.raises(Refusal, match="game 3 is not played"):
        enter(desk, "9:5", table=2, game=3)
    with pytest.raises(Refusal, match="has games 1, 2 and 3"):
        enter(desk, "9:5", table=2, game=4)
    desk.do(rounds.publish_round(desk.snapshot))
    assert [meeting.sides for meeting in desk.snapshot.current.meetings] == [(1, 3)]
    assert read_event(desk.path) == desk.snapshot.event == from_document(to_document(desk.snapshot.event))


def test_a_corrected_first_game_opens_the_sitting_again_or_makes_the_third_needless(desk):
    for table in (1, 1, 2, 2):
        enter(desk, "9:5", table)
    desk.do(rounds.publish_round(desk.snapshot))
    change = AtTable(desk.snapshot, 1, 1, game_number=1).enter_result(Result(("5", "9")))
    assert change.corrects
    assert "Enter game 3" in render(aftermath(desk.snapshot, desk.preview(change), change).note, "en")
    desk.do(change, "sides swapped")
    assert desk.snapshot.round(1).missing == [1]
    enter(desk, "2:3")
    assert desk.snapshot.match(2, 1).sides == (2, 4)

    enter(desk, "9:5", game=1)
    assert said(desk) == "Games 2–0 (9:5, 9:5) · 队1 wins"
    assert desk.snapshot.match(2, 1).sides == (1, 2)
    assert [warning.code for warning in warnings_about(desk.snapshot)] == ["after_the_end"]
    desk.do(AtTable(desk.snapshot, 1, 1, game_number=3).clear_result(), "not played")
    assert not list(warnings_about(desk.snapshot))
    desk.undo()
    desk.undo()
    assert desk.snapshot.match(1, 1).winner == 4


def test_a_pair_that_leaves_after_winning_a_game_forfeits_the_whole_sitting(desk):
    enter(desk, "9:5")
    enter(desk, Result(forfeit="ns"))
    assert (desk.snapshot.match(1, 1).winner, desk.snapshot.current.records[1].kind) == (4, "forfeit_loss")


def test_being_put_out_in_a_later_game_ends_the_sitting_until_the_pair_is_brought_back(desk):
    enter(desk, "9:5")
    desk.do(AtTable(desk.snapshot, 1, 1).add_entry(Disqualification("ns", reason="signals")))
    assert (desk.snapshot.match(1, 1).winner, list(desk.snapshot.expelled)) == (4, [1])
    assert [charged.game_number for charged in charges(desk.snapshot)] == [2]
    assert "signals" not in str(to_document(for_the_hall(desk.snapshot).event))
    desk.do(attendance.bring_back(desk.snapshot, 1), "appeal")
    assert (desk.snapshot.match(1, 1).score_in_games, desk.snapshot.match(1, 1).outcome) == ((1, 1), None)


def test_phones_keep_one_game_after_another_and_a_stale_page_cannot_enter_the_next(desk):
    def sending(pair, act, **answers):
        return Sending(act, seat_of(desk.snapshot, pair).scored.mark, answers)

    stale = sending(4, "finals", ns="6", ew="2")
    desk.do(sent_by(desk.snapshot, 1, sending(1, "finals", ns="9", ew="5")))
    before = desk.snapshot
    desk.do(sent_by(desk.snapshot, 4, sending(4, "confirm")))
    news = News()
    news.follow(before, desk.snapshot, 4)
    assert render(news.of(Reader(1))[0].words, "en").startswith("Game 1: 队4 confirmed 9:5")
    assert render(games_text(desk.snapshot, 4), "en") == "Best of three: you have won 0 and lost 1."
    with pytest.raises(Refusal, match="has changed meanwhile"):
        sent_by(desk.snapshot, 4, stale)
    desk.do(sent_by(desk.snapshot, 1, sending(1, "finals", ns="9", ew="5")))
    assert desk.snapshot.match(1, 1).awaits_confirmation
    desk.do(sent_by(desk.snapshot, 4, sending(4, "confirm")))
    assert desk.snapshot.match(1, 1).winner == 1


@pytest.mark.parametrize(("counted", "games"), [("match", []), ("event", [2])])
def test_warnings_that_lose_a_match_are_counted_game_by_game(counted, games):
    warned = {"first_dealer": "N", "deals": [{"points": 0, "penalties": [CONDUCT]}], "closed": True}
    rules = {"preset": "tournament-3", "warnings_to_lose": 2, "warnings_counted": counted}
    listed = [[played(1, 2, **deepcopy(warned), later_games=[warned])]]
    now = snapshot(2, listed, rules, system="knockout", best_of=3, one_sitting=True)
    assert [game.game_number for game, _ in losses_due(now)] == games


def test_each_of_a_teams_tables_plays_its_own_three_games(open_desk):
    stage = Knockout(best_of=3, one_sitting=True, team_score="tables")
    desk = open_desk(paired(begun(2, stage, team_size=3)).event)
    # The first team sits North-South at tables 1 and 3.
    for table, winner in [(1, "ns"), (1, "ew"), (1, "ns"), (2, "ns"), (2, "ns"), (3, "ns"), (3, "ns")]:
        assert not desk.snapshot.over
        enter(desk, winner, table)
    assert desk.snapshot.current.meetings[0].score == (2, 1)
    assert places(desk.snapshot) == {1: 1, 2: 2}


def test_staying_away_from_a_teams_table_costs_no_less_than_losing_both_games(open_desk):
    desk = open_desk(paired(begun(2, AT_ONE_SITTING, team_size=2)).event)
    enter(desk, "A+:2")
    enter(desk, "A+:2")
    enter(desk, Result(forfeit="ew"), table=2)
    meeting = desk.snapshot.current.meetings[0]
    assert [meeting.difference_at(index, 0) for index in (0, 1)] == [26, -26]


def test_the_papers_show_the_score_in_games(desk):
    enter(desk, "9:5")
    desk.do(AtTable(desk.snapshot, 1, 1).add_entry(Deal(0), first_dealer="W"))
    desk.do(AtTable(desk.snapshot, 1, 1).close())
    assert "Games 1–1" in as_plain_text(results_report(desk.snapshot), "en")
    enter(desk, "K:J")
    now = desk.snapshot
    scores = {line.number: render(line.score, "en") for line in bracket_report(now).bracket.lines if line.column == 0}
    assert (scores[1], scores[4], scores[2]) == ("2 (9/2/K)", "1 (5/5/J)", "")
    assert "Games 2–1 (9:5, 2:5, K:J)" in as_plain_text(results_report(now), "en")
    assert [render(table.caption, "en") for table in sheet_report(now, 1, 1).tables][1:] == ["Game 2"]
    assert [row[:3] for row in deals_report(now).tables[0].rows] == [[1, 1, 2]]
    assert [len(slip.deals.rows) for slip in slips_report(now).slips] == [3, 3]
    shown = event_summary(now, "en")["stages"][0]["rounds"][0]["matches"][0]
    assert (shown["games_won"], shown["games"][2]["result"]) == ([2, 1], {"levels": ["K", "J"], "winner": "ns"})


@pytest.mark.parametrize(
    ("settings", "minutes"),
    [
        ({"best_of": 3, "best_of_from": 4, "one_sitting": True}, [50, 150, 150]),
        ({"best_of": 3, "one_sitting": True, "round_minutes": {-1: 120}}, [150, 150, 120]),
        ({"placing_best_of": 3, "one_sitting": True}, [50, 50, 150]),
        ({"placing_best_of": 3}, [50] * 5),
        ({"best_of": 3, "best_of_from": 2, "placing_best_of": 1}, [50] * 5),
    ],
)
def test_the_forecast_and_the_timetable_allow_for_the_longest_pairing_of_a_round(settings, minutes):
    now = begun(8, Knockout(third_place=True, **settings))
    assert likely_length(now.event.stages, 8, now.game) == (len(minutes), sum(minutes) + 10 * (len(minutes) - 1))
    for state in (now, paired(now)):
        assert [row[-1] for row in timetable(state).rows] == minutes


@pytest.mark.parametrize("pairing", ["tree", "in_order"])
@pytest.mark.parametrize(("best_of", "placing_best_of", "goes_on"), [(3, 1, (1, 2)), (1, 3, (3, 4))])
def test_a_placing_match_has_its_own_length(pairing, best_of, placing_best_of, goes_on):
    stage = Knockout(third_place=True, best_of=best_of, placing_best_of=placing_best_of, pairing=pairing)
    now, meetings = played_out(begun(4, stage))
    if pairing == "in_order":
        goes_on = {(1, 2): (1, 3), (3, 4): (2, 4)}[goes_on]
    assert (len(meetings[-2]), meetings[-1]) == (2, [goes_on])
    assert sorted(places(now).values()) == [1, 2, 3, 4]


def test_a_round_that_only_the_third_place_match_needs_is_named_after_it():
    now = all_scored(paired(all_scored(paired(begun(4, Knockout(third_place=True, placing_best_of=3))))))
    assert render(match_role(now, now.current, now.current.stored.matches[0]), "en") == "Final"
    assert render(coming_round_name(now), "en") == "game 2 of the placing matches"
    now = paired(now)
    assert render(round_role(now, now.current), "en") == "Third-place match · game 2"


def test_later_games_may_be_written_by_hand_but_only_where_they_are_played():
    def twice(ns, ew):
        return played(ns, ew, "9:5", later_games=[{"result": {"winner": "ns"}}])

    listed = [[twice(1, 2), twice(3, 4)], [twice(1, 3)]]
    now = snapshot(4, listed, system="knockout", best_of=3, one_sitting=True, pairing="in_order")
    assert places(now) == {1: 1, 3: 2, 2: 3, 4: 3}
    with pytest.raises(Refusal, match=r"table 1.*only one game"):
        snapshot(4, listed[:1], system="knockout", best_of=3)
    level = [[played(1, 2, "9:5", later_games=[{"result": {"levels": ["5", "5"]}}])]]
    with pytest.raises(Refusal, match=r"Game 2.*say who won"):
        snapshot(2, level, system="knockout", best_of=3, one_sitting=True)
    with pytest.raises(Refusal, match="Duplicate compares"):
        from_document(
            document(4, system="knockout", best_of=3, one_sitting=True) | {"game": "duplicate", "rules": "standard-2"}
        )
    assert [warning.code for warning in warnings_about(snapshot(4, system="knockout", one_sitting=True))] == [
        "idle_setting"
    ]


def winner_by_the_book(match):
    """Work out who has won a sitting from its signed results alone."""
    won = []
    for game in (match, *match.later_games):
        if game.result is None:
            return None
        if game.result.forfeit:
            return {"ns": "ew", "ew": "ns", "both": "nobody"}[game.result.forfeit]
        won.append(game.result.winner or ("ns" if game.result.finals[0] > game.result.finals[1] else "ew"))
        if won.count(won[-1]) == 2:
            return won[-1]
    return None


@pytest.mark.parametrize("seed", range(24))
def test_any_day_of_sittings_with_corrections_and_undo_ends_with_every_pairing_decided(open_desk, seed):
    chance = random.Random(seed)
    stage = Knockout(
        third_place=True,
        best_of=chance.choice([1, 3, 3]),
        best_of_from=chance.choice([None, 4]),
        placing_best_of=chance.choice([None, 1, 3]),
        one_sitting=seed % 4 > 0,
        pairing=chance.choice(["tree", "in_order"]),
    )
    desk = open_desk(begun(chance.randint(3, 8), stage, team_size=chance.choice([0, 0, 2])).event)
    results = ["5:2", "2:5", "ns", "ew"] * 4 + [Result(forfeit="ns"), Result(forfeit="both")]
    mishaps = 6
    for _ in range(200):
        now = desk.snapshot
        if now.over:
            break
        tie = open_tie(now)
        if mishaps and now.current and now.current.tables and chance.random() < 0.2:
            mishaps -= 1
            chosen = chance.choice([each for each in now.published if each.tables])
            scored = chance.choice(list(chosen.tables.values()))
            game = chance.randint(1, scored.game_in_play.game_number)
            enter(desk, chance.choice(results), scored.match.table, game, chosen.number)
            if desk.snapshot is not now and chance.random() < 0.3:
                desk.undo()
                assert desk.snapshot.event == now.event
        elif now.unfinished:
            enter(desk, chance.choice(results), chance.choice(now.unfinished.missing), None, now.unfinished.number)
        elif tie:
            desk.do(qualifying.decide_tie(now, tie.stage, tie.pairs, "by lot", in_round=tie.round), "by lot")
        else:
            desk.do(rounds.publish_round(now))
        for each in desk.snapshot.published:
            for scored in each.tables.values():
                if scored.best_of > 1:
                    winner = scored.outcome and (scored.outcome.winner or "nobody")
                    assert winner == winner_by_the_book(scored.match)
    now = desk.snapshot
    assert now.over
    assert all(node.decided for node in now.bracket_stage.bracket.nodes)
    assert places(Snapshot(from_document(to_document(read_event(desk.path))))) == places(now)
    assert all(as_plain_text(report, "zh") for report in workbook_reports(now))


def test_the_notice_says_how_a_sitting_is_played_and_timed():
    stage = Knockout(best_of=3, one_sitting=True, third_place=True, placing_best_of=1)
    sentences = [render(words, "en") for words in (*stage.notice(8, False), stage.time_limit_text())]
    assert "Each placing match is a single game." in sentences
    assert "The games of a best of three are played at one sitting, and the third only at 1–1." in sentences
    assert sentences[-1] == "A round allows 50 minutes for each game."
