"""Prize tiers, the ties that they raise, the unit ranking's methods, and an event like the last."""

import pytest
from msgspec.structs import replace

from referee_app.desk.divisions.sharing_a_hall import new_division
from referee_app.desk.files.set_ups import set_up_of, take_set_up
from referee_app.desk.preparing.details import change_prizes
from referee_app.desk.preparing.like import event_like
from referee_app.desk.running.qualifying import decide_tie
from referee_app.event.as_json.document import from_document, read_json, to_document
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Award, Certificates
from referee_app.event.outcome import final_places, open_tie, tie_of_place
from referee_app.event.snapshot import Snapshot
from referee_app.event.units import unit_standings
from referee_app.event.warnings import loose_ends
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.paths import SAMPLES
from referee_app.play.entrants import Person, Substitution
from referee_app.reports.results.places import places_report, units_report
from referee_app.reports.selection import printouts_on_offer, workbook_reports
from tests.desk.playing import after, begun, places, played_out, with_units


def tiers(*counts):
    return tuple(Award(name, count) for name, count in zip("ABCD", counts, strict=False))


def finished(field, *stages, **more):
    return played_out(begun(field, *stages, **more))[0]


def awards(now):
    return "".join(each.award.name if each.award else "-" for each in final_places(now))


@pytest.mark.parametrize(
    ("field", "stages", "counts", "stage", "tied", "first"),
    [
        (8, [Knockout()], (1, 1, 1), 0, {3, 4}, 3),
        (8, [Knockout()], (1, 1, 2, 2), 0, {5, 6, 7, 8}, 5),
        (8, [Knockout(stop_after=2)], (1, 3), 0, {1, 2}, 1),
        (6, [RoundRobin(groups=2)], (1, 1), 0, {1, 2}, 1),
        (6, [RoundRobin(groups=2, advance=1), Knockout()], (1, 1, 1), 0, {3, 4}, 3),
        (8, [Knockout(stop_after=1), RoundRobin()], (1, 4), 0, {5, 6, 7, 8}, 5),
    ],
)
def test_a_place_shared_across_tiers_is_decided_or_left_shared(open_desk, field, stages, counts, stage, tied, first):
    desk = open_desk(finished(field, *stages, awards=tiers(*counts)).event)
    tie = open_tie(desk.snapshot)
    assert (tie.stage, set(tie.pairs), tie.at_cut) == (stage, tied, False)
    assert [each.code for each in loose_ends(desk.snapshot)] == ["open_tie"]
    order = sorted(tied, reverse=True)
    desk.do(decide_tie(desk.snapshot, stage, order, "切牌"))
    now = Snapshot(from_document(to_document(desk.snapshot.event)))
    assert [places(now)[number] for number in order] == list(range(first, first + len(tied)))
    assert awards(now) == "".join(award.name * award.count for award in tiers(*counts)).ljust(field, "-")
    assert loose_ends(now) == [] and tie_of_place(now, order[0]).pairs == order
    assert "切牌" in render(places_report(now).notes[-1], "en")
    desk.undo()
    assert open_tie(desk.snapshot) == tie
    desk.do(decide_tie(desk.snapshot, stage, order, "并列", shared=True))
    shared = {(each.place, each.award) for each in final_places(desk.snapshot) if each.number in tied}
    assert open_tie(desk.snapshot) is None and len(shared) == 1 and None not in shared.pop()


def test_within_one_tier_a_tie_is_not_asked_about():
    now = finished(8, Knockout(), awards=tiers(1, 1, 2))
    assert (open_tie(now), awards(now)) == (None, "ABCC----")
    level = finished(4, Swiss(planned_rounds=1))
    assert open_tie(level).pairs == [1, 3]
    assert open_tie(after(change_prizes(level, tiers(2), None))) is None
    assert open_tie(after(change_prizes(level, tiers(2, 1), None))).pairs == [2, 4]


def test_those_of_one_group_are_parted_before_the_groups_are_compared():
    now = played_out(begun(4, RoundRobin(groups=2), awards=tiers(1)), lambda ns, ew: (2, 2))[0]
    asked = []
    while tie := open_tie(now):
        asked.append(sorted(tie.pairs))
        now = after(decide_tie(now, 0, sorted(tie.pairs, reverse=True), "抽签"))
    assert asked == [[1, 3], [2, 4], [3, 4]] and final_places(now)[0][:2] == (1, 4)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ([Award(" ", 1)], "Prize tier 1: Give the tier a name."),
        ([Award("A", 1), Award("B", 0)], "Prize tier 2: The number of winners must be from 1"),
        ([Award("A", 1), Award("A", 2)], "Prize tier 2: Another tier is called “A”"),
        ([Award("A", 1, "x" * 201)], "Prize tier 1: The prize has 201 characters"),
        ([Award(str(n), 1) for n in range(21)], "past the limit of 20"),
    ],
)
def test_tiers_that_cannot_be(given, why):
    with pytest.raises(Refusal, match=why):
        check_event(replace(begun(4, Swiss()).event, awards=tuple(given)))


