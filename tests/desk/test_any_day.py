"""Every action in any order, with undo, redo, reopening and the JSON round trip."""

import json
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from referee_app.desk import attendance, entrants, lots, qualifying, rounds, setup
from referee_app.desk.bracket import with_winners_moved_on
from referee_app.desk.change import Change
from referee_app.desk.desk import Desk
from referee_app.desk.opening import create_event
from referee_app.desk.restoring import restore
from referee_app.desk.scores import AtTable, levels_result
from referee_app.desk.seating import Seats
from referee_app.event.formats import FORMAT_NAMES, stages_of
from referee_app.event.json_form import from_document, to_document
from referee_app.event.model import Entrant
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.event.summary import event_summary
from referee_app.refusal import Refusal
from referee_app.reports.selection import workbook_reports
from referee_app.scoring.entries import Result
from referee_app.scoring.levels import FULL_LADDER
from referee_app.scoring.rules import PRESETS
from referee_app.storage.backups import backups_of
from tests.invented import event
from tests.scoring.test_sheet import entries

picks = st.integers(0, 99)
levels = st.sampled_from([*FULL_LADDER, "A+"])
STEPS = {level: step for step, level in enumerate([*FULL_LADDER, "A+"])}


def one_of(options, pick):
    options = list(options)
    return options[pick % len(options)]


