"""A Swiss within each of several groups."""

import pytest
from msgspec.structs import replace

from referee_app.desk.running import rounds
from referee_app.desk.running.attendance import set_absences, withdraw
from referee_app.desk.running.late import ways_for_latecomer, ways_in
from referee_app.desk.running.seating import seating_warnings, seats_in
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.describe import bye_reasons
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import unscheduled_pairs
from referee_app.formats.forecast import forecast
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.notice import notice
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.reports.results.rounds import pairing_notes
from tests.desk.playing import after, begun, met, paired, played_out, scored, with_units
from tests.invented import document, played


def in_two_groups(pairs, *later, rounds=3, **more):
    """With ten pairs, group A is 1, 4, 5, 8, 9 and group B is 2, 3, 6, 7, 10."""
    return with_units(begun(pairs, Swiss(groups=2, planned_rounds=rounds, **more), *later))


def with_latecomer(now):
    late = Entrant(len(now.entrants) + 1, "Late")
    return Snapshot(replace(now.event, entrants=(*now.event.entrants, late)))


def by_hand(now, move, *numbers):
    seats = seats_in(now, now.current.number)
    getattr(seats, move)(*numbers)
    return after(seats.change())


def by_margin(ns, ew):
    """The lower number wins, and by more the lower it is."""
    margin = 11 - min(ns, ew)
    return (margin, 0) if ns < ew else (0, margin)


def test_each_group_is_paired_by_itself_and_has_its_own_bye():
    now = paired(in_two_groups(10))
    assert met(now) == [(1, 4), (5, 8), (2, 3), (6, 7)]
    assert now.current.stored.byes == (9, 10)
    assert "More than one" not in " ".join(render(why, "en") for why in seating_warnings(now, 1))
    now = paired(scored(now))
    assert met(now) == [(1, 5), (9, 4), (2, 6), (10, 3)]
    assert [(row.group, row.rank) for row in now.standings(0) if row.number in (1, 2)] == [(0, 1), (1, 1)]


def test_a_bye_is_explained_only_by_its_own_group():
    now, _ = played_out(in_two_groups(10, rounds=5))
    for bye, others in zip(now.current.stored.byes, ("队10", "队9"), strict=True):
        said = " ".join(render(why, "en") for why in bye_reasons(now, now.current, bye))
        assert "already had a bye" in said and others not in said
    on_paper = [render(note, "en") for note in pairing_notes(now, now.current) if "Bye" in render(note, "en")]
    assert [note.split(":")[0] for note in on_paper] == ["Group A · Bye", "Group B · Bye"]


def test_the_best_of_each_group_cross_in_the_knock_out():
    now = in_two_groups(8, Knockout(crossing=True), rounds=3)
    assert [leg.field for leg in forecast(now.event.stages, 8, now.game)] == [8, 4]
    _, meetings = played_out(now, by_margin)
    assert [set(sides) for sides in meetings[3]] == [{1, 3}, {2, 4}]


def test_a_tie_at_a_groups_cut_waits_for_the_referee():
    now = scored(paired(in_two_groups(8, Knockout(), rounds=1, advance=1)))
    assert set(open_tie(now).pairs) == {1, 5}


def test_the_notice_says_how_the_groups_play():
    now = in_two_groups(10, Knockout())
    first, second = (render(words, "en") for words in notice(now.event.stages, 10, now.game, now.competing))
    assert "There are 2 groups of 5, filled in snake order. Each group is paired and ranked by itself" in first
    assert "The best 2 of each group go on, 4 in all." in second


def test_a_latecomer_joins_the_group_whose_bye_it_meets():
    now = with_latecomer(paired(scored(paired(in_two_groups(9)))))
    (bye,) = now.current.stored.byes
    assert unscheduled_pairs(now) == {10}
    ways = ways_for_latecomer(now, 10)
    assert [render(way.title, "en") for way in ways] == [
        "Join group A · Seat it against the bye in round 2",
        "Join group B · Let it miss round 2",
        "Leave it out",
    ]
    seated = after(ways[0].change)
    assert met(seated) == [*met(now), (bye, 10)] and seated.stages[0].group_of[10] == 0
    waiting = paired(scored(after(ways[1].change)))
    assert waiting.stages[0].group_of[10] == 1 and 10 in waiting.current.seated


def test_between_rounds_a_latecomer_joins_the_smallest_group():
    now = with_latecomer(scored(paired(in_two_groups(9))))
    (way,) = ways_in(now, 10)
    assert 10 in paired(after(way.change)).stages[0].groups[1]


def test_one_that_was_down_as_absent_never_meets_another_groups_bye():
    now = paired(after(set_absences(in_two_groups(10), 10, {1})))
    assert now.current.stored.byes == (9,)
    (way,) = ways_in(now, 10)
    assert after(way.change).current.stored.byes == (9, 10)


def test_a_swap_in_the_first_round_swaps_the_groups_and_later_is_refused():
    now = by_hand(paired(in_two_groups(10)), "swap", 4, 3)
    assert now.stages[0].groups == ((1, 3, 5, 8, 9), (2, 4, 6, 7, 10))
    now = paired(scored(now))
    with pytest.raises(Refusal) as refused:
        by_hand(now, "swap", 1, 2)
    assert "in different groups" in render(refused.value.why, "en")
    assert met(by_hand(now, "swap", 1, 9))[0] == (9, 5)


def test_the_opponent_of_a_pair_taken_out_meets_its_own_groups_bye():
    now = by_hand(paired(in_two_groups(10)), "take_out", 3)
    assert (10, 2) in met(now) and now.current.stored.byes == (9,)


def test_a_pair_in_no_group_cannot_be_seated_by_hand():
    with pytest.raises(Refusal) as refused:
        by_hand(with_latecomer(paired(in_two_groups(8))), "seat_late", 9)
    assert "Late is in no group" in render(refused.value.why, "en")


def test_the_stage_ends_when_no_group_has_two_left():
    now = scored(paired(in_two_groups(4)))
    for number in (3, 4):
        assert rounds.why_not_pair(now) is None
        now = after(withdraw(now, number))
    assert now.over


def test_the_groups_survive_the_json_and_bind_its_rounds():
    now, _ = played_out(in_two_groups(10))
    assert from_document(to_document(now.event)) == now.event
    with pytest.raises(Refusal) as refused:
        from_document(document(4, [{"draw": {"groups": [[1, 4], [2, 3]]}, "matches": [played(1, 2)]}], groups=2))
    assert "cannot meet here" in render(refused.value.why, "en")
    with pytest.raises(Refusal) as refused:
        from_document(document(5, [{"draw": {"groups": [[1, 4], [2, 3]]}, "matches": [], "byes": [5]}], groups=2))
    assert "in none of the stage's groups" in render(refused.value.why, "en")
