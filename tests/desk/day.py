"""What the state machines share: a desk on a real file, undo, redo, reopening and the JSON round trip.

Every day is then played to its final places, and every report on offer is made.

For a long run with fresh seeds:

    REFEREE_DAYS=1000 python -m pytest tests/desk/test_any_day.py tests/desk/test_any_chain.py
"""

import json
import os
import tempfile
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.people import entrants
from referee_app.desk.running import attendance, qualifying, rounds
from referee_app.desk.running.drafting import why_not_pair
from referee_app.desk.running.seating import seating_warnings
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.as_json.summary import event_summary
from referee_app.event.outcome import final_places, open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.render.web.page import write_web_page
from referee_app.reports.results.why import why_above
from referee_app.reports.selection import (
    PRINTOUTS,
    Scope,
    printouts_on_offer,
    stages_for,
    web_reports,
    workbook_reports,
)

picks = st.integers(0, 99)
# For an action whose fate simple reasoning cannot tell.
EITHER = None


def one_of(options, pick):
    options = list(options)
    return options[pick % len(options)]


class Day(RuleBasedStateMachine):
    def open(self, event):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "day.tractor")
        create_event(self.path, event)
        self.desk = Desk(self.path)
        self.done, self.undone, self.ever = [self.now.event], [], [self.now.event]
        self.checked = None

    @property
    def now(self):
        return self.desk.snapshot

    @property
    def published(self):
        return [played.stored for played in self.now.published]

    def act(self, action, *arguments, allowed=True):
        """Whether it was accepted. Only the action may refuse: the desk must store any change that one has made."""
        try:
            change = action(self.now, *arguments)
        except Refusal:
            if allowed:
                raise
            return False
        assert allowed is not False
        before = self.now.event
        if self.desk.do(change, "because" if change.corrects else ""):
            assert len(self.now.event.corrections) > len(before.corrections) or not change.corrects
            self.done.append(self.now.event)
            self.ever.append(self.now.event)
            self.undone = []
        return True

    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        for _ in range(steps):
            if len(self.done) > 1:
                self.desk.undo()
                self.undone.append(self.done.pop())
                assert self.now.event == self.done[-1]
            else:
                with pytest.raises(Refusal):
                    self.desk.undo()

    @rule()
    def redo(self):
        if self.undone:
            self.desk.redo()
            self.done.append(self.undone.pop())
        else:
            with pytest.raises(Refusal):
                self.desk.redo()

    @rule()
    def reopen(self):
        self.desk.close()
        self.desk = Desk(self.path)
        assert workbook_reports(self.now)

    @invariant()
    def the_event_is_on_disk_and_survives_json(self):
        assert self.now.event == self.done[-1]
        if self.checked is not self.now:
            again = from_document(json.loads(json.dumps(to_document(self.now.event))))
            assert self.now.event == read_event(self.path) == again
            assert event_summary(Snapshot(again), "en") == event_summary(self.now, "en")
            self.checked = self.now

    def a_result(self, at, pick):
        """Level only where a table may be drawn."""
        game = at.game
        level = pick % 5 == 0 and game.allows_draws and not at.scored.decisive
        figures = (1, 1 if level else 2 + pick % 4)[:: -1 if pick >> at.table % 7 & 1 else 1]
        scale = 1 if game.name == "tractor" else 5
        return Result(tuple(game.finals.final(figure * scale) for figure in figures))

    def finish_the_round(self, shift):
        # One at a time: in a knock-out, a result can seat or unseat a later match.
        while played := self.now.unfinished:
            at = AtTable(self.now, played.number, played.missing[0])
            self.act(lambda _, at=at: at.enter_result(self.a_result(at, shift + at.table)))
        while tie := open_tie(self.now):
            self.act(lambda now, tie=tie: qualifying.decide_tie(now, tie.stage, tie.pairs, "lot", in_round=tie.round))
            assert open_tie(self.now) != tie

    def print_everything(self):
        """Every report that is on offer, and why each competitor stands above the next."""
        now, reports = self.now, []
        for name in printouts_on_offer(now):
            each_stage = (Scope(stage=stage.index) for stage in stages_for(now, name) if len(stage.members) > 1)
            for scope in each_stage if "stage" in PRINTOUTS[name].asks else [Scope(len(now.rounds) or None)]:
                reports += PRINTOUTS[name].make(now, scope)
        everything = [*reports, *web_reports(now), *workbook_reports(now)]
        write_web_page(everything, "zh", target := self.path.with_suffix(".html"))
        page = target.read_text(encoding="utf-8")
        assert now.event.name in page
        assert "00000" not in page.partition("<body")[2]
        for stage in now.stages[: now.stage_index + 1]:
            for a, b in pairwise(stage.ranking.standings()):
                if a.group == b.group:
                    assert now.field.name(a.number) in render(why_above(now, stage, a.number, b.number).verdict, "zh")
        assert all(render(words, "zh") for played in now.rounds for words in seating_warnings(now, played.number))

    def play_to_the_end(self):
        """Whatever has happened, doing what the app asks for leads to final places."""
        self.finish_the_round(1)
        while not self.now.over:
            if self.now.draft:
                self.act(rounds.take_back_round)
            if why := why_not_pair(self.now):
                self.fetch_who_is_missing(render(why, "en"))
            if not (self.now.over or open_tie(self.now)):
                self.act(rounds.publish_round)
            self.finish_the_round(self.now.next_round)
            assert self.now.next_round < 100
        now, places = self.now, final_places(self.now)
        played = {number for each in now.published for number, record in each.records.items() if record.played}
        assert {each.number for each in places} >= played - now.field.expelled.keys()
        assert [each.place for each in places] == sorted(each.place for each in places)
        assert [each.stage for each in places] == sorted((each.stage for each in places), reverse=True)
        self.print_everything()

    def fetch_who_is_missing(self, why):
        """An event needs two to begin; after that, only an absence from the coming round can hold it up."""
        if self.now.published:
            assert "change who misses it" in why
        else:
            assert "at least two" in why or "checked in" in why
            while len(self.now.field.entrants) < 2:
                self.act(entrants.add_pair, "补", ["甲", "乙"])
            for number in self.now.entrants:
                self.act(attendance.bring_back, number)
        if self.now.checking_in:
            self.act(attendance.check_in_all, True)
        for pair in self.now.event.entrants:
            self.act(attendance.set_absences, pair.number, set(pair.absent) - {self.now.next_round})

    def teardown(self):
        if hasattr(self, "desk"):
            try:
                self.play_to_the_end()
                for expected in reversed(self.done[:-1]):
                    self.desk.undo()
                    assert self.now.event == expected
                assert self.desk.peek(undo=True) is None
            finally:
                self.desk.close()
                self.folder.cleanup()


def run(machine, usual_days):
    days = int(os.environ.get("REFEREE_DAYS", "0"))
    fresh = {"max_examples": days, "derandomize": False, "print_blob": True}
    length = fresh if days else {"max_examples": usual_days}
    run_state_machine_as_test(machine, settings=settings(stateful_step_count=40, **length))