def test_units_are_ranked_on_paper_only_by_a_chosen_method():
    def printed(now):
        names = [render(report.name, "en") for report in workbook_reports(now)]
        return "units" in printouts_on_offer(now), "Unit ranking" in names

    now = finished(8, Knockout())
    assert printed(now) == (False, False) and len(units_report(now).tables[0].rows) == 3
    change = change_prizes(now, (), "places")
    now = after(change)
    assert printed(now) == (True, True) and not change.corrects
    # Places 1, 3 and 5; places 2, 5 and 5; places 3 and 5.
    assert [unit[:3] for unit in unit_standings(now)] == [(1, "单位1", 19), (2, "单位2", 15), (3, "单位0", 10)]
    assert printed(begun(8, Knockout(), unit_ranking="places")) == (False, False)


def test_units_with_enough_pairs_rank_by_the_lowest_sum_of_places():
    def ranked(**stage):
        now = with_units(finished(8, RoundRobin(**stage), unit_ranking="place_sum"), "甲乙乙甲丙丁丁丁")
        return [unit[:3] for unit in unit_standings(now)], units_report(now)

    # Places 1 and 4 equal places 2 and 3, and the better best place parts them.
    units, report = ranked(unit_pairs=2)
    assert units == [(1, "甲", 5), (2, "乙", 5), (3, "丁", 13)]
    assert "With too few places to be ranked: 丙." in [render(note, "en") for note in report.notes]
    assert ranked()[0] == [(1, "甲", 1), (2, "乙", 2), (3, "丙", 5), (4, "丁", 6)]


def test_units_equal_on_places_are_parted_by_the_best():
    now = finished(6, RoundRobin(), unit_ranking="places")
    pairs = [replace(pair, unit=unit) for pair, unit in zip(now.event.entrants, "甲乙丙丙乙丁", strict=True)]
    ranked = unit_standings(Snapshot(replace(now.event, entrants=tuple(pairs))))
    assert [unit[:3] for unit in ranked] == [(1, "乙", 11), (2, "丙", 11), (3, "甲", 9), (4, "丁", 3)]


def test_an_event_like_the_last_keeps_how_it_is_run_and_nothing_that_happened():
    kept = {"awards": tiers(1, 2), "unit_ranking": "points", "certificates": Certificates("获奖"), "organiser": "工会"}
    old = replace(read_json(SAMPLES / "teams-round-robin.json"), announcement="午餐", **kept)
    first = replace(old.entrants[0], withdrawn_from=9, absent=(8,), checked_in=True, lot=77)
    first = replace(first, substitutions=(Substitution(2, Person("旧", id=9), first.players[0]),))
    old = replace(old, entrants=(first, *old.entrants[1:]))
    bare = event_like(old)
    check_event(bare)
    assert {name: getattr(bare, name) for name in kept} == kept and bare.seed != old.seed
    assert (bare.entrants, bare.teams, bare.announcement, bare.stages) == ((), (), "", (old.stages[0].bare,))
    again = event_like(old, pairs=True)
    check_event(again)
    assert [(pair.name, pair.names) for pair in again.entrants] == [(pair.name, pair.names) for pair in old.entrants]
    history = {(p.lot, p.withdrawn_from, p.absent, p.checked_in, p.substitutions) for p in again.entrants}
    assert history == {(None, None, (), False, ())}
    assert [(team.pairs, team.lot) for team in again.teams] == [(team.pairs, None) for team in old.teams]
    assert new_division(old, "乙组", 21).awards == kept["awards"]


def test_a_set_up_brings_its_tiers_and_one_without_leaves_the_events_own():
    prized = begun(4, Swiss(), awards=tiers(1, 2))
    plain = begun(4, RoundRobin())
    assert take_set_up(plain, set_up_of(prized.event), "联赛").event.awards == tiers(1, 2)
    assert take_set_up(prized, set_up_of(plain.event), "联赛").event.awards == tiers(1, 2)
