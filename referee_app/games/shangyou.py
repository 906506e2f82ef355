"""Zheng Shangyou (争上游): the finishing order, and the tribute that follows."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from referee_app.cards.pack import PACK
from referee_app.cards.ruling import Dealt, Ruling
from referee_app.cards.shangyou import ByRank, judge_play
from referee_app.games.game import Entry, Game
from referee_app.games.question import Asked, Group, Json, Prompt, Question, Rulings, Topic, by_ask
from referee_app.games.tally import MAX_DEALS, TallyGame, TallyJudge, TallyWords
from referee_app.games.words import Names, Sentence, most_deals_text, sentence
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.values.limits import check_range
from referee_app.values.settings import Setting, Settings

LEAST_PLAYERS = 3
MOST_PLAYERS = 12
_LEAST_FOR_TWO_TRIBUTES = 5
_MOST_WITH_ONE_DECK = 6
_BEATS = Prompt(
    text_in("question", "Play"),
    text("Does this play beat the standing one?"),
    text("Give the play that stands, and the one made now."),
    {"standing": Group(text_in("play", "Standing")), "play": Group(text_in("cards", "Played"))},
    ("standing", "play"),
    insists=text("The standing play could be a set or a straight. Ask which it was played as."),
)
_TOPICS = (
    Topic(
        text("The order of the cards"),
        text("From the top: big joker, little joker, 2, then A down to 3. Suits are equal."),
    ),
    Topic(
        text("Beating a play"),
        text("A play is a single, a set or a straight. Only a higher one of the same kind and length beats it."),
    ),
    Topic(
        text("Sets"),
        text(
            "Two to four cards of one rank, with jokers and twos wild. A set has the rank of its lowest card. "
            "At one rank, a set without a wild card beats one with."
        ),
    ),
    Topic(
        text("Straights"),
        text(
            "Three or more in a row, between 3 and A. Only jokers are wild, and each stands as high as it can. "
            "One suit beats mixed; then the higher top card wins; then the one without a joker."
        ),
    ),
)


class ShangyouDeal(Entry, frozen=True, tag="shangyou"):
    """A deal is the order in which all the players went out."""

    order: tuple[int, ...]


class Shangyou(TallyGame, frozen=True, tag="shangyou"):
    ENTRIES: ClassVar[type[Entry]] = ShangyouDeal
    SEATS: ClassVar[range] = range(LEAST_PLAYERS, MOST_PLAYERS + 1)
    SETTINGS: ClassVar[Settings] = {
        "players": Setting(text("Players at a table"), LEAST_PLAYERS, MOST_PLAYERS),
        "target": Setting(text("The game is to"), 1, 999, text("No limit")),
        "max_deals": MAX_DEALS,
        "first": Setting(text("First out scores"), 1, 99),
        "second": Setting(text("Second out scores"), 0, 99),
        "tributes": Setting(
            text("Tribute"), choices={1: text("The last pays the first"), 2: text("The last two pay the first two")}
        ),
    }
    players: int = 4
    target: int | None = 11
    first: int = 2
    second: int = 1
    tributes: int = 1

    @property
    def title(self) -> Words:
        return text("Zheng Shangyou")

    @property
    def seats(self) -> int:
        return self.players

    @property
    def table_sizes(self) -> range:
        if self.tributes == 2:
            return range(_LEAST_FOR_TWO_TRIBUTES, MOST_PLAYERS + 1)
        return self.SEATS

    def with_seats(self, seats: int) -> Self:
        return replace(self, players=seats)

    @property
    def dealt(self) -> Dealt:
        decks = 1
        if self.players > _MOST_WITH_ONE_DECK:
            decks = 2
        return Dealt(decks, hand_size=ceil(len(PACK) * decks / self.players))

    @property
    def words(self) -> "ShangyouWords":
        return ShangyouWords(self)

    @property
    def judge(self) -> "ShangyouJudge":
        return ShangyouJudge(self)

    def to_rule_by(self) -> Mapping[str, tuple[Words, Game]]:
        return {
            "shangyou-1": (text("Zheng Shangyou, one deck"), self.with_seats(LEAST_PLAYERS)),
            "shangyou-2": (text("Zheng Shangyou, two decks"), self.with_seats(_MOST_WITH_ONE_DECK + 1)),
        }

    def check(self) -> None:
        super().check()
        check_range(self.tributes, 1, 2, text("Tribute"), "tributes")
        if self.tributes == 2 and self.players < _LEAST_FOR_TWO_TRIBUTES:
            raise Refusal(text("Two tributes need five or more players."), "tributes")

    def check_entry(self, deal: ShangyouDeal) -> None:
        if sorted(deal.order) != list(range(1, self.players + 1)):
            raise Refusal(text("The finishing order must have each of the {n} players once.", n=self.players), "order")

    def points(self, deal: ShangyouDeal) -> Sequence[int]:
        points = [0] * self.players
        points[deal.order[0] - 1] = self.first
        points[deal.order[1] - 1] = self.second
        return points

    def is_won(self, totals: Sequence[int]) -> bool:
        return self.target is not None and max(totals) >= self.target


class ShangyouWords(TallyWords[Shangyou]):
    def arithmetic(self, deal: ShangyouDeal, names: Names) -> Words:
        points = self.game.points(deal)
        finishers = []
        for player in deal.order:
            parts = [names[player - 1]]
            if points[player - 1]:
                parts.append(f"+{points[player - 1]}")
            finishers.append(joined(parts, " "))
        return joined(finishers, " → ")

    def what_next(self, deal: ShangyouDeal, names: Names) -> Words:
        order = [names[player - 1] for player in deal.order]
        if self.game.tributes == 1:
            return text("{last} pays tribute to {first}, and leads", last=order[-1], first=order[0])
        return text(
            "{last} and {second_last} pay tribute to {first} and {second}; {first} chooses among the tributes; "
            "{second_last} chooses among the returned cards, and leads",
            last=order[-1],
            second_last=order[-2],
            first=order[0],
            second=order[1],
        )

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        if self.game.tributes == 1:
            tribute = text("The last pays tribute to the first, and leads.")
        else:
            tribute = text(
                "The last two pay tribute to the first two. The first chooses among the tributes; "
                "the second-last chooses among the returned cards, and leads."
            )
        end = text("The higher score wins.")
        if self.game.target:
            end = text("The game is to {target}.", target=self.game.target)
        table = text("A table has {n} players.", n=self.game.players)
        scores = text("First out scores {first}, and second {second}.", first=self.game.first, second=self.game.second)
        return [
            sentence([table, text("Up to six players use one deck, and more use two.")], "players"),
            sentence([scores], "first", "second"),
            sentence([tribute], "tributes"),
            sentence([most_deals_text(self.game.max_deals), end], "target", "max_deals"),
        ]


class ShangyouJudge(TallyJudge[Shangyou]):
    def questions(self) -> Mapping[str, type[Question]]:
        return by_ask(_Question)

    def rulings(self, *, draws: bool = True) -> Rulings:
        def judged(asked: Asked) -> Ruling:
            return judge_play(self.game.dealt, asked.cards["standing"], asked.cards["play"], asked.reading)

        return Rulings(self.game.dealt, lambda *_: ByRank(), {"shangyou": (_BEATS, judged)}, self.topics(*_TOPICS))


class _Question(Question, tag="shangyou"):
    standing: str
    play: str
    kind: Literal["set", "straight"] | None = None
    players: int = 4

    def answer(self) -> tuple[Ruling, Json]:
        game = Shangyou(players=self.players)
        game.check()
        standing, play = self.read("standing", "play")
        ruling = judge_play(game.dealt, standing, play, self.kind)
        return ruling, {"beats": ruling.upheld, "kinds": list(ruling.readings)}
