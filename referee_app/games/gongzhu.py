"""Gong Zhu (拱猪): sixteen scoring cards, and who took them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import ClassVar

from referee_app.cards.notation import read_cards
from referee_app.cards.pack import NO_TRUMP, RANKS, SUIT_NAMES, Card, Cards, Order, card_words, without
from referee_app.cards.ruling import Dealt, Ruling
from referee_app.games.game import Entry
from referee_app.games.question import Asked, Group, Json, Prompt, Question, Rulings, by_ask
from referee_app.games.seats import SEAT_NAMES
from referee_app.games.tally import MAX_DEALS, SCORES, TallyGame, TallyJudge, TallyPaper, TallyWords
from referee_app.games.words import Names, Sentence, most_deals_text, score_text, sentence
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.tournament.measures import Measures
from referee_app.values.settings import Setting, Settings
from referee_app.values.tables import signed

PIG = "SQ"
SHEEP = "DJ"
TRANSFORMER = "C10"
HEART_ACE = "HA"
EXPOSABLE = (PIG, SHEEP, TRANSFORMER, HEART_ACE)
# An exposed card's value is multiplied by one of these.
EXPOSED = 2
EXPOSED_FIRST = 4
HEARTS = tuple("H" + rank for rank in reversed(RANKS))
SCORING_CARDS = (PIG, SHEEP, TRANSFORMER, *HEARTS)
_cards = lru_cache(maxsize=4096)(read_cards)


class GongZhuDeal(Entry, frozen=True, tag="gongzhu"):
    """A deal is the scoring cards that each player took and those that were exposed, written as for `referee judge`."""

    taken: tuple[str, str, str, str]
    exposed: str = ""
    first_exposed: str = ""

    @property
    def hands(self) -> list[Cards]:
        return [_cards(cards, "taken") for cards in self.taken]

    @property
    def exposures(self) -> dict[Card, int]:
        return exposures(_cards(self.exposed, "exposed"), _cards(self.first_exposed, "first_exposed"))


def exposures(exposed: Cards, first_exposed: Cards) -> dict[Card, int]:
    """Return what each exposed card's value is multiplied by, and refuse a card that cannot be exposed."""
    for cards, field in ((exposed, "exposed"), (first_exposed, "first_exposed")):
        strays = without(cards, EXPOSABLE)
        if strays:
            why = text("{cards} cannot be exposed: only ♠Q, ♦J, ♣10 and ♥A can, once each.", cards=card_words(strays))
            raise Refusal(why, field)
    return dict.fromkeys(exposed, EXPOSED) | dict.fromkeys(first_exposed, EXPOSED_FIRST)


def check_taken(cards: Collection[Card]) -> None:
    for card, times in Counter(cards).items():
        if card not in SCORING_CARDS:
            raise Refusal(text("{card} is not a scoring card.", card=card_words([card])), "taken")
        if times > 1:
            raise Refusal(text("{card} is taken twice.", card=card_words([card])), "taken")


def _exposed_words(exposed: dict[Card, int]) -> list[Words]:
    words: list[Words] = []
    for card, times in exposed.items():
        if times == EXPOSED:
            words.append(text("{card} exposed", card=card_words([card])))
        else:
            words.append(text("{card} exposed first", card=card_words([card])))
    return words


class _ScoringCards(Order):
    """This order shows only the scoring cards, for the Rulings page to pick from."""

    def __init__(self) -> None:
        super().__init__(NO_TRUMP, NO_TRUMP)

    def sorted(self, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(super().sorted(cards), key=lambda card: card in HEARTS))

    def rows(self) -> list[tuple[Words, Cards]]:
        return [(SUIT_NAMES["H"], HEARTS), (text("the rest"), (PIG, SHEEP, TRANSFORMER))]


_WORTH = Prompt(
    text("Cards taken"),
    text("What are these cards worth?"),
    text("Give one player's scoring cards, and whatever anyone exposed in this deal."),
    {"taken": Group(text("Taken")), "exposed": Group(text("Exposed")), "first_exposed": Group(text("Exposed first"))},
    ("taken",),
    overlapping=True,
)


def _value(title: Words) -> Setting:
    return Setting(title, 0, 1000)


