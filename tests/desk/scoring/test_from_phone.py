"""What a pair's phone may do to its sheet, through the real desk."""

import random
from contextlib import suppress

import pytest

from referee_app.desk.files.opening import read_event
from referee_app.desk.preparing import details
from referee_app.desk.preparing.like import event_like
from referee_app.desk.running import hall, rounds
from referee_app.desk.scoring.from_phone import Sending, seat_of, sent_by
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.mixer.settings import Mixer
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.cardpoints import CardPoints
from referee_app.games.friends.game import Friends
from referee_app.games.guide import Ask
from referee_app.games.known import game_named
from referee_app.games.results import Result
from referee_app.games.tractor.amendments import record_fine
from referee_app.games.tractor.entries import Adjustment, Deal, Penalty
from referee_app.games.tractor.fines import Fine, waiting_fines
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import Hook, Rules
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from tests.club_nights import night
from tests.desk.playing import begun, paired
from tests.invented import event, played


class Hall:
    """Pairs 1 and 2 are at table 1, 3 and 4 at table 2."""

    def __init__(self, desk):
        self.desk = desk

    def sending(self, pair, act, **answers):
        return Sending(act, seat_of(self.desk.snapshot, pair).scored.mark, {k: str(v) for k, v in answers.items()})

    def deliver(self, pair, sending):
        change = sent_by(self.desk.snapshot, pair, sending)
        return bool(change and self.desk.do(change))

    def send(self, pair, act, **answers):
        return self.deliver(pair, self.sending(pair, act, **answers))

    def at(self, table=1):
        return AtTable(self.desk.snapshot, 1, table)

    @property
    def scored(self):
        return self.at().scored


@pytest.fixture
def open_hall(open_desk):
    def opened(**rules):
        return Hall(open_desk(event(4, [[played(1, 2), played(3, 4)]], {"preset": "tournament-3", **rules})))

    return opened


def test_a_match_is_a_result_only_once_both_pairs_confirm(open_hall):
    h = open_hall(max_deals=2)
    h.send(1, "deal", dealer="N", points=55)
    fine = {"fine0": "declarers", "fine0kind": "throw", "fine0cards": 2}
    h.send(2, "deal", points=85, bottom=10, form=2, **fine)
    assert h.scored.match.entries == (Deal(55), Deal(85, 10, "2", None, (Penalty("declarers", "throw", 2),)))
    assert h.scored.sheet.ended and h.scored.outcome is None and h.desk.snapshot.current.missing == [1, 2]
    h.send(1, "confirm")
    assert h.scored.outcome is None and h.scored.confirmed == ("ns",)
    h.send(2, "confirm")
    assert (h.scored.outcome.figures, h.desk.snapshot.current.missing) == ((2, 0), [2])
    with pytest.raises(Refusal, match="Only the referee can change it now"):
        h.send(1, "take_back")
    assert [action.by for action, _ in h.desk.history()] == [2, 1, 2, 1]
    assert render(h.desk.history()[-1][0].summary, "en") == "Round 1, table 1: entry 1, 55 points · from 队1's phone"


@pytest.mark.parametrize("change", ["deal", "take_back", "referee", "rules"])
def test_any_change_cancels_a_confirmation(open_hall, change):
    h = open_hall()
    h.send(1, "deal", dealer="N", points=55)
    h.send(1, "deal", points=0)
    h.send(1, "confirm")
    late = h.sending(2, "confirm")
    if change == "referee":
        h.desk.do(h.at().replace_entry(0, Deal(60)))
    elif change == "rules":
        h.desk.do(details.change_game(h.desk.snapshot, Tractor(Rules(takeover_levels=1))), "as the notice says")
    else:
        h.send(2, change, points=100)
    with pytest.raises(Refusal, match="has changed meanwhile"):
        h.deliver(2, late)
    h.send(2, "confirm")
    assert h.scored.confirmed == ("ew",) and h.scored.outcome is None


def test_whatever_is_sent_twice_counts_once(open_hall):
    h = open_hall()
    for act, answers in [("deal", {"dealer": "N", "points": 55}), ("deal", {"points": 55}), ("take_back", {})]:
        sending = h.sending(1, act, **answers)
        assert [h.deliver(pair, sending) for pair in (1, 1, 2)] == [True, False, False]
    assert h.scored.match.entries == (Deal(55),)
    confirm = h.sending(1, "confirm")
    assert [h.deliver(pair, confirm) for pair in (1, 1, 2, 2, 1)] == [True, False, True, False, False]


