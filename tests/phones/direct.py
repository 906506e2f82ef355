"""Phones without a network: what they would send goes straight to the keeper."""

from referee_app.desk.scoring.from_phone import Sending, seat_of
from referee_app.desk.scoring.scores import AtTable
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.phones.board import board
from referee_app.phones.keeper import Keeper
from referee_app.phones.messages import Send
from referee_app.phones.news import Reader
from referee_app.phones.own_pages import home
from referee_app.phones.pages import filled
from referee_app.phones.replica import Replica
from tests.phones.hall import Page


class Hall:
    """The desk, its keeper and the server's copy, with nothing between them."""

    def __init__(self, desk):
        self.desk, self.keeper = desk, Keeper(desk, print)
        self.keeper.grant(self.keeper.access)
        self.replica = Replica(self.keeper.whole(), print)

    def _pass_on_updates(self):
        for update in self.keeper.updates():
            self.replica.hear(update)

    def ask(self, request):
        refused = self.keeper.answer(request).refused
        self._pass_on_updates()
        return refused and refused.en

    def sending(self, pair, act, ticket="", in_round=None, **answers):
        mark = seat_of(self.desk.snapshot, pair, in_round).scored.mark
        answers = {name: str(value) for name, value in answers.items()}
        return Send(1, self.keeper.access.codes[pair], Sending(act, mark, answers, ticket, in_round))

    def send(self, pair, act, **answers):
        assert self.ask(self.sending(pair, act, **answers)) is None

    def referee(self, change):
        self.desk.do(change, "because" if change.corrects else "")
        self._pass_on_updates()

    def undo(self):
        self.desk.undo()
        self._pass_on_updates()

    def at(self, table):
        return AtTable(self.desk.snapshot, self.desk.snapshot.current.number, table)

    def result(self, table, *figures):
        self.referee(self.at(table).enter_result(Result(tuple(map(self.desk.snapshot.game.finals.final, figures)))))

    def state(self, pair, in_round=None):
        page = home(self.replica, Reader(pair, in_round))
        main = page["main"] and render(page["main"].title, "en")
        return render(page["status"].title, "en"), render(page["status"].words, "en"), main

    def news(self, pair, in_round=None):
        return [render(note.words, "en") for note in self.replica.news.of(Reader(pair, in_round))]

    def meeting(self, pair):
        shown = home(self.replica, Reader(pair))["meeting"]
        return render(shown["standing"], "en"), [render(table["score"], "en") for table in shown["tables"]]

    def board(self, view, wanted=None):
        template, context = board(self.replica.hall.snapshot, view, wanted, "en")
        return Page(200, filled(template, "en", context | {"view": view}), {}).words
