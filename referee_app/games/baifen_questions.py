"""Baifen's three questions from the cards, and its rules of play to look up."""

from referee_app.cards.baifen import DEALT, LEVEL, judge_follow, judge_throw, judge_trick
from referee_app.cards.notation import read_trump
from referee_app.cards.pack import Order
from referee_app.cards.ruling import OTHERS, PLAYS, Ruling
from referee_app.games.question import FOLLOW, Json, Question, Rulings, Topic, by_ask, spelt, throw_prompt, trick_prompt
from referee_app.language.i18n import text

_TOPICS = (
    Topic(
        text("The order of the cards"),
        text(
            "Jokers, twos and the trump suit are trumps. From the top: big joker, little joker, the two of trumps, "
            "the other twos (equal), then A downward."
        ),
    ),
    Topic(
        text("A throw of one suit"),
        text(
            "It stands if no other hand has a card of the suit above the lowest thrown. If it fails, that card is led "
            "and its side loses the deal. Follow suit as far as you can. Only a play that is all trumps beats it, and "
            "among those the highest trump."
        ),
    ),
    Topic(
        text("Four of a rank"),
        text(
            "It always stands and cannot be ruffed. Only a higher four beats it, twos being highest. Unless you play "
            "four of a rank, give one card from each side suit that you hold, and a trump if you hold one."
        ),
    ),
)
_THROW = throw_prompt(DEALT)._replace(chosen=("trump",))
_FOLLOW = FOLLOW._replace(chosen=("trump",), advice=text("Give the lead, the play, and what the player still holds."))
_TRICK = trick_prompt(DEALT)._replace(chosen=("trump",), advice=text("Give the four plays in order."))
RULINGS = Rulings(
    DEALT,
    lambda _, trump: Order(LEVEL, trump),
    {
        "baifen_throw": (_THROW, lambda asked: judge_throw(asked.order, asked.cards["cards"], asked.each(OTHERS))),
        "baifen_follow": (_FOLLOW, lambda asked: judge_follow(asked.order, *asked.follow)),
        "baifen_trick": (_TRICK, lambda asked: judge_trick(asked.order, asked.each(PLAYS))),
    },
    _TOPICS,
)


class _InPlay(Question):
    trump: str

    @property
    def order(self) -> Order:
        return Order(LEVEL, read_trump(self.trump))


class _Trick(_InPlay, tag="baifen_trick"):
    plays: tuple[str, str, str, str]

    def answer(self) -> tuple[Ruling, Json]:
        ruling = judge_trick(self.order, self.read_each("plays"))
        return ruling, {"winner": ruling.winner}


class _Throw(_InPlay, tag="baifen_throw"):
    cards: str
    others: tuple[str, str, str]

    def answer(self) -> tuple[Ruling, Json]:
        ruling = judge_throw(self.order, self.read("cards")[0], self.read_each("others"))
        return ruling, {"stands": ruling.upheld, "must_lead": spelt(ruling.must_lead)}


class _Follow(_InPlay, tag="baifen_follow"):
    lead: str
    hand: str
    play: str

    def answer(self) -> tuple[Ruling, Json]:
        ruling = judge_follow(self.order, *self.read("lead", "hand", "play"))
        return ruling, {"legal": ruling.upheld, "suggested": spelt(ruling.suggested)}


QUESTIONS = by_ask(_Trick, _Throw, _Follow)