def test_a_late_repeat_of_a_deal_that_stands_is_not_called_unsaved(open_hall):
    h = open_hall()
    h.deliver(1, first := h.sending(1, "deal", dealer="N", points=55))
    h.send(2, "deal", points=100)
    assert not h.deliver(1, first) and h.scored.match.entries == (Deal(55), Deal(100))


def test_a_late_repeat_does_not_bring_back_a_deal_that_was_taken_back(open_hall):
    h = open_hall()
    h.deliver(1, first := h.sending(1, "deal", dealer="N", points=55))
    h.send(2, "take_back")
    assert not h.scored.match.started and h.scored.match.first_dealer is None
    with pytest.raises(Refusal, match="has changed meanwhile"):
        h.deliver(1, first)


def test_a_phone_never_undoes_the_referee(open_hall):
    h = open_hall()
    h.send(1, "deal", dealer="N", points=55)
    h.desk.do(h.at().add_entry(Adjustment("ew", 1, "late")))
    h.send(1, "deal", points=70)
    h.send(2, "take_back")
    with pytest.raises(Refusal, match="only the referee can take that back"):
        h.send(2, "take_back")
    with pytest.raises(Refusal, match="kept deal by deal"):
        h.send(2, "finals", ns=2, ew=9)
    waiting = h.sending(1, "deal", points=0)
    h.desk.do(h.at().enter_result(Result(("5", "3"))))
    with pytest.raises(Refusal, match="The referee has settled this match"):
        h.deliver(1, waiting)
    assert h.scored.outcome.figures == (3, 1) and len(h.scored.match.entries) == 2


@pytest.mark.parametrize("how", ["accept", "mend", "last deal"])
def test_the_referee_needs_no_confirmation(open_hall, how):
    h = open_hall(max_deals=2)
    h.send(1, "deal", dealer="N", points=55)
    if how != "last deal":
        h.send(1, "deal", points=60)
    at = h.at()
    h.desk.do(
        at.accept() if how == "accept" else at.replace_entry(1, Deal(65)) if how == "mend" else at.add_entry(Deal(65))
    )
    assert h.scored.outcome.figures == (3, 0)


def test_final_levels_alone_are_confirmed_by_sending_and_can_be_taken_back(open_hall):
    h = open_hall()
    h.send(1, "finals", ns="A+", ew=5)
    assert h.scored.match.started and h.scored.awaits_confirmation and h.scored.outcome is None
    h.send(2, "take_back")
    with pytest.raises(Refusal, match="Only one side can pass"):
        h.send(2, "finals", ns="A+", ew="A+")
    h.send(2, "finals", ns="K", ew=5)
    h.send(1, "confirm")
    assert h.scored.match.result == Result(("K", "5"))


def test_a_pair_can_disagree_and_the_figures_stay_to_be_mended(open_hall):
    h = open_hall()
    h.send(1, "finals", ns=8, ew=5)
    h.send(2, "dispute")
    assert (h.scored.confirmed, h.scored.disputed_by) == ((), "ew")
    sheet = seat_of(h.desk.snapshot, 1)
    assert sheet.finals_form.answers_for(sheet.phones.finals) == {"ns": "8", "ew": "5"}
    h.send(1, "finals", ns=8, ew=6)
    assert (h.scored.confirmed, h.scored.disputed_by) == (("ns",), None)
    h.send(2, "confirm")
    assert h.scored.match.result == Result(("8", "6"))


def test_sending_the_same_figures_as_the_other_pair_confirms_them(open_hall):
    h = open_hall()
    h.send(1, "finals", ns=8, ew=5)
    h.send(2, "finals", ns=8, ew=5)
    assert h.scored.match.result == Result(("8", "5"))


def test_a_confirmation_can_be_withdrawn_until_the_result_stands(open_hall):
    h = open_hall()
    h.send(1, "finals", ns=8, ew=5)
    assert [h.send(1, "withdraw"), h.send(1, "withdraw"), h.send(2, "withdraw")] == [True, False, False]
    h.send(2, "confirm")
    assert h.scored.outcome is None
    late = h.sending(2, "withdraw")
    h.send(1, "confirm")
    with pytest.raises(Refusal, match="The table has confirmed"):
        h.deliver(2, late)


