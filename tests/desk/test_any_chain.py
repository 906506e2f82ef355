"""Random chains of stages, in every two-sided game, with and without teams.

Whatever the referee does, the points are those worked out here a second time, every sheet can be made, and the event
can be played to its final places.
"""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule
from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.people import entrants, teams
from referee_app.desk.running import attendance, late, qualifying, rounds, stages
from referee_app.desk.running.aftermath import aftermath
from referee_app.desk.running.bracket import played_by_others, with_winners_moved_on
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.running.requalifying import ways_out
from referee_app.desk.scoring.effects import effects
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.summary import event_summary
from referee_app.event.qualifiers import stale_draws
from referee_app.formats.forecast import troubles
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.known import MORE_SHAPES
from referee_app.formats.round_robin.settings import RoundRobin
from referee_app.formats.swiss.settings import Swiss
from referee_app.games.known import GAMES
from referee_app.games.results import Result
from referee_app.games.seats import INDEX, OTHER
from referee_app.language.i18n import render
from referee_app.play.entrants import Team
from tests.desk.day import EITHER, Day, one_of, picks, run
from tests.invented import event

among = st.sampled_from
_shared = {
    "size": among([None, None, 2, 3, 4, 6, 8]),
    "match_points": among([(2, 1, 0), (3, 1, 0), (1, 0.5, 0)]),
    "level_points": among([0, 0.1, 1]),
    "level_points_on": among(["difference", "difference", "steps"]),
    "level_cap": among([None, 2]),
    "forfeit_points": among([None, 1.5]),
    "bye_points": among([None, 1]),
    "forfeit_diff": among([0, 3]),
    "absence": among(["heaviest_defeat", "heaviest_defeat", "forfeit_diff"]),
    "absent_points": among([None, None, -1]),
    "team_score": among(["level_diff", "tables"]),
    "tiebreaks": among([("level_diff", "latest_level"), ("latest_points", "forfeits"), ("head_to_head",)]),
}
any_stage = st.one_of(
    st.builds(
        Swiss,
        planned_rounds=st.integers(1, 3),
        groups=among([1, 1, 2, 3]),
        advance=among([1, 2, 2]),
        fill=among(["snake", "snake", "lot", "tiers"]),
        carry=st.booleans(),
        **_shared,
    ),
    st.builds(
        RoundRobin,
        groups=among([1, 2, 2, 3, 4]),
        advance=among([1, 2, 2, 3]),
        fill=among(["snake", "lot", "tiers"]),
        carry=st.booleans(),
        leavers=among(["count", "annul"]),
        **_shared,
    ),
    st.builds(
        Knockout,
        third_place=st.booleans(),
        best_of=among([1, 1, 3]),
        best_of_from=among([None, 2, 4]),
        stop_after=among([None, None, 1, 2]),
        pairing=among(["tree", "tree", "in_order", "redrawn"]),
        crossing=st.booleans(),
        unit_rounds=among([0, 1, 2]),
        play_out=among([None, None, 4, 8, 16]),
        **_shared,
    ),
)
chains = st.lists(any_stage, min_size=1, max_size=4) | st.builds(
    lambda shape, pairs: list(shape.stages(pairs)), among(list(MORE_SHAPES.values())), st.integers(4, 12)
)
# A game, and the pairs in a team.
SIDES = [
    *(("tractor", size) for size in (0, 0, 0, 2, 3)),
    ("cardpoints", 0),
    ("duplicate", 2),
    ("gongzhu-pairs", 0),
    ("gongzhu-pairs", 2),
    ("baifen-fixed-partners", 0),
]


def workable(chain, field, game):
    """With whatever the builder would not let be stored put right."""
    chain = list(chain)
    while trouble := next((each for each in troubles(chain, field, game) if each.fatal), None):
        stage = chain[trouble.stage]
        mended = replace(stage, stop_after=1) if trouble.setting == "stop_after" else stage.without(trouble.setting)
        assert mended != stage
        chain[trouble.stage] = mended
    return tuple(chain)


def exactly(number):
    return Fraction(str(number))