class AnyDay(RuleBasedStateMachine):
    @initialize(
        pairs=st.integers(2, 9), name=st.sampled_from(["swiss", *FORMAT_NAMES]), best_of=st.sampled_from([1, 3])
    )
    def begin(self, pairs, name, best_of):
        stages = (replace(stage, planned_rounds=2, best_of=best_of) for stage in stages_of(name, pairs, 50))
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "day.tractor")
        create_event(self.path, replace(event(pairs), stages=tuple(stages)))
        self.desk = Desk(self.path)
        self.done, self.undone = [self.now.event], []
        self.act(rounds.publish_round)

    @property
    def now(self):
        return self.desk.snapshot

    def act(self, action, *arguments):
        with suppress(Refusal):
            change = action(self.now, *arguments)
            if self.desk.do(change, "because" if change.corrects else ""):
                self.done.append(self.now.event)
                self.undone = []

    def keeping_seats(self, action, *arguments):
        def published():
            return [
                (played.table_of, played.stored.byes)
                for played in self.now.published
                if (played.stored.level or 1) == 1
            ]

        before = published()
        self.act(action, *arguments)
        assert published() == before

    @rule(unit=st.sampled_from(["", "单位1"]), many=st.booleans())
    def enter_pairs(self, unit, many):
        if many:
            self.keeping_seats(
                entrants.import_pairs, [Entrant(1, "甲", unit=unit), Entrant(1, "乙")], {"单位2": "单位1"}
            )
        else:
            self.keeping_seats(entrants.add_pair, "", ["丙", "丁"], unit)

    @precondition(lambda self: self.now.entrants)
    @rule(pair=picks, what=picks, number=st.integers(1, 5))
    def change_a_pair(self, pair, what, number):
        action, *arguments = one_of(
            [
                (entrants.remove_pair,),
                (entrants.edit_pair, "改名", ["戊", "己"], "单位0"),
                (entrants.set_fixed_table, number),
                (
                    lambda now, n: (
                        entrants.substitute(now, n, 0, "替补", number)
                        if now.pair(n).players
                        else attendance.withdraw(now, n)
                    ),
                ),
                (attendance.set_absences, [number]),
                (attendance.withdraw,),
                (attendance.bring_back,),
                (attendance.check_in, number > 1),
                (lots.set_lot, number),
            ],
            what,
        )
        self.keeping_seats(action, one_of(self.now.entrants, pair), *arguments)

    @rule(
        action=st.sampled_from(
            [
                rounds.pair_round,
                rounds.publish_round,
                rounds.pair_again,
                rounds.take_back_round,
                rounds.add_round,
                rounds.drop_round,
                lots.clear_lots,
                lambda now: attendance.check_in_all(now, True),
            ]
        )
    )
    def change_the_rounds(self, action):
        self.act(action)

    @rule(publish=st.booleans())
    def finish_the_round_and_pair(self, publish):
        for played in self.now.published:
            for table in played.missing:
                result = Result((FULL_LADDER[table % 5 + 1], "2"))
                self.act(lambda now, at=(played.number, table), result=result: AtTable(now, *at).enter_result(result))
        if tie := open_tie(self.now):
            self.act(qualifying.decide_tie, tie.stage, tie.pairs[::-1], "by lot")
        self.act(rounds.publish_round if publish else rounds.pair_round)

    @precondition(lambda self: self.now.rounds and self.now.entrants)
    @rule(
        played=picks,
        move=st.sampled_from(["swap", "seat_together", "seat_late", "give_bye", "take_out", "move"]),
        a=picks,
        b=picks,
    )
    def seat_by_hand(self, played, move, a, b):
        first, second = one_of(self.now.entrants, a), one_of(self.now.entrants, b)

        def seated(now):
            seats = Seats(now, one_of(reversed(now.rounds), played).number)
            getattr(seats, move)(*([first, second] if move in ("swap", "seat_together", "move") else [first]))
            return seats.change()

        self.act(seated)

    @precondition(lambda self: any(played.tables for played in self.now.published))
    @rule(where=picks, what=picks, entry=entries, ns=levels, ew=levels, index=picks)
    def score(self, where, what, entry, ns, ew, index):
        place = one_of(((played.number, table) for played in self.now.published for table in played.tables), where)
        at = AtTable(self.now, *place)
        actions = [
            lambda: at.add_entry(entry, first_dealer="S"),
            lambda: at.enter_result(levels_result(at.scored, ns, ew)),
            lambda: at.enter_forfeit(one_of(["ns", "ew", "both"], index)),
            at.clear_result,
            at.close,
            at.reopen,
        ]
        if count := len(at.match.deals):
            index %= count
            actions += [
                lambda: at.add_entry(entry, index),
                lambda: at.replace_entry(index, entry),
                lambda: at.remove_entry(index),
            ]
        self.keeping_seats(lambda _: one_of(actions, what)())

    @rule(rules=st.sampled_from(list(PRESETS.values())), holder=st.booleans(), apart=st.integers(0, 3))
    def change_the_rules(self, rules, holder, apart):
        rules = replace(rules, equal_levels="holder" if holder else "draw")
        self.keeping_seats(setup.change_rules, rules, dict.fromkeys(setup.undecided(self.now, rules), "ew"))
        self.keeping_seats(lambda now: setup.change_stage(now, 0, unit_rounds=apart))

    @precondition(lambda self: self.now.entrants)
    @rule(pair=picks, leave=st.sampled_from([qualifying.leave_and_be_replaced, qualifying.leave_with_walkover]))
    def a_qualifier_leaves(self, pair, leave):
        if stage := qualifying.stage_to_leave(self.now, number := one_of(self.now.entrants, pair)):
            self.act(leave, stage, number)

    @rule(name=st.sampled_from(list(FORMAT_NAMES)))
    def change_the_format(self, name):
        self.keeping_seats(setup.change_format, name)

    @rule()
    def replay_what_went_astray(self):
        self.act(lambda now: Change(with_winners_moved_on(now, replay=True).event, "replayed"))

    @precondition(lambda self: backups_of(self.path))
    @rule()
    def go_back_to_a_backup(self):
        self.act(lambda _: restore(backups_of(self.path)[0]))

    @precondition(lambda self: len(self.done) > 1)
    @rule()
    def undo(self):
        self.desk.undo()
        self.undone.append(self.done.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.desk.redo()
        self.done.append(self.undone.pop())

    @rule()
    def reopen(self):
        self.desk.close()
        self.desk = Desk(self.path)
        assert workbook_reports(self.now)

    @invariant()
    def the_event_is_the_last_one_stored_and_survives_json(self):
        again = from_document(json.loads(json.dumps(to_document(self.now.event))))
        assert self.now.event == self.done[-1] == again
        assert event_summary(Snapshot(again), "en") == event_summary(self.now, "en")

    @invariant()
    def nobody_sits_twice(self):
        for played in (scored.stored for scored in self.now.rounds):
            seated = [*played.byes, *(pair for match in played.matches for pair in (match.ns, match.ew))]
            assert len(seated) == len(set(seated) & set(self.now.entrants))

    @invariant()
    def totals_match_the_records(self):
        stage = event_summary(self.now, "en")["stages"][0]
        points, difference = Counter(), Counter()
        for played in stage["rounds"]:
            points.update(played["byes"] * 2 if stage["system"] == "swiss" else [])
            for match in (match for match in played["matches"] if match["result"]):
                winner, reached = match["result"]["winner"], match["result"]["levels"]
                points.update([match[winner]] * 2 if winner else [match["ns"], match["ew"]] if reached else [])
                if reached and winner:
                    lead = max(0, (STEPS[reached[0]] - STEPS[reached[1]]) * (1 if winner == "ns" else -1))
                    difference[match[winner]] += lead
                    difference[match["ew" if winner == "ns" else "ns"]] -= lead
        assert {row["number"]: (row["points"], row["level_diff"]) for row in stage["standings"]} == {
            number: (points[number], difference[number]) for number in self.now.stages[0].members
        }

    def teardown(self):
        if hasattr(self, "desk"):
            while self.desk.peek(undo=True):
                self.desk.undo()
            assert self.now.event == self.done[0]
            self.desk.close()
            self.folder.cleanup()


def test_any_day():
    run_state_machine_as_test(AnyDay, settings=settings(max_examples=30, stateful_step_count=40))
