"""A club night on which people come and go, and the referee seats, scores and corrects in any order."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from referee_app.desk.people import comings_and_goings as door
from referee_app.desk.people import entrants
from referee_app.desk.running import attendance, rounds, stages
from referee_app.desk.running.drafting import is_by_hand
from referee_app.desk.running.seating import seats_in
from referee_app.desk.scoring.scores import AtTable
from referee_app.formats.known import CLUB_NIGHT_SHAPES
from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.known import GAMES
from referee_app.language.refusal import Refusal
from tests.club_nights import night, some_result
from tests.desk.day import EITHER, Day, one_of, picks, run


class AnyClubNight(Day):
    @initialize(
        players=st.integers(5, 17),
        shape=st.sampled_from(list(CLUB_NIGHT_SHAPES)),
        game=st.sampled_from(["tractor", "friends", "cardpoints", "shangyou"]),
        head_start=st.integers(0, 2),
    )
    def begin(self, players, shape, game, head_start):
        self.open(night(players, *CLUB_NIGHT_SHAPES[shape].stages(players), game=GAMES[game]).event)
        self.newcomers = 0
        self.act(rounds.publish_round)
        for shift in range(head_start):
            self.finish_the_round_and_pair(True, shift)

    def a_result(self, at, pick):
        return some_result(at.scored.game, pick)

    def a_new_name(self):
        self.newcomers += 1
        return f"新人{self.newcomers}"

    def take(self, ways, pick):
        """Take one of the ways, which never touches a table with entries or an earlier round."""

        def settled():
            started = [match for played in self.published for match in played.matches if match.started]
            return started, self.published[:-1]

        before = settled()
        self.act(lambda _: one_of(ways, pick).change)
        assert settled() == before

    @rule(pick=picks, way=picks, new=st.booleans())
    def somebody_arrives(self, pick, way, new):
        listed = door.who_may_arrive(self.now)
        try:
            if new or not listed:
                number = max(self.now.entrants) + 1
                ways = door.ways_for_newcomer(self.now, self.a_new_name())
            else:
                number = one_of(listed, pick)
                ways = door.ways_to_arrive(self.now, number)
        except Refusal:
            assert self.now.next_round > self.now.stages[0].length
            return
        self.take(ways, way)
        assert self.now.attendance(self.now.entrant(number), self.now.next_round) == "present"

    @precondition(lambda self: door.who_may_leave(self.now))
    @rule(pick=picks, way=picks)
    def somebody_leaves(self, pick, way):
        number = one_of(door.who_may_leave(self.now), pick)
        before = self.now.current.seated if self.now.current else set()
        self.take(door.ways_to_leave(self.now, number), way)
        if self.now.current:
            assert self.now.current.seated | {number} == before | {number}

    @rule(pick=picks, what=picks, n=st.integers(1, 5))
    def change_a_player(self, pick, what, n):
        choices = [
            (entrants.set_fixed_table, n),
            (entrants.remove_pair,),
            (attendance.set_absences, [n]),
            (attendance.withdraw,),
            (attendance.bring_back,),
            (attendance.check_in, n > 1),
        ]
        action, *arguments = one_of(choices, what)
        before = self.published
        self.act(action, one_of(self.now.entrants, pick), *arguments, allowed=EITHER)
        assert self.published == before

    @rule(action=st.sampled_from([rounds.take_back_round, rounds.pair_again, rounds.add_round, rounds.drop_round]))
    def change_the_rounds(self, action):
        self.act(action, allowed=EITHER)

    @rule(seating=st.sampled_from(["rotation", "standing"]))
    def change_the_seating(self, seating):
        self.act(lambda now: stages.change_stage(now, now.stage_index, seating=seating))

    @rule(publish=st.booleans(), shift=picks)
    def finish_the_round_and_pair(self, publish, shift):
        self.finish_the_round(shift)
        self.act(rounds.publish_round if publish else rounds.pair_round, allowed=EITHER)

    @precondition(lambda self: self.now.rounds)
    @rule(move=st.sampled_from(["swap", "join", "move", "seat_late", "give_bye", "take_out"]), a=picks, b=picks)
    def seat_by_hand(self, move, a, b):
        played = self.now.rounds[-1]
        named = [one_of(self.now.entrants, a)]
        if move == "swap":
            named.append(one_of(self.now.entrants, b))
        elif move in ("join", "move"):
            named.append(b % 4 + 1)

        def moved(now):
            seats = seats_in(now, played.number)
            getattr(seats, move)(*named)
            return seats.change()

        if self.act(moved, allowed=EITHER) and move != "swap":
            assert self.now.round(played.number).seated | {named[0]} == played.seated | {named[0]}

    @precondition(lambda self: any(played.matches for played in self.published))
    @rule(pick=picks, shift=picks, clear=st.booleans())
    def enter_or_correct_a_result(self, pick, shift, clear):
        places = ((played.number, table) for played in reversed(self.now.published) for table in played.tables)
        at = AtTable(self.now, *one_of(places, pick))
        before = [played.table_of for played in self.now.published]
        self.act(lambda _: at.clear_result() if clear else at.enter_result(self.a_result(at, shift)))
        assert [played.table_of for played in self.now.published] == before

    @precondition(lambda self: self.now.game.name == "friends" and self.now.current and self.now.current.tables)
    @rule(
        pick=picks,
        index=picks,
        way=st.sampled_from(["add", "mend", "remove"]),
        friends=st.lists(st.integers(1, 7), max_size=3),
        fives=st.integers(0, 40),
    )
    def keep_a_sheet_of_finding_friends(self, pick, index, way, friends, fives):
        at = AtTable(self.now, self.now.current.number, one_of(self.now.current.tables, pick))
        recorded = len(at.match.entries)
        deal = FriendsDeal(5 * fives, friends=tuple(friends), dealer=None if recorded else 1)
        if way == "add" or not recorded:
            others = set(range(1, at.game.seats + 1)) - {at.scored.sheet.position.dealer or 1}
            possible = len(others & set(friends)) == len(friends) < at.game.seats // 2
            self.act(lambda _: at.add_entry(deal), allowed=possible and not at.scored.sheet.ended)
        elif way == "mend":
            self.act(lambda _: at.replace_entry(index % recorded, deal), allowed=EITHER)
        else:
            self.act(lambda _: at.remove_entry(index % recorded), allowed=EITHER)
        for row in self.now.match(at.round, at.table).sheet.rows:
            assert not row.counts or row.before.dealer not in row.entry.friends

    @invariant()
    def a_draft_of_the_apps_own_seats_nobody_who_is_away(self):
        draft = self.now.draft
        if draft and draft.stage == 0 and not is_by_hand(draft.stored):
            assert draft.seated <= {player.number for player in self.now.present(draft.number)}

    def fetch_who_is_missing(self, why):
        assert "A table needs" in why
        for number in list(self.now.entrants):
            self.act(attendance.bring_back, number)
            self.act(attendance.set_absences, number, set(self.now.entrant(number).absent) - {self.now.next_round})
        while len(self.now.entrants) < self.now.game.seats:
            self.act(entrants.add_pair, self.a_new_name())
        self.act(attendance.check_in_all, True)


def test_any_club_night():
    run(AnyClubNight, usual_days=15)