def meetings(now, played):
    """For each two competitors, the matches between them, each with the side that the first of them sat on."""
    found = {}
    for scored in played.tables.values():
        sides = tuple(map(now.competitor_of, scored.sides))
        found.setdefault(tuple(sorted(sides)), []).append((scored.outcome, "ns" if sides[0] < sides[1] else "ew"))
    return found


def heaviest_defeat(now, stage, index):
    """At one table, in a stage's round with that index."""
    if now.game.name == "tractor":
        return 13
    outcomes = (scored.outcome for played in stage.rounds[: index + 1] for scored in played.tables.values())
    return 1 + max((abs(outcome.difference) for outcome in outcomes if outcome), default=0)


def with_margin(stage, points, margin):
    cap = stage.level_cap or abs(margin)
    return exactly(points) + exactly(stage.level_points) * max(-cap, min(margin, cap))


def on_own_steps(now, stage):
    return stage.level_points_on == "steps" and now.game.name == "tractor"


def own_steps(tables, lost):
    """The steps of the first side of those tables. A loser has no more than the winner."""
    played = [(outcome.figures, INDEX[side]) for outcome, side in tables if outcome.figures]
    ours = sum(figures[side] for figures, side in played)
    theirs = sum(figures[1 - side] for figures, side in played)
    return min(ours, theirs) if lost else ours


def for_staying_away(now, stage, heaviest):
    """Points and difference. The difference is None where it goes by the forfeit's own setting."""
    pairs = len(now.event.teams[0].pairs) if now.event.teams else 1
    margin = pairs if now.event.teams and stage.team_score == "tables" else pairs * heaviest
    if on_own_steps(now, stage):
        margin = 0
    fair = stage.absence == "heaviest_defeat"
    points = min(0, with_margin(stage, stage.match_points[2], -margin)) if fair else 0
    return points if stage.absent_points is None else exactly(stage.absent_points), -pairs * heaviest if fair else None


def earned(now, stage, tables, heaviest):
    """Points and difference of the first side of those tables."""
    win, draw, loss = stage.match_points
    if not all(outcome for outcome, _ in tables):
        return 0, 0
    fair = stage.absence == "heaviest_defeat"
    wins = [0 if outcome.winner is None else 1 if outcome.winner == side else -1 for outcome, side in tables]
    forfeited = heaviest if fair else stage.forfeit_diff
    margins = (forfeited if outcome.forfeit else abs(outcome.difference) for outcome, _ in tables)
    lead = sum(won * margin for won, margin in zip(wins, margins, strict=True))
    enough = any if fair and now.game.duplicate else all
    if enough(outcome.forfeit in (side, "both") for outcome, side in tables):
        points, difference = for_staying_away(now, stage, heaviest)
        return points, difference or lead
    if enough(outcome.forfeit not in (None, side) for outcome, side in tables):
        came = win if stage.forfeit_points is None else stage.forfeit_points
        return exactly(came), len(tables) * stage.forfeit_diff if fair else lead
    ahead = sum(wins) if now.event.teams and stage.team_score == "tables" else lead
    counted = own_steps(tables, ahead < 0) if on_own_steps(now, stage) else ahead
    return with_margin(stage, win if ahead > 0 else loss if ahead < 0 else draw, counted), lead


def bye_points(stage):
    return exactly(
        next(each for each in (stage.bye_points, stage.forfeit_points, *stage.match_points) if each is not None)
    )


