"""Baifen's entry: the bid, the partner, the points and the last trick. Each answer moves on to the next."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee_app.cards.ruling import Ruling
from referee_app.games.baifen import BIDS, Baifen, BaifenDeal, check_figures
from referee_app.games.question import Asked
from referee_app.games.seats import ROLE_NAMES
from referee_app.games.words import Names
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.entry import GameEntry
from referee_app.ui.games.common.sequel import Sequel
from referee_app.ui.games.common.sheet import tally_view
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.fields import Choice, FigureField, KeyHandler
from referee_app.ui.kit.widgets.layouts import box, column, row, rule
from referee_app.ui.kit.widgets.pad import DigitPad
from referee_app.ui.kit.widgets.questions import Answer, Question
from referee_app.ui.kit.widgets.roles import tall
from referee_app.ui.kit.widgets.room import tightening

# The partner's question has this answer, beside the players' numbers, for a dealer who plays alone.
_ALONE = 0


class BaifenEntry(GameEntry):
    HINT = text("Each answer moves on · [Enter] records")
    KEPT = ("dealer", "partner", "bid", "points", "hidden", "last_trick", "failed_throw")
    game: Baifen

    def __init__(self, game: Baifen, on_key: KeyHandler) -> None:
        super().__init__(game, on_key)
        self._next_dealer: int | None = None
        self.dealer = Question(self._on_key)
        self.partner = Question(self._on_key)
        self.bid = FigureField(68, self._on_key)
        self.points = FigureField(136, self._on_key)
        self.hidden = FigureField(150, self._on_key)
        self.last_trick = Choice({False: ROLE_NAMES["declarers"], True: ROLE_NAMES["attackers"]}, self._on_key)
        self.failed_throw = Choice({None: text("None"), **ROLE_NAMES}, self._on_key)
        self._bid_box = box(labelled(text("Bid"), self.bid))
        self._hidden_box = box(labelled(text("Of them the partner's"), self.hidden, "+"))
        self.fields = {
            "dealer": self.dealer,
            "bid": self.bid,
            "partner": self.partner,
            "points": self.points,
            "partner_points": self.hidden,
        }
        for question in (self.dealer, self.partner):
            question.answered.connect(self._answered)
        for field in (self.bid, self.points, self.hidden):
            field.textEdited.connect(self.changed)
        self.bid.textEdited.connect(self._bid_typed)
        for choice in (self.last_trick, self.failed_throw):
            tall(choice).currentIndexChanged.connect(self.changed)
        figures = row(
            self._bid_box,
            labelled(text("The attackers' points"), self.points),
            self._hidden_box,
            (labelled(text("Last trick to"), self.last_trick, "*"), 1),
            (labelled(text("Failed throw by"), self.failed_throw, "−"), 1),
            gap=10,
        )
        digits = DigitPad([self.points, self.bid, self.hidden])
        self.setLayout(tightening(column(self.dealer, self.partner, figures, digits, gap=6)))

    def seat(self, game: Baifen, names: Names, earlier: BaifenDeal | None) -> None:
        self._next_dealer = None
        if earlier:
            self._next_dealer = game.next_dealer(earlier)
        super().seat(game, names, earlier)

    def show_state(self) -> None:
        game = self.game
        players = {player: Answer(name, str(player)) for player, name in enumerate(self.names, 1)}
        if game.form == "forty":
            self.dealer.ask(text("Who dealt first?"), players, self.dealer.value)
        else:
            self.dealer.ask(text("Who won the bidding?"), players, self.dealer.value)
        partners = dict(players)
        if game.form == "called_friend":
            partners[_ALONE] = Answer(text("Nobody"), "0")
        self.partner.ask(text("Who was the partner?"), partners, self.partner.value)
        self.dealer.setVisible(self._next_dealer is None)
        self.partner.setVisible(game.calls_a_friend)
        self._bid_box.setVisible(game.form != "forty")
        self._hidden_box.setVisible(game.friend_is_secret)

    def put(self, deal: BaifenDeal | None) -> None:
        if deal is None:
            self._clear()
            return
        self.dealer.put(deal.dealer)
        self.partner.put(deal.partner or _ALONE)
        self.bid.setText(str(deal.bid or ""))
        self.points.setText(str(deal.points))
        self.hidden.setText(str(deal.partner_points or ""))
        self.last_trick.put(deal.last_trick)
        self.failed_throw.put(deal.failed_throw)

    def _clear(self) -> None:
        self.dealer.put(None)
        self.partner.put(None)
        for field in (self.bid, self.points, self.hidden):
            field.setText("")
        self.last_trick.put(False)
        self.failed_throw.put(None)

    def get(self) -> BaifenDeal:
        dealer = self._next_dealer or self.dealer.value
        if dealer is None:
            raise Refusal(text("Say who dealt."), "dealer")
        partner = self._partner_of(dealer)
        bid = self.bid.number("bid")
        check_figures(bid, 0)
        points = self.points.number("points")
        failed_throw = self.failed_throw.get()
        # A failed throw ends the deal before its points are in.
        if points is None and not failed_throw:
            raise Refusal(text("Type the attackers' points."), "points")
        partner_points = self.hidden.number("partner_points") or 0
        return BaifenDeal(dealer, points or 0, bid, partner, partner_points, self.last_trick.get(), failed_throw)

    def _partner_of(self, dealer: int) -> int | None:
        if not self.game.calls_a_friend:
            return None
        partner: int | None = self.partner.value
        if partner is None:
            raise Refusal(text("Say who the partner is."), "partner")
        called_from_the_bottom = partner == dealer and self.game.form == "called_friend"
        if partner == _ALONE or called_from_the_bottom:
            return None
        return partner

    def is_blank(self) -> bool:
        typed = (self.dealer.value, self.partner.value, self.bid.text(), self.points.text(), self.hidden.text())
        return not any((*typed, self.last_trick.get(), self.failed_throw.get()))

    def _unanswered(self) -> QWidget:
        for question in (self.dealer, self.partner):
            if question.value is None and question.isVisibleTo(self):
                return question
        if not self.bid.text() and self.bid.isVisibleTo(self):
            return self.bid
        return self.points

    def take_focus(self) -> None:
        widget = self._unanswered()
        widget.setFocus()
        if isinstance(widget, FigureField):
            widget.selectAll()

    def _answered(self) -> None:
        self.take_focus()
        self.changed.emit()

    def _bid_typed(self, typed: str) -> None:
        if typed in map(str, BIDS):
            self._answered()

    def _on_key(self, key: str) -> bool:
        if key == "*":
            _choose_next(self.last_trick)
        elif key == "-":
            _choose_next(self.failed_throw)
        elif key == "+" and self.game.friend_is_secret:
            self.hidden.take_focus()
        else:
            return self.on_key(key)
        return True


def _choose_next(choice: Choice) -> None:
    choice.setCurrentIndex((choice.currentIndex() + 1) % choice.count())


class FailedThrow(Sequel):
    """A failed throw loses the deal, so this carries it from the ruling to the match's sheet."""

    AT_A_TABLE = True

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        sides = {"declarers": text("The declarers threw"), "attackers": text("The attackers threw")}
        self._buttons = [Button(words, partial(self._carry, role), "primary") for role, words in sides.items()]
        self._note = Label(role="caption", wrap=True)
        self.setLayout(column(rule(), self._note, *self._buttons))
        self.setFocusProxy(self._buttons[0])

    def show_match(self, place: tuple[int, int] | None) -> None:
        super().show_match(place)
        why_not = None
        if place is None:
            why_not = text("Choose the match above, to carry the failed throw to its sheet.")
        self._note.say(why_not or text("Carry the failed throw to the sheet."))
        for button in self._buttons:
            button.block(why_not)

    def follow(self, question: str, asked: Asked, ruling: Ruling | None) -> None:
        failed = question == "baifen_throw" and ruling is not None and not ruling.upheld
        self.setVisible(failed and bool(self.opened.snapshot.published))

    def _carry(self, role: str) -> None:
        if self.place:
            self.opened.bookmark.carried = {"failed_throw": role}
            self.carried.emit()
            self.opened.go("rounds", *self.place)


VIEW = tally_view(BaifenEntry)._replace(sequel=FailedThrow)
