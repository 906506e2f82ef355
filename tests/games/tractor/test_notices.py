"""House rules that notices ask for: a deal that passes, cards taken back, awarded deals and too many warnings."""

from copy import deepcopy

import pytest

from referee_app.cards.leads import judge_throw
from referee_app.cards.notation import read_cards
from referee_app.cards.pack import Order
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.snapshot import Snapshot
from referee_app.event.warned_sides import LossDue, loss_due
from referee_app.event.warnings import loose_ends, warnings_about
from referee_app.games.tractor.checks import accounted_for
from referee_app.games.tractor.entries import Award, Deal, Void, without_reason
from referee_app.games.tractor.evidence import fine_for
from referee_app.games.tractor.explain import consequence, what_happened
from referee_app.games.tractor.paper import TractorPaper, penalties_table
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.sheet import fold
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from tests.invented import document, played, snapshot
from tests.reports.events import shown

PASSING = Rules(nobody_declares="deal_passes", fall_back={"3": "2"})
NOBODY = Void(True, undeclared=True)


def test_when_nobody_declares_the_other_side_deals_and_nobody_moves():
    sheet = fold(PASSING, "N", [Deal(100), NOBODY])
    assert (sheet.position.dealer, sheet.figures, sheet.deals) == ("E", (1, 0), 1)
    assert render(consequence(PASSING, sheet.rows[1]), "en") == "the deal passes, with no rise · East deals at 2"


@pytest.mark.parametrize(
    ("rules", "entries", "dealer"),
    [
        (Rules(), [Deal(100), NOBODY], "S"),
        (PASSING, [Deal(100), Void(True)], "S"),
        (PASSING, [NOBODY], "N"),
    ],
    ids=["without the rule", "after a misdeal", "in the first deal"],
)
def test_the_same_dealer_deals_again(rules, entries, dealer):
    assert fold(rules, "N", entries).position.dealer == dealer


@pytest.mark.parametrize(("counted", "cards"), [("at_fault", 1), ("taken_back", 3)])
def test_a_failed_throw_is_fined_for_the_cards_that_the_rules_count(counted, cards):
    order = Order("2", "S")
    thrown = read_cards("HA HA HK H9")
    ruling = judge_throw(Rules(throw_fine=counted), order, thrown, [read_cards("HJ"), (), ()])
    assert (ruling.at_fault, ruling.must_lead, ruling.penalty) == (("H9",), ("H9",), 10 * cards)
    assert fine_for(ruling, order, {"cards": thrown}).cards == cards
    assert ("taken back" in render(ruling.why, "en")) == (counted == "taken_back")


def test_an_awarded_deal_gives_the_referees_words_only_to_the_record():
    award = Award("declarers", "other", note="phoned a friend")
    assert render(what_happened(Rules(), award), "en") == "Awarded to the declarers (phoned a friend)"
    assert render(what_happened(Rules(), without_reason(award)), "en") == "Awarded to the declarers"
    assert fold(Rules(), "N", [award]).figures == (1, 0)
    with pytest.raises(Refusal):
        accounted_for(Award("declarers", "other"))


def test_the_new_entries_survive_the_json():
    deals = [{"award": "declarers", "reason": "wrong_hand", "note": "40 cards"}, {"void": True, "undeclared": True}]
    given = document(2, [[played(1, 2, first_dealer="N", deals=deepcopy(deals))]], {"nobody_declares": "deal_passes"})
    exported = to_document(from_document(given))
    assert exported["stages"][0]["rounds"][0]["matches"][0]["deals"] == deals
    assert Snapshot(from_document(exported)).match(1, 1).sheet.position.dealer == "E"


def test_paper_names_the_house_rules_only_where_they_are_used():
    rules = Rules(nobody_declares="deal_passes", throw_fine="taken_back", warnings_to_lose=3)
    for phrase in ("the deal passes", "taken back", "warning 3"):
        assert phrase in str(shown(penalties_table(rules)))
        assert phrase in render(TractorPaper(rules).slip_text().small_print, "en")
        assert phrase not in str(shown(penalties_table(Rules())))


def warned(times, *more):
    """Return the keys of a match whose first deal has so many warnings for North-South."""
    warning = {"side": "declarers", "kind": "conduct", "points": 0}
    return {"first_dealer": "N", "deals": [{"points": 100, "penalties": [warning] * times}, *more]}


@pytest.mark.parametrize(
    ("counted", "before", "now", "due"),
    [
        ("event", 2, 1, LossDue("ns", 3)),
        ("event", 1, 1, None),
        ("event", 3, 0, None),
        ("match", 2, 2, None),
        ("match", 0, 3, LossDue("ns", 3)),
    ],
)
def test_the_third_warning_puts_the_loss_on_offer(counted, before, now, due):
    rounds = [[played(1, 2, "3:2", **warned(before))], [played(1, 2, **warned(now))]]
    event = snapshot(2, rounds, {"warnings_to_lose": 3, "warnings_counted": counted})
    assert loss_due(event, event.match(2, 1)) == due
    assert event.match(2, 1).outcome is None


def test_the_offer_is_a_warning_that_holds_nothing_up_and_ends_with_the_loss():
    rules = {"warnings_to_lose": 2}
    offered = snapshot(2, [[played(1, 2, **warned(2))]], rules)
    assert [warning.code for warning in warnings_about(offered)] == ["too_many_warnings"]
    assert loose_ends(offered) == []
    lost = snapshot(2, [[played(1, 2, **warned(2, {"disqualify": "ns", "stays": True}))]], rules)
    assert warnings_about(lost) == []


def test_a_way_of_counting_warnings_is_idle_without_their_number():
    assert [warning.code for warning in warnings_about(snapshot(2, rules={"warnings_counted": "match"}))] == [
        "idle_setting"
    ]