def test_a_knock_out_that_ends_level_waits_for_the_referee_however_it_was_sent(open_desk):
    h = Hall(open_desk(paired(begun(4, Knockout())).event))
    ns, ew = h.scored.sides
    h.send(ns, "finals", ns=5, ew=5, winner="ew", how="extra_deal")
    with pytest.raises(Refusal, match="Call the referee"):
        h.send(ew, "confirm")
    assert (h.scored.needs_winner, h.scored.outcome, h.scored.figures_so_far) == (True, None, (3, 3))
    h.desk.do(h.at().enter_result(Result(("5", "5"), "ns", None, "lot")))
    assert h.scored.outcome.winner == "ns"
    ns, ew = h.at(2).match.entrants
    h.send(ns, "deal", dealer="N", points=120)
    h.send(ns, "confirm")
    h.send(ew, "confirm")
    assert h.at(2).scored.needs_winner and not seat_of(h.desk.snapshot, ns).is_open


@pytest.mark.parametrize("typed_too", [False, True])
def test_the_referee_s_fine_goes_into_its_deal_once(open_hall, typed_too):
    h = open_hall()
    h.desk.do(h.at().amend(record_fine(h.at().match, Fine(0, "ns", "throw", 2, "2", "S"))))
    own = {"fine0": "declarers", "fine0kind": "throw", "fine0cards": 2} if typed_too else {}
    h.send(1, "deal", dealer="N", points=100, **own)
    assert h.scored.sheet.rows[0].total == 120 and not waiting_fines(h.scored.match)


@pytest.mark.parametrize(
    "answers",
    [
        {"points": 83},
        {"points": 305},
        {"points": 300, "bottom": 5},
        {"points": 5, "bottom": 5, "form": "4"},
        {},
        {"points": 5, "fine0": "declarers", "fine0kind": "conduct", "fine0cards": 1},
        {"points": "٥"},
    ],
)
def test_an_answer_that_was_not_on_offer_saves_nothing(open_hall, answers):
    h = open_hall()
    with pytest.raises(Refusal, match="not complete"):
        h.send(1, "deal", dealer="N", **answers)
    assert h.desk.history() == []


def test_the_referee_s_change_outlasts_entries_at_other_tables_only(open_hall):
    h = open_hall()
    here, there = h.at(1).enter_result(Result(("5", "3"))), h.at(2).enter_result(Result(("5", "3")))
    taking_back = rounds.take_back_round(h.desk.snapshot)
    h.send(1, "deal", dealer="N", points=55)
    for stale in (here, taking_back):
        with pytest.raises(Refusal, match="has changed in the meantime"):
            h.desk.do(stale)
    h.desk.do(there)
    assert h.scored.match.entries == (Deal(55),) and h.at(2).scored.outcome.figures == (3, 1)


def test_the_referee_s_last_action_is_taken_back_from_under_other_tables_entries(open_hall):
    h = open_hall()
    h.desk.do(hall.announce(h.desk.snapshot, "午餐"))
    h.desk.do(h.at(2).enter_result(Result(forfeit="ns")))
    h.send(1, "deal", dealer="N", points=55)
    h.desk.do(h.desk.taking_back_own()[1])
    assert not h.at(2).match.started and h.scored.match.entries and h.desk.snapshot.event.announcement == "午餐"
    h.desk.do(h.at().add_entry(Deal(0)))
    h.send(1, "deal", points=55)
    assert h.desk.taking_back_own() is None


def test_only_a_match_that_phones_kept_says_so_in_an_export(open_hall):
    h = open_hall()
    h.send(1, "finals", ns=7, ew=5)
    document = to_document(h.desk.snapshot.event)
    assert ["phones" in match for match in document["stages"][0]["rounds"][0]["matches"]] == [True, False]
    assert from_document(document) == h.desk.snapshot.event == read_event(h.desk.path)
    assert not event_like(h.desk.snapshot.event, pairs=True).stages[0].rounds