class GongZhu(TallyGame, frozen=True, tag="gongzhu"):
    """Gong Zhu with its settings. The cards' values are written without their signs."""

    ENTRIES: ClassVar[type[Entry]] = GongZhuDeal
    MEASURES: ClassVar[Measures] = SCORES._replace(below_zero=True)
    SETTINGS: ClassVar[Settings] = {
        "target": Setting(text("The game ends at plus or minus"), 1, 99_999, text("No limit")),
        "max_deals": MAX_DEALS,
        "segment_deals": Setting(text("Deals in a segment"), 1, 100, text("Not used")),
        "pig": _value(text("The pig, ♠Q, costs")),
        "sheep": _value(text("The sheep, ♦J, gives")),
        "heart_ace": _value(text("♥A costs")),
        "heart_king": _value(text("♥K costs")),
        "heart_queen": _value(text("♥Q costs")),
        "heart_jack": _value(text("♥J costs")),
        "heart_middle": _value(text("♥10 to ♥5 each cost")),
        "heart_low": _value(text("♥4 to ♥2 each cost")),
        "transformer": _value(text("The transformer, ♣10, alone gives")),
        "exposed_times": Setting(text("Exposed, it multiplies by"), 2, 64),
        "first_exposed_times": Setting(text("Exposed first, it multiplies by"), 2, 64),
    }
    partners: bool = False
    target: int | None = 1000
    segment_deals: int | None = None
    pig: int = 100
    sheep: int = 100
    heart_ace: int = 50
    heart_king: int = 40
    heart_queen: int = 30
    heart_jack: int = 20
    heart_middle: int = 10
    heart_low: int = 0
    transformer: int = 50
    exposed_times: int = 4
    first_exposed_times: int = 8

    @property
    def title(self) -> Words:
        if self.partners:
            return text("Gong Zhu, in pairs")
        return text("Gong Zhu, each for themselves")

    @property
    def partnered(self) -> bool:
        return self.partners

    @property
    def segment(self) -> int | None:
        return self.segment_deals

    @property
    def heart_costs(self) -> dict[Card, int]:
        costs = [self.heart_ace, self.heart_king, self.heart_queen, self.heart_jack]
        costs += [self.heart_middle] * 6
        costs += [self.heart_low] * 3
        return dict(zip(HEARTS, costs, strict=True))

    @property
    def words(self) -> "GongZhuWords":
        return GongZhuWords(self)

    @property
    def paper(self) -> "GongZhuPaper":
        return GongZhuPaper(self)

    @property
    def judge(self) -> "GongZhuJudge":
        return GongZhuJudge(self)

    def check_entry(self, deal: GongZhuDeal) -> None:
        taken = list(chain.from_iterable(deal.hands))
        check_taken(taken)
        left = without(SCORING_CARDS, taken)
        if left:
            raise Refusal(text("Say who took {cards}.", cards=card_words(left)), "taken")
        deal.exposures  # noqa: B018  reading them checks them

    def terms(self, taken: Cards, exposed: dict[Card, int]) -> list[tuple[Words, int]]:
        """Return the values that are added up for one player's cards, each with its name."""
        if taken == (TRANSFORMER,):
            return [(text("transformer alone"), self.transformer * exposed.get(TRANSFORMER, 1))]
        terms: list[tuple[Words, int]] = []
        if PIG in taken:
            pig = self.pig * exposed.get(PIG, 1)
            if len(taken) == len(SCORING_CARDS):
                terms.append((text("pig, in a slam"), pig))
            else:
                terms.append((text("pig"), -pig))
        if SHEEP in taken:
            terms.append((text("sheep"), self.sheep * exposed.get(SHEEP, 1)))
        costs = [cost for card, cost in self.heart_costs.items() if card in taken]
        hearts = sum(costs) * exposed.get(HEART_ACE, 1)
        if len(costs) == len(HEARTS):
            terms.append((text("all hearts"), hearts))
        elif costs:
            terms.append((text("hearts"), -hearts))
        return terms

    def multiplier(self, taken: Cards, exposed: dict[Card, int]) -> int:
        """Return what the transformer multiplies the sum of its taker's other cards by."""
        if TRANSFORMER not in taken or taken == (TRANSFORMER,):
            return 1
        if TRANSFORMER not in exposed:
            return 2
        if exposed[TRANSFORMER] == EXPOSED:
            return self.exposed_times
        return self.first_exposed_times

    def score(self, taken: Cards, exposed: dict[Card, int]) -> int:
        return self.multiplier(taken, exposed) * sum(value for _, value in self.terms(taken, exposed))

    def points(self, deal: GongZhuDeal) -> Sequence[int]:
        exposed = deal.exposures
        scores = [self.score(hand, exposed) for hand in deal.hands]
        if not self.partners:
            return scores
        north, west, south, east = scores
        return north + south, west + east

    def is_won(self, totals: Sequence[int]) -> bool:
        return self.target is not None and max(map(abs, totals)) >= self.target