def totals(now, index):
    """Competitor -> points and difference in a stage; None where this second working does not reach."""
    stage = now.stages[index]
    settings, sums = stage.settings, {}
    if settings.DECISIVE or stage.ranking.annulled:
        return None
    if index and settings.carry:
        before = now.stages[index - 1]
        if not (before.finished and before.rounds) or (sums := totals(now, index - 1)) is None:
            return None
        for group in before.groups if isinstance(before.settings, RoundRobin) else ():
            for number in group:
                fewer = before.settings.cycles * (max(map(len, before.groups)) - len(group))
                sums[number] = sums[number][0] + fewer * bye_points(before.settings), sums[number][1]
    for played in stage.rounds:
        heaviest = heaviest_defeat(now, stage, played.index)
        points, difference = for_staying_away(now, settings, heaviest)
        gains = dict.fromkeys(now.field.entrants, (0, 0) if settings.is_league else (points, difference or 0))
        gains |= dict.fromkeys(played.stored.byes, (bye_points(settings) if isinstance(settings, Swiss) else 0, 0))
        for (first, second), tables in meetings(now, played).items():
            gains[first] = earned(now, settings, tables, heaviest)
            gains[second] = earned(now, settings, [(outcome, OTHER[side]) for outcome, side in tables], heaviest)
        for number, (points, lead) in gains.items():
            old = sums.get(number, (0, 0))
            sums[number] = old[0] + points, old[1] + lead
    return sums