def tapped(chance, step):
    """Any way through the questions."""
    answers = {}
    while True:
        now = step(answers)
        if isinstance(now, Ask) and now.typed:
            answers = {side: str(5 * chance.randrange(40)) for side in now.typed}
        elif isinstance(now, Ask) or (getattr(now, "options", None) and chance.random() < 0.4):
            answers = chance.choice(now.options[:16]).answers
        else:
            return answers


ACTS = ("deal", "deal", "finals", "take_back", "confirm", "confirm", "withdraw", "dispute")
EVENTS = {
    "hook": lambda: begun(5, Swiss(planned_rounds=2), game=Tractor(Rules(ladder=("J", "Q"), max_deals=3))),
    "house": lambda: begun(4, RoundRobin(), game=Tractor(Rules(4, 8, ladder=("2", "8", "J"), hook=Hook()))),
    "best of three": lambda: begun(4, Knockout(best_of=3, third_place=True)),
    "teams": lambda: begun(3, RoundRobin(), team_size=2),
    "duplicate": lambda: begun(2, RoundRobin(), team_size=2, game=CardPoints(compare="boards")),
    "card points": lambda: begun(4, Swiss(planned_rounds=2), game=CardPoints()),
    "gong zhu": lambda: begun(4, Swiss(planned_rounds=2), game=game_named("gongzhu-pairs")),
    "club night": lambda: night(9, Mixer(planned_rounds=2)),
    "friends": lambda: night(11, Mixer(planned_rounds=2), game=Friends(rules=Rules(4, 8, hook=Hook()))),
    "friends at the hook": lambda: night(8, game=Friends(rules=Rules(ladder=("2", "8", "J"), hook=Hook()), players=8)),
    "gong zhu alone": lambda: night(9, Mixer(planned_rounds=2), game=game_named("gongzhu")),
    "zheng shangyou": lambda: night(9, Mixer(planned_rounds=2), game=game_named("shangyou")),
}


@pytest.mark.parametrize("kind", EVENTS)
def test_tables_play_any_event_to_its_end_by_tapping_at_random(open_desk, kind):
    chance, h = random.Random(kind), Hall(open_desk(EVENTS[kind]().event))
    while not h.desk.snapshot.over:
        h.desk.do(rounds.publish_round(h.desk.snapshot))
        while missing := h.desk.snapshot.current.missing:
            pair = chance.choice(h.desk.snapshot.current.tables[chance.choice(missing)].sides)
            sheet = seat_of(h.desk.snapshot, pair)
            if sheet.scored.needs_winner:
                level = tuple(map(sheet.at.game.finals.final, sheet.scored.figures_so_far))
                h.desk.do(
                    AtTable(h.desk.snapshot, sheet.at.round, sheet.at.table).enter_result(
                        Result(level, "ns", decided_by="lot")
                    )
                )
                continue
            act = chance.choice([act for act in ACTS if sheet.why_not(act) is None])
            step = {"deal": sheet.deal_step, "finals": sheet.finals_form.step}.get(act, lambda _: None)
            with suppress(Refusal):
                h.send(pair, act, **tapped(chance, step))
            if act == "confirm" and chance.random() < 0.5:
                # Left to chance alone, a large table would hardly ever agree.
                for other in sheet.scored.sides:
                    with suppress(Refusal):
                        h.send(other, act)
            now = seat_of(h.desk.snapshot, pair).scored
            assert now.outcome is None or now.match.phones.settled
    assert from_document(to_document(h.desk.snapshot.event)) == read_event(h.desk.path)


def test_a_repeat_is_still_known_after_the_referee_has_been_at_the_sheet(open_hall):
    h = open_hall()
    h.deliver(1, first := h.sending(1, "deal", dealer="N", points=55))
    h.desk.do(h.at().add_entry(Adjustment("ew", 1, "late")))
    assert not h.deliver(1, first) and len(h.scored.match.entries) == 2


def test_a_fine_recorded_after_the_table_has_entered_it_is_not_charged_again(open_hall):
    h = open_hall()
    h.send(1, "deal", dealer="N", points=100, fine0="declarers", fine0kind="throw", fine0cards=2)
    h.desk.do(h.at().amend(record_fine(h.at().match, Fine(0, "ns", "throw", 2, "2", "S"))))
    h.send(1, "deal", points=100)
    assert [row.total for row in h.scored.sheet.rows] == [120, 100] and waiting_fines(h.scored.match)