class GongZhuWords(TallyWords[GongZhu]):
    def sum_text(self, taken: Cards, exposed: dict[Card, int]) -> Words:
        terms = self.game.terms(taken, exposed)
        times = self.game.multiplier(taken, exposed)
        if not terms:
            return text("no scoring card")
        added: Words = joined((joined([name, signed(value)], " ") for name, value in terms), " ")
        if times > 1:
            added = joined(["(", added, f")×{times}"], "")
        elif len(terms) == 1:
            return added
        return joined([added, score_text(self.game.score(taken, exposed))], " = ")

    def arithmetic(self, deal: GongZhuDeal, names: Names) -> Words:
        exposed = deal.exposures
        sums = [
            text("{who}: {what}", who=name, what=self.sum_text(hand, exposed))
            for name, hand in zip(names, deal.hands, strict=True)
            if hand
        ]
        return joined([*sums, *_exposed_words(exposed)])

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        game = self.game
        values = text(
            "The pig, ♠Q, costs {pig} points, and the sheep, ♦J, gives {sheep}.", pig=game.pig, sheep=game.sheep
        )
        hearts = text(
            "Among the hearts, A costs {ace}, K {king}, Q {queen} and J {jack}; "
            "10 to 5 cost {middle} each, and 4 to 2 cost {low}.",
            ace=game.heart_ace,
            king=game.heart_king,
            queen=game.heart_queen,
            jack=game.heart_jack,
            middle=game.heart_middle,
            low=game.heart_low,
        )
        all_hearts = text(
            "All 13 hearts count +{hearts}; with all 16 cards the pig is a plus too.",
            hearts=sum(game.heart_costs.values()),
        )
        transformer = text(
            "The transformer doubles its taker's score, or is +{alone} with no other scoring card.",
            alone=game.transformer,
        )
        exposing = text(
            "An exposed card counts double, and four times if exposed first; ♥A does so for all hearts. "
            "The transformer then multiplies by {exposed} or {first}.",
            exposed=game.exposed_times,
            first=game.first_exposed_times,
        )
        heart_settings = ("heart_ace", "heart_king", "heart_queen", "heart_jack", "heart_middle", "heart_low")
        return [
            sentence([values], "pig", "sheep"),
            sentence([hearts, all_hearts], *heart_settings),
            sentence([transformer], "transformer"),
            sentence([exposing], "exposed_times", "first_exposed_times"),
            self._on_the_end(),
        ]

    def _on_the_end(self) -> Sentence:
        game = self.game
        said = [most_deals_text(game.max_deals)]
        if game.partners:
            said.append(text("Partners add their scores together."))
        if game.segment_deals:
            said.append(text("Seats or players may change after every {n} deals.", n=game.segment_deals))
        if game.target:
            said.append(text("The game ends at +{target} or −{target}; the higher score wins.", target=game.target))
        else:
            said.append(text("The higher score wins."))
        return sentence(said, "target", "max_deals", "segment_deals")


class GongZhuPaper(TallyPaper[GongZhu]):
    def slip_columns(self) -> list[Words]:
        if not self.game.partnered:
            # Each player has a column already, which takes the cards and the score.
            return [text("Exposed")]
        return [text("Exposed"), *(text("Cards that {seat} took", seat=name) for name in SEAT_NAMES.values())]


class GongZhuJudge(TallyJudge[GongZhu]):
    def questions(self) -> Mapping[str, type[Question]]:
        return by_ask(_Question)

    def rulings(self, *, draws: bool = True) -> Rulings:
        def judged(asked: Asked) -> Ruling:
            return self.worth(*asked.each(_WORTH.groups))[1]

        dealt = Dealt(decks=1, hand_size=len(SCORING_CARDS))
        return Rulings(dealt, lambda *_: _ScoringCards(), {"gongzhu": (_WORTH, judged)}, self.topics())

    def worth(self, taken: Cards, exposed: Cards, first_exposed: Cards) -> tuple[int, Ruling]:
        """Return one player's score for these cards, and the ruling that explains it."""
        check_taken(taken)
        exposed_cards = exposures(exposed, first_exposed)
        score = self.game.score(taken, exposed_cards)
        affected = set(taken)
        if affected.intersection(HEARTS):
            # An exposed ace counts for all hearts, whoever took it.
            affected.add(HEART_ACE)
        counting = {card: times for card, times in exposed_cards.items() if card in affected}
        why = joined([self.game.words.sum_text(taken, exposed_cards), *_exposed_words(counting)])
        verdict = text("{points} points", points=score_text(score))
        return score, Ruling(verdict=verdict, why=why, marked={"taken": tuple(counting)})


class _Question(Question, tag="gongzhu"):
    taken: str
    exposed: str | None = None
    first_exposed: str | None = None

    def answer(self) -> tuple[Ruling, Json]:
        score, ruling = GongZhu().judge.worth(*self.read("taken", "exposed", "first_exposed"))
        return ruling, {"score": score}
