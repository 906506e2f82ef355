"""What the board and a pair's pages show, and keep to themselves."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.running import hall, rounds
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import read_json
from referee_app.event.snapshot import Snapshot
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.cardpoints import CardPoints
from referee_app.games.known import game_named
from referee_app.games.results import Result
from referee_app.paths import SAMPLES
from tests.desk.playing import after, begun, paired, scored, with_result
from tests.invented import event, played
from tests.phones.hall import fetch, send, serving

VIEWS = ("tables", "standings", "bracket")


@pytest.fixture
def stored(tmp_path):
    def store(made):
        create_event(path := tmp_path / "event.tractor", made)
        return path

    return store


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_every_sample_has_its_board_and_its_pairs_pages(stored, sample):
    made = read_json(sample)
    with serving(stored(made)) as served:
        pages = [fetch(served.url + view, Accept_Language="zh") for view in VIEWS]
        assert {page.status for page in pages} == {200}
        assert all(each.name in pages[1].words for each in made.teams or made.entrants)
        for pair in made.entrants[: len(served.cards)]:
            assert pair.name in fetch(served.cards[pair.number]).words


def test_the_board_has_the_clock_but_no_draft_and_no_reasons(stored):
    void = {"void": True, "reason": "传暗号", "penalties": [{"side": "attackers", "kind": "conduct", "points": 20}]}
    now = Snapshot(event(4, [[played(1, 2, first_dealer="N", deals=[void]), played(3, 4)]]))
    now = after(hall.pause_clock(after(hall.start_clock(now, start := datetime.now(UTC), 40)), start))
    with serving(path := stored(now.event)) as served:
        assert "40:00 Paused" in fetch(served.url).words
    path.unlink()
    with serving(stored(after(rounds.pair_round(scored(now))).event)) as served:
        words = " ".join(fetch(url).words for url in [*(served.url + view for view in VIEWS), served.cards[3]])
    assert "Round 1" in words and "Round 2" not in words and "传暗号" not in words


def test_the_other_pair_is_told_as_soon_as_there_is_a_deal_and_the_board_of_a_result(stored):
    with serving(stored(event(4, [[played(1, 2), played(3, 4)]]))) as served, ThreadPoolExecutor() as pool:
        other, board = (pool.submit(fetch, f"{url}?after={fetch(url).live}") for url in (served.cards[2], served.url))
        review = fetch(f"{served.cards[1]}?do=deal&sheet={fetch(served.cards[1]).mark}&dealer=N&points=55")
        assert "55 points Declarers rise 2 · South deals at 4" in review.words
        send(served.cards[1], "deal", dealer="N", points=55)
        assert other.result().part("news") == "队1 entered deal 1: 55 points."
        send(served.cards[1], "confirm")
        assert not board.done()
        send(served.cards[2], "confirm")
        assert "1 of 2 in" in board.result().words


def test_another_game_sends_its_final_scores(stored):
    path = stored(paired(begun(2, Swiss(), game=game_named("gongzhu-pairs"))).event)
    with serving(path) as served:
        card = served.cards[1]
        assert "do=deal" not in fetch(card).html
        mistyped = fetch(f"{card}?do=finals&sheet={fetch(card).mark}&ns=12x&ew=-300")
        assert "“12x” is not a whole number" in mistyped.words and 'value="-300"' in mistyped.html
        send(card, "finals", ns=120, ew=-300)
        assert "Confirmed by the table: 120:−300" in send(served.cards[2], "confirm").words
    assert read_event(path).stages[0].rounds[0].matches[0].result == Result((120, -300))


def test_in_duplicate_one_table_s_score_is_kept_from_the_other(stored):
    now = paired(begun(2, RoundRobin(), team_size=2, game=CardPoints(compare="totals")))
    now = after(AtTable(now, 1, 1).enter_result(Result((385, 215))))
    with serving(stored(now.event)) as served:
        others = [served.cards[pair] for pair in now.current.tables[2].sides]
        words = " ".join(fetch(url).words for url in [*(served.url + view for view in VIEWS), *others])
    assert not any(figure in words for figure in ("385", "215", "170"))


def test_a_pair_that_finished_early_is_told_when_the_event_is_over(stored):
    now = with_result(paired(begun(4, Swiss(planned_rounds=1))), 1, 3, 0)
    with serving(stored(now.event)) as served:
        done, ns, ew = (served.cards[pair] for pair in (now.current.tables[1].sides[0], *now.current.tables[2].sides))
        before = fetch(done)
        send(ns, "finals", ns=7, ew=5)
        send(ew, "confirm")
        then = fetch(done)
    assert "The event is over" not in before.words and "The event is over" in then.words and then.live != before.live


def test_a_best_of_three_at_one_sitting_shows_its_game_and_its_score_in_games(stored):
    now = with_result(paired(begun(4, Knockout(best_of=3, one_sitting=True))), 1, 7, 3)
    for _ in range(2):
        now = after(AtTable(now, 1, 2).enter_result(Result(winner="ew")))
    with serving(stored(now.event)) as served:
        playing, beaten = fetch(served.cards[4]).words, fetch(served.cards[2]).words
        assert "Game 2" in playing and "you have won 0 and lost 1" in playing
        assert "Games 0–2 · 队3 wins" in beaten
        assert "1 game" in fetch(served.url + "tables").words
        assert "1 (9)" in fetch(served.url + "bracket").words
