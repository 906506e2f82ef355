"""Awards given by hand: their checks, their storage, and how they follow a name."""

import pytest
from msgspec.structs import replace

from referee_app.desk.people.entrants import edit_pair, remove_pair
from referee_app.desk.people.respelling import mend_spelling
from referee_app.desk.people.units import rename_units
from referee_app.desk.preparing.details import change_prizes
from referee_app.desk.preparing.like import event_like
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.model import SpecialAward
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, players_named
from tests.reports.events import entered

AWARDS = (SpecialAward("组织奖", "图书馆", "锦旗"), SpecialAward("牌风奖", "李2"), SpecialAward("默契奖", "银杏3队"))


@pytest.fixture
def desk(open_desk):
    pairs = tuple(
        Entrant(n, f"银杏{n}队", unit, players=players_named([f"张{n}", f"李{n}"]))
        for n, unit in enumerate(["财务处", "图书馆"] * 2, 1)
    )
    desk = open_desk(replace(entered(4, {"system": "swiss"}).event, entrants=pairs))
    desk.do(change_prizes(desk.snapshot, (), None, AWARDS))
    return desk


def winners(desk):
    return [award.winner for award in desk.snapshot.event.special_awards]


def test_they_are_in_the_json_and_can_be_undone(desk):
    assert from_document(to_document(desk.snapshot.event)).special_awards == AWARDS
    desk.undo()
    assert winners(desk) == []


def test_they_follow_a_unit_a_player_and_a_pair_that_are_spelt_anew(desk):
    desk.do(rename_units(desk.snapshot, {"图书馆": "校图书馆"}))
    desk.do(mend_spelling(desk.snapshot, 2, {2: "黎2"}))
    desk.do(edit_pair(desk.snapshot, 3, "梧桐队", ["张3", "李3"], "财务处"))
    assert winners(desk) == ["校图书馆", "黎2", "梧桐队"]
    desk.undo()
    assert winners(desk) == ["校图书馆", "黎2", "银杏3队"]


def test_a_unit_keeps_its_award_when_one_pair_leaves_it(desk):
    desk.do(edit_pair(desk.snapshot, 2, "银杏2队", ["张2", "李2"], "财务处"))
    assert winners(desk)[0] == "图书馆"


def test_a_namesake_does_not_take_an_award(desk):
    desk.do(mend_spelling(desk.snapshot, 1, {2: "李2"}))
    assert winners(desk)[1] == "李2 (2 图书馆)"
    desk.do(mend_spelling(desk.snapshot, 1, {2: "李1"}))
    assert winners(desk)[1] == "李2"


def test_an_award_keeps_the_name_of_a_winner_who_is_removed(desk):
    desk.do(remove_pair(desk.snapshot, 3))
    assert winners(desk)[2] == "银杏3队"


def test_the_next_event_has_the_same_awards_without_their_winners(desk):
    assert event_like(desk.snapshot.event).special_awards == tuple(replace(award, winner="") for award in AWARDS)


@pytest.mark.parametrize(
    ("award", "why"), [(SpecialAward(" ", "李1"), "Give the award a name"), (AWARDS[1], "has this award already")]
)
def test_a_bad_award_is_refused_with_its_place(desk, award, why):
    with pytest.raises(Refusal, match=f"Special award 4.*{why}"):
        change_prizes(desk.snapshot, (), None, [*AWARDS, award])
