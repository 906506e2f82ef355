"""The referee's actions in any order, with undo, redo, reopening and the JSON round trip.

Each step works out whether its action must be accepted, and checks what it did.
"""

from itertools import combinations

from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
)
from msgspec.structs import replace

from referee_app.desk.change import Change
from referee_app.desk.files.opening import read_event
from referee_app.desk.files.restoring import restore
from referee_app.desk.people import entrants, substitutes
from referee_app.desk.preparing import details
from referee_app.desk.running import attendance, lots, qualifying, rounds, stages
from referee_app.desk.running.bracket import played_by_others, with_winners_moved_on
from referee_app.desk.running.pair_seats import PairSeats
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.summary import event_summary
from referee_app.event.outcome import open_tie
from referee_app.formats.known import SHAPES
from referee_app.games.results import Result
from referee_app.games.tractor.entries import Void
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import PRESETS, Rules
from referee_app.play.entrants import Entrant
from referee_app.storage.backups import backups_of
from tests.desk import by_the_book as book
from tests.desk.day import EITHER, Day, one_of, picks, run
from tests.games.tractor.test_sheet import entries
from tests.invented import event

levels = st.sampled_from(book.LEVELS)
OF_A_NOTICE = Rules(nobody_declares="deal_passes", warnings_to_lose=1)
any_entry = entries | st.just(Void(True, undeclared=True))


def seated(played):
    return [*played.byes, *(pair for match in played.matches for pair in (match.pair("ns"), match.pair("ew")))]


def match_of(played, number):
    return next((match for match in played.matches if number in (match.pair("ns"), match.pair("ew"))), None)


def place_of(played, number):
    match = match_of(played, number)
    return (match.table, match.pair("ns") == number) if match else number in played.byes


def unplayed(played):
    """EITHER if it holds only forfeits, which publishing may have entered itself."""
    if any(match.entries or (match.result and match.result.finals) for match in played.matches):
        return False
    return EITHER if any(match.started for match in played.matches) else True


def tiebreaks_of(row):
    return row["head_to_head"], row["levels_gained"]