class AnyChain(Day):
    @initialize(field=st.integers(2, 13), sides=among(SIDES), chain=chains, head_start=st.lists(picks, max_size=8))
    def begin(self, field, sides, chain, head_start):
        game, size = GAMES[sides[0]], sides[1]
        lineups = (
            Team(n, f"团{n}", tuple(range((n - 1) * size + 1, n * size + 1))) for n in range(1, field + 1) if size
        )
        chain = workable(chain, field, game)
        self.open(replace(event(field * (size or 1)), game=game, stages=chain, teams=tuple(lineups)))
        self.act(rounds.publish_round)
        for shift in head_start:
            self.finish_the_round_and_pair(True, shift)

    def act(self, action, *arguments, allowed=True):
        def previewed(now, *arguments):
            change = action(now, *arguments)
            if change.corrects:
                after = self.desk.preview(change)
                for words in (aftermath(now, after, change).note, *sum(effects(now, after), ())):
                    assert "{" not in render(words, "zh")
            return change

        return super().act(previewed, *arguments, allowed=allowed)

    def competitor(self, pick):
        return one_of(self.now.field.entrants, pick)

    @rule(publish=st.booleans(), shift=picks)
    def finish_the_round_and_pair(self, publish, shift):
        self.finish_the_round(shift)
        self.act(rounds.publish_round if publish else rounds.pair_round, allowed=EITHER)

    @rule(action=among([rounds.take_back_round, rounds.pair_again, rounds.add_round, rounds.drop_round]))
    def change_the_rounds(self, action):
        self.act(action, allowed=EITHER)

    @precondition(lambda self: any(played.tables for played in self.now.published))
    @rule(pick=picks, what=picks)
    def correct_a_table(self, pick, what):
        places = [(played.number, table) for played in self.now.published for table in played.tables]
        at = AtTable(self.now, *one_of(reversed(places), pick))
        choices = [
            lambda _: at.enter_result(self.a_result(at, what)),
            lambda _: at.enter_result(Result(forfeit=one_of(["ns", "ew", "both"], pick))),
            lambda _: at.clear_result(),
        ]
        self.act(one_of(choices, what))

    @precondition(lambda self: played_by_others(self.now))
    @rule()
    def replay_what_went_astray(self):
        self.act(lambda now: Change(now, with_winners_moved_on(now, replay=True).event, "replayed"))
        assert not played_by_others(self.now)

    @rule(pick=picks, what=picks)
    def come_or_go(self, pick, what):
        now, number = self.now, self.competitor(pick)
        choices = [
            (attendance.withdraw, number, None, now.field),
            (attendance.withdraw, one_of(now.entrants, pick)),
            (attendance.bring_back, number, now.field),
            (attendance.set_absences, number, [now.next_round], now.field),
        ]
        if stage := qualifying.stage_to_leave(now, number):
            choices += [
                (qualifying.leave_and_be_replaced, stage, number),
                (qualifying.leave_with_walkover, stage, number),
            ]
        if stage := qualifying.stage_left_early(now, number):
            choices += [(qualifying.leave_early, stage, number, "annul")]
        self.act(*one_of(choices, what))

    @precondition(lambda self: len(self.now.field.entrants) < 14)
    @rule(pick=picks)
    def come_late(self, pick):
        size = self.now.event.teams and len(self.now.event.teams[0].pairs)
        for _ in range(size or 1):
            self.act(entrants.add_pair, "", [f"迟{len(self.now.entrants)}", "到"], "")
        if size:
            self.act(teams.set_team, None, f"迟到{len(self.now.entrants)}", list(self.now.entrants)[-size:])
        if ways := late.ways_for_latecomer(self.now, max(self.now.field.entrants)):
            self.act(lambda _: one_of(ways, pick).change)

    @precondition(lambda self: self.now.rounds)
    @rule(pick=picks, move=among(["swap", "swap", "seat_together", "give_bye", "take_out", "move"]), a=picks, b=picks)
    def seat_by_hand(self, pick, move, a, b):
        played = self.now.rounds[-1] if pick % 3 else one_of(self.now.rounds, pick)

        def moved(now):
            seats = PairSeats(now, played.number)
            getattr(seats, move)(
                self.competitor(a), *([] if move in ("give_bye", "take_out") else [self.competitor(b)])
            )
            return seats.change()

        self.act(moved, allowed=EITHER)

    @precondition(lambda self: self.now.rounds and self.now.event.teams)
    @rule(pick=picks)
    def change_a_teams_order(self, pick):
        played, (a, b, *_) = self.now.rounds[-1], one_of(self.now.event.teams, pick).pairs
        if self.act(teams.change_order, played.number, a, b, allowed=EITHER):
            now = self.now.rounds[-1].table_of
            assert (now[a], now[b]) == (played.table_of[b], played.table_of[a])

    @rule(rest=st.lists(any_stage, max_size=2))
    def change_what_has_not_begun(self, rest):
        begun = [stage.settings for stage in self.now.stages if stage.rounds]
        if wanted := workable([stage.bare for stage in begun] + rest, len(self.now.field.entrants), self.now.game):
            same = wanted[: len(begun)] == tuple(stage.bare for stage in begun)
            if self.act(stages.change_stages, wanted, allowed=same or EITHER):
                assert tuple(stage.bare for stage in self.now.event.stages) == wanted

    @precondition(lambda self: stale_draws(self.now))
    @rule(pick=picks)
    def mend_a_draw(self, pick):
        stale = stale_draws(self.now)[0]
        self.act(lambda now: one_of(ways_out(now, stale), pick).change)
        assert stale.stage not in [each.stage for each in stale_draws(self.now)]

    @rule()
    def print_on_the_way(self):
        self.print_everything()

    @invariant()
    def nobody_sits_twice_and_teams_sit_whole(self):
        now = self.now
        for played in now.rounds:
            pairs = [pair for match in played.stored.matches for pair in match.entrants]
            met = [number for both in meetings(now, played) for number in both]
            assert len({*met, *played.stored.byes}) == len(met) + len(played.stored.byes)
            assert sorted(pairs) == sorted(pair for number in met for pair in now.field.entrants_of(number))

    @invariant()
    def nobody_meets_another_group(self):
        for stage in self.now.stages:
            for played in stage.rounds if stage.grouped else ():
                assert all(stage.group_of[a] == stage.group_of[b] for a, b in meetings(self.now, played))

    @invariant()
    def points_are_by_the_book(self):
        for stage, shown in zip(self.now.stages, event_summary(self.now, "en")["stages"], strict=True):
            if stage.rounds and (sums := totals(self.now, stage.index)) is not None:
                for row in shown["standings"]:
                    points, lead = sums.get(row["number"], (0, 0))
                    assert exactly(row["points"]) == points
                    # Where scores can be negative, staying away costs more than any loss.
                    old_rule = any(each.absence == "forfeit_diff" for each in self.now.event.stages)
                    assert row["level_diff"] == lead or (self.now.measures.below_zero and old_rule)
                for upper, lower in combinations(shown["standings"], 2):
                    if upper.get("group") == lower.get("group") and upper["points"] != lower["points"]:
                        assert (upper["points"] > lower["points"]) and upper["rank"] < lower["rank"]

    def play_to_the_end(self):
        super().play_to_the_end()
        self.points_are_by_the_book()


def test_any_chain():
    run(AnyChain, usual_days=25)
