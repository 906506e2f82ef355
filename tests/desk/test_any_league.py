"""Random leagues: all that can happen in a chain of stages, with results in any order, due days and closing early."""

from datetime import date, timedelta

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule
from msgspec.structs import replace

from referee_app.desk.running.league import close_league, set_due_days
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.league import still_to_play
from referee_app.formats.round_robin.settings import RoundRobin
from tests.desk.day import one_of, picks, run
from tests.desk.test_any_chain import SIDES, AnyChain, among, any_stage

round_robins = any_stage.filter(lambda stage: isinstance(stage, RoundRobin))
leagues = st.builds(replace, round_robins, order=among(["any", "any", "any", "rounds"]), cycles=among([1, 1, 2, 3]))
others = st.lists(any_stage | leagues, max_size=1)


class AnyLeague(AnyChain):
    @initialize(field=st.integers(2, 7), sides=among(SIDES), league=leagues, other=others, first=among([1, 1, -1]))
    def begin(self, field, sides, league, other, first):
        AnyChain.begin(self, field, sides, [league, *other][::first], head_start=[])

    @precondition(lambda self: self.now.open_matches())
    @rule(some=st.lists(picks, min_size=1, max_size=4))
    def enter_any_results(self, some):
        for pick in some[: len(self.now.open_matches())]:
            if self.now.open_matches():
                scored = one_of(self.now.open_matches(), pick)
                at = AtTable(self.now, scored.round, scored.table)
                self.act(lambda _, at=at, pick=pick: at.enter_result(self.a_result(at, pick)))

    @precondition(lambda self: self.now.league)
    @rule(pick=picks)
    def set_a_due_day(self, pick):
        played = one_of(self.now.open_rounds, pick)
        self.act(set_due_days, {played.number: date(2026, 1, 1) + timedelta(10 * pick)})

    @precondition(lambda self: self.now.league and self.now.open_matches())
    @rule(pick=picks)
    def close_early(self, pick):
        league = self.now.league
        forfeits = {}
        for index, meeting in enumerate(still_to_play(league)):
            absent = one_of([meeting.sides[:1], meeting.sides[1:], meeting.sides], pick + index)
            forfeits[meeting.round, meeting.table] = absent
        self.act(close_league, forfeits)
        assert self.now.stages[league.index].finished

    @invariant()
    def played_counts_the_meetings_that_have_ended(self):
        league = self.now.league
        if league and not league.ranking.annulled and not league.ranking.rules.carried:
            ended = [meeting.sides for played in league.rounds for meeting in played.meetings if meeting.outcome]
            for row in league.ranking.standings():
                assert row.played == len([sides for sides in ended if row.number in sides])


def test_any_league():
    run(AnyLeague, 25)