class AnyDay(Day):
    @initialize(
        pairs=st.integers(2, 9),
        name=st.sampled_from(["swiss", *SHAPES]),
        best_of=st.sampled_from([1, 3]),
        head_start=st.lists(picks, max_size=5),
    )
    def begin(self, pairs, name, best_of, head_start):
        given = {"planned_rounds": 2, "best_of": best_of}
        chain = (
            replace(stage, **{key: value for key, value in given.items() if hasattr(stage, key)})
            for stage in SHAPES[name].stages(pairs)
        )
        self.open(replace(event(pairs), stages=tuple(chain)))
        self.restores = 0
        self.act(rounds.publish_round)
        # Chance alone seldom gets as far as a final.
        for shift in head_start:
            self.finish_the_round_and_pair(True, shift)

    def keeping_seats(self, action, *arguments, allowed=True):
        def seats():
            # Later in a knock-out, and in a best of three, who sits follows from the results.
            return [
                (played.table_of, played.stored.byes)
                for played in self.now.published
                if self.now.stage_of(played).system() != "knockout" or played.index == 0
            ]

        before = seats()
        accepted = self.act(action, *arguments, allowed=allowed)
        assert seats() == before
        return accepted

    def present(self):
        """Who can play in the next round."""
        pairs, coming = self.now.event.entrants, len(self.published) + 1
        come = {number for played in self.published for number in seated(played)}
        checking = any(pair.checked_in for pair in pairs)
        return {
            pair.number
            for pair in pairs
            if coming not in pair.absent
            and coming < (pair.withdrawn_from or coming + 1)
            and (pair.checked_in or pair.number in come or not checking)
        } - book.expelled(self.published)

    def missing(self):
        return [
            (played.number, match.table)
            for played in self.now.published
            for match in played.stored.matches
            if book.result(self.now.game.rules, match, self.now.stage_of(played).system()) is None
        ]

    def can_pair(self):
        if self.missing() or self.now.over or open_tie(self.now):
            return False
        stage = self.now.stage_to_pair
        if stage.settings.system() == "swiss":
            return len(self.present()) > 1
        field = stage.previous.members if stage.previous else self.present()
        return True if stage.rounds or len(field & self.present()) > 1 else EITHER

    @rule(unit=st.sampled_from(["", "单位1"]), many=st.booleans())
    def enter_pairs(self, unit, many):
        before = len(self.now.entrants)
        if many:
            pairs = [Entrant(1, "甲", unit=unit), Entrant(1, "乙")]
            self.keeping_seats(entrants.import_pairs, pairs, {"单位2": "单位1"})
            assert all(pair.unit != "单位2" for pair in self.now.event.entrants)
        else:
            self.keeping_seats(entrants.add_pair, "", ["丙", "丁"], unit)
        added = [(pair.name, pair.unit) for pair in self.now.event.entrants[before:]]
        assert added == ([("甲", unit), ("乙", "")] if many else [("丙 / 丁", unit)])

    @precondition(lambda self: self.now.entrants)
    @rule(pick=picks)
    def remove_a_pair(self, pick):
        number = one_of(self.now.entrants, pick)
        free = not any(number in seated(played) for played in self.published)
        self.keeping_seats(entrants.remove_pair, number, allowed=free)
        assert (number not in self.now.entrants) == free

    @precondition(lambda self: self.now.entrants)
    @rule(pick=picks, what=picks, n=st.integers(1, 5))
    def change_a_pair(self, pick, what, n):
        pair = one_of(self.now.event.entrants, pick)
        table_is_free = all(other is pair or other.fixed_table != n for other in self.now.event.entrants)
        # A lot that another pair holds is had only in exchange for one's own.
        lot_can_be_had = pair.lot is not None or all(other.lot != n for other in self.now.event.entrants)
        # The action, its arguments, whether it is allowed, and what the pair has afterwards.
        choices = [
            (entrants.edit_pair, ["改名", ["戊", "己"], "单位0"], True, {"name": "改名", "names": ("戊", "己")}),
            (entrants.set_fixed_table, [n], table_is_free, {"fixed_table": n}),
            (attendance.set_absences, [[n]], True, {"absent": (n,)}),
            (attendance.withdraw, [], True, {"withdrawn_from": len(self.published) + 1}),
            (attendance.bring_back, [], True, {"withdrawn_from": None}),
            (attendance.check_in, [n > 1], True, {"checked_in": n > 1}),
            (lots.set_lot, [n], lot_can_be_had and not self.published, {"lot": n}),
        ]
        if pair.players:
            in_order = all(made.round <= n for made in pair.substitutions)
            name = f"替补{len(pair.substitutions)}"
            choices.append((substitutes.substitute, [0, name, n], in_order, {"names": (name, pair.names[1])}))
        action, arguments, allowed, effect = one_of(choices, what)
        if self.keeping_seats(action, pair.number, *arguments, allowed=allowed):
            assert {name: getattr(self.now.entrant(pair.number), name) for name in effect} == effect
        if action is attendance.bring_back:
            assert pair.number not in book.expelled(self.published)

    @rule(check_in=st.booleans())
    def change_all_pairs(self, check_in):
        if check_in:
            self.keeping_seats(attendance.check_in_all, True)
            assert all(pair.checked_in for pair in self.now.event.entrants)
        elif self.act(lots.clear_lots, allowed=not self.published):
            assert not any(pair.lot for pair in self.now.event.entrants)

    @rule(publish=st.booleans())
    def pair(self, publish):
        before, draft, present = self.published, self.now.draft, self.present()
        allowed = bool(draft.tables) if publish and draft else self.can_pair()
        if self.act(rounds.publish_round if publish else rounds.pair_round, allowed=allowed):
            assert self.published[: len(before)] == before
            assert (len(self.now.rounds), len(self.published)) == (len(before) + 1, len(before) + publish)
            new = self.now.rounds[-1]
            if publish and draft:
                assert new.table_of == draft.table_of
            elif self.now.stage_of(new).system() == "swiss":
                assert (set(seated(new.stored)), len(new.stored.byes)) == (present, len(present) % 2)

    @rule(again=st.booleans())
    def take_back(self, again):
        before = [played.stored for played in self.now.rounds]
        allowed = unplayed(before[-1]) if before else False
        if again and allowed and not (self.now.draft and self.can_pair()):
            allowed = EITHER
        if self.act(rounds.pair_again if again else rounds.take_back_round, allowed=allowed):
            assert (self.published, self.now.draft is not None) == (before[:-1], again)

    @rule(more=st.booleans())
    def add_or_drop_a_round(self, more):
        stage = self.now.stages[self.now.stage_index]
        # Its `length` is less than this once it is cut short, with fewer than two left to play.
        planned = stage.full_length
        allowed = stage.settings.system() == "swiss" and (more or planned > 1)
        if allowed and not more and len(stage.rounds) == planned:
            allowed = unplayed(stage.rounds[-1].stored)
        if self.act(rounds.add_round if more else rounds.drop_round, allowed=allowed):
            assert self.now.event.stages[stage.index].planned_rounds == planned + (1 if more else -1)

    @rule(publish=st.booleans(), shift=picks)
    def finish_the_round_and_pair(self, publish, shift):
        # One at a time: in a knock-out, a result can seat or unseat a later match.
        while missing := self.missing():
            number, table = missing[0]
            result = Result((book.LEVELS[(table + shift) % 5 + 1], "2")[:: -1 if shift >> table % 7 & 1 else 1])
            self.act(lambda now, at=(number, table), result=result: AtTable(now, *at).enter_result(result))
            assert self.now.match(number, table).match.result == result
        while tie := open_tie(self.now):
            self.act(qualifying.decide_tie, tie.stage, tie.pairs[::-1], "by lot")
            assert open_tie(self.now) != tie
        self.pair(publish)

    @precondition(lambda self: self.now.rounds and len(self.now.entrants) > 1)
    @rule(
        pick=picks,
        move=st.sampled_from(["swap", "seat_together", "seat_late", "give_bye", "take_out", "move"]),
        a=picks,
        b=picks,
    )
    def seat_by_hand(self, pick, move, a, b):
        played = one_of(reversed(self.now.rounds), pick)
        old, a = played.stored, one_of(self.now.entrants, a)
        b = one_of((number for number in self.now.entrants if number != a), b)
        named = [a, b] if move in ("swap", "seat_together", "move") else [a]
        begun = any(match.started for match in old.matches if {match.pair("ns"), match.pair("ew")} & set(named))
        if move == "move":
            allowed = match_of(old, a) is not None
        elif self.now.stage_of(played).system() == "swiss" or (
            move == "swap" and played.index == 0 and played is self.now.rounds[-1]
        ):
            allowed = (move != "swap" and EITHER) if begun else True
        else:
            allowed = EITHER

        def moved(now):
            seats = PairSeats(now, played.number)
            getattr(seats, move)(*named)
            return seats.change()

        if self.act(moved, allowed=allowed):
            new = self.now.round(played.number).stored
            assert {
                "swap": (place_of(new, a), place_of(new, b)) == (place_of(old, b), place_of(old, a)),
                "seat_together": match_of(new, a) is match_of(new, b) is not None,
                "seat_late": a in seated(new),
                "give_bye": a in new.byes,
                "take_out": a not in seated(new),
                "move": (match := match_of(new, a)) and match.table == b,
            }[move]

    def a_table(self, pick):
        places = ((played.number, table) for played in self.now.published for table in played.tables)
        return AtTable(self.now, *one_of(places, pick))

    def at_table(self, at, action, allowed=True, **effect):
        """`effect` is what the match has afterwards."""
        # A knock-out's match that is left blank may go, or get other pairs.
        stays = replace(at.match, **effect).started or not at.scored.decisive
        if self.keeping_seats(lambda _: action(), allowed=allowed) and stays:
            match = self.now.match(at.round, at.table).match
            assert match == replace(match, entrants=at.match.entrants, **effect)

    @precondition(lambda self: any(played.matches for played in self.published))
    @rule(pick=picks, more=st.lists(any_entry, min_size=1, max_size=4))
    def enter_deals(self, pick, more):
        for entry in more:
            at = self.a_table(pick)
            counts = book.play(self.now.game.rules, at.match).counts(entry)
            self.at_table(
                at,
                lambda at=at, entry=entry: at.add_entry(entry, first_dealer="S"),
                counts,
                entries=(*at.match.entries, entry),
            )

    @precondition(lambda self: any(played.matches for played in self.published))
    @rule(pick=picks, what=picks, entry=entries, ns=levels, ew=levels, index=picks)
    def score(self, pick, what, entry, ns, ew, index):
        at, absent = self.a_table(pick), one_of(["ns", "ew", "both"], index)
        deals = at.match.entries
        may_draw = self.now.game.rules.equal_levels == "draw" and not at.scored.decisive and ns != "A+"
        choices = [
            (
                lambda: at.enter_result(at.read_result((ns, ew))),
                ns != ew or may_draw,
                {"result": Result((ns, ew))},
            ),
            (lambda: at.enter_result(Result(forfeit=absent)), True, {"result": Result(forfeit=absent)}),
            (at.clear_result, True, {"result": None}),
            (at.close, bool(deals), {"closed": True}),
            (at.reopen, True, {"closed": False}),
        ]
        if deals:
            index %= len(deals)
            earlier, later = deals[:index], deals[index + 1 :]
            removed = {"entries": (*earlier, *later), "closed": at.match.closed and len(deals) > 1}
            choices += [
                (lambda: at.add_entry(entry, index), True, {"entries": (*earlier, entry, *deals[index:])}),
                (lambda: at.replace_entry(index, entry), True, {"entries": (*earlier, entry, *later)}),
                (lambda: at.remove_entry(index), True, removed),
            ]
        action, allowed, effect = one_of(choices, what)
        self.at_table(at, action, allowed, **effect)

    @precondition(lambda self: any(played.matches for played in self.published))
    @rule(pick=picks)
    def reverse_a_winner(self, pick):
        at = self.a_table(pick)
        result = Result(("2", "9") if at.scored.outcome and at.scored.outcome.winner == "ns" else ("9", "2"))
        if at.round < len(self.published):
            assert at.enter_result(result).corrects
        self.at_table(at, lambda: at.enter_result(result), result=result)

    @rule(rules=st.sampled_from([*PRESETS.values(), OF_A_NOTICE]), holder=st.booleans(), apart=st.integers(0, 3))
    def change_the_rules(self, rules, holder, apart):
        rules = replace(rules, equal_levels="holder" if holder else "draw")
        self.keeping_seats(
            details.change_game, Tractor(rules), dict.fromkeys(details.undecided(self.now, Tractor(rules)), "ew")
        )
        assert self.now.game.rules == rules
        if self.now.event.stages[0].system() == "swiss":
            self.keeping_seats(lambda now: stages.change_stage(now, 0, unit_rounds=apart))
            assert self.now.event.stages[0].unit_rounds == apart

    def qualifiers(self):
        staying = (pair.number for pair in self.now.event.entrants if pair.withdrawn_from is None)
        return [number for number in staying if qualifying.stage_to_leave(self.now, number)]

    @precondition(qualifiers)
    @rule(pick=picks, leave=st.sampled_from([qualifying.leave_and_be_replaced, qualifying.leave_with_walkover]))
    def a_qualifier_leaves(self, pick, leave):
        number = one_of(self.qualifiers(), pick)
        stage, walkover = qualifying.stage_to_leave(self.now, number), leave is qualifying.leave_with_walkover
        old = match_of(stage.rounds[0].stored, number) if stage.rounds else None
        self.act(leave, stage, number)
        assert self.now.entrant(number).withdrawn_from == stage.first_round
        assert (number in self.now.stages[stage.index].members) == walkover
        if walkover and old:
            side = "ns" if old.pair("ns") == number else "ew"
            both = old.result and old.result.forfeit != side
            assert self.now.match(stage.first_round, old.table).match.result.forfeit == ("both" if both else side)

    @rule(name=st.sampled_from(list(SHAPES)))
    def change_the_format(self, name):
        wanted = stages.shaped(self.now, SHAPES[name])
        begun = [stage.settings.system() for stage in self.now.stages if stage.rounds]
        systems = name.replace("groups", "round_robin").split("+")
        if self.keeping_seats(stages.change_stages, wanted, allowed=systems[: len(begun)] == begun and EITHER):
            assert [stage.system() for stage in self.now.event.stages] == systems

    @precondition(lambda self: played_by_others(self.now))
    @rule()
    def replay_what_went_astray(self):
        self.act(lambda now: Change(now, with_winners_moved_on(now, replay=True).event, "replayed"))
        assert not played_by_others(self.now)

    # Unchecked, this would fill whole days, as it is slow and can always be done.
    @precondition(lambda self: self.restores < 2 and backups_of(self.path))
    @rule()
    def go_back_to_a_backup(self):
        self.restores += 1
        earlier, backup = list(self.ever), backups_of(self.path)[0]
        self.act(restore, backup)
        assert self.now.event == read_event(backup.path)
        assert self.now.event in earlier

    @invariant()
    def nobody_sits_twice(self):
        for numbers in (seated(played.stored) for played in self.now.rounds):
            assert len(numbers) == len(set(numbers) & set(self.now.entrants))

    @invariant()
    def results_and_ranks_are_by_the_book(self):
        gone = book.expelled(self.published)
        for stage, shown in zip(self.now.stages, event_summary(self.now, "en")["stages"], strict=True):
            for played, listed in zip(stage.rounds, shown["rounds"], strict=True):
                for match, row in zip(played.stored.matches, listed["matches"], strict=True):
                    assert row["result"] == book.result(self.now.game.rules, match, stage.settings.system())
                    if match.entries:
                        state = book.play(self.now.game.rules, match)
                        assert row["sheet"][-1]["levels"] == [book.LEVELS[step] for step in state.steps.values()]
                        assert row["sheet"][-1]["next_dealer"] == state.dealer
            merits = {row["number"]: book.merit(shown, row["number"]) for row in shown["standings"]}
            assert all((row["points"], row["level_diff"]) == merits[row["number"]][:2] for row in shown["standings"])
            # Neither a knock-out nor a disqualified pair ranks by merit.
            ranked = [
                row for row in shown["standings"] if row["number"] not in gone and stage.settings.system() != "knockout"
            ]
            for upper, lower in combinations(ranked, 2):
                if upper.get("group") == lower.get("group"):
                    first, second = merits[upper["number"]], merits[lower["number"]]
                    if stage.settings.system() == "round_robin":
                        first, second = ((*merits[row["number"]][:2], *tiebreaks_of(row)) for row in (upper, lower))
                    assert first >= second
                    if first > second or not stage.settings.decisions:
                        assert (upper["rank"] < lower["rank"]) == (first > second)


def test_any_day():
    run(AnyDay, usual_days=30)
