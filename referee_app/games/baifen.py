"""Baifen (大百分): a hundred points, a bid, and the last trick."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from referee_app.cards.ruling import Ruling
from referee_app.games.game import Entry, Game
from referee_app.games.question import Json, Question, Rulings, by_ask
from referee_app.games.seats import ROLE_NAMES, Role, check_player
from referee_app.games.tally import MAX_DEALS, TallyGame, TallyJudge, TallyPaper, TallyWords
from referee_app.games.words import Names, Sentence, most_deals_text, sentence
from referee_app.language.i18n import Words, joined, listed, text, text_in
from referee_app.language.refusal import Refusal, quoted
from referee_app.values.limits import check_points
from referee_app.values.settings import Setting, Settings

Form = Literal["forty", "fixed_partners", "open_friend", "secret_friend", "called_friend", "three_players"]
FORM_NAMES: dict[Form, Words] = {
    "forty": text("Baifen: out at 40"),
    "fixed_partners": text("Baifen: bidding, fixed partners"),
    "open_friend": text("Baifen: bidding, open friend"),
    "secret_friend": text("Baifen: bidding, secret friend"),
    "called_friend": text("Baifen: calling trump and friend"),
    "three_players": text("Baifen: three players"),
}
_SIDES_TEXT: dict[Form, Words] = {
    "forty": text(
        "Partners are fixed. Declarers who win keep the deal and take turns as dealer; otherwise the next seat deals."
    ),
    "fixed_partners": text("Partners are fixed, and the highest bidder deals."),
    "open_friend": text("The highest bidder calls a card, whose holder is the partner and says so."),
    "secret_friend": text("The highest bidder calls a card, whose holder is the partner in secret."),
    "called_friend": text(
        "The highest bidder calls a card before seeing the bottom, and so may be alone against three."
    ),
    "three_players": text("The highest bidder plays a dummy hand against the other two."),
}
_FORTY = 40
_PACK = 100
# At a table of four, the players are numbered in playing order.
_NEXT_PLAYER = {1: 2, 2: 3, 3: 4, 4: 1}
_OPPOSITE = {1: 3, 2: 4, 3: 1, 4: 2}
BIDS = range(60, _PACK + 1, 5)


class BaifenDeal(Entry, frozen=True, tag="baifen"):
    """A deal of Baifen, in which the attackers took `points`, and perhaps the `last_trick`.

    `partner_points` are those among `points` that a secret partner picked up before being revealed.
    """

    dealer: int
    points: int
    bid: int | None = None
    partner: int | None = None
    partner_points: int = 0
    last_trick: bool = False
    failed_throw: Role | None = None


def check_figures(bid: int | None, points: int) -> None:
    if bid is not None and bid not in BIDS:
        raise Refusal(text("Bids run from 60 to 100 in fives, so {bid} cannot be.", bid=quoted(bid)), "bid")
    check_points(points, _PACK, text("The attackers' points"), "points")


def verdict(deal: BaifenDeal) -> tuple[Role, Words]:
    """Return who wins the deal, and why."""
    if deal.failed_throw == "attackers":
        return "declarers", text("the attackers' throw failed")
    if deal.failed_throw == "declarers":
        return "attackers", text("the declarers' throw failed")
    needed = _FORTY
    if deal.bid is not None:
        # They need more than the bid leaves, and points come in fives.
        needed = _PACK - deal.bid + 5
    points = deal.points - deal.partner_points
    shown = str(points)
    if deal.partner_points:
        shown = f"{deal.points} − {deal.partner_points} = {points}"
    why = text("the attackers have {points} and need {needed}", points=shown, needed=needed)
    if points >= needed:
        return "attackers", why
    if deal.last_trick:
        return "attackers", text("{why}, but took the last trick", why=why)
    return "declarers", why


class Baifen(TallyGame, frozen=True, tag="baifen", kw_only=True):
    ENTRIES: ClassVar[type[Entry]] = BaifenDeal
    SETTINGS: ClassVar[Settings] = {
        "max_deals": MAX_DEALS,
        "win_scores": Setting(
            text("Each winner scores"), choices={"one": text("One point"), "bid": text("The bid, where there is one")}
        ),
    }
    max_deals: int | None = 8
    form: Form = "forty"
    win_scores: Literal["one", "bid"] = "one"

    @property
    def title(self) -> Words:
        return FORM_NAMES[self.form]

    @property
    def seats(self) -> int:
        if self.form == "three_players":
            return 3
        return 4

    @property
    def partnered(self) -> bool:
        return self.form in ("forty", "fixed_partners")

    @property
    def calls_a_friend(self) -> bool:
        return self.form.endswith("_friend")

    @property
    def friend_is_secret(self) -> bool:
        return self.form in ("secret_friend", "called_friend")

    @property
    def words(self) -> "BaifenWords":
        return BaifenWords(self)

    @property
    def paper(self) -> "BaifenPaper":
        return BaifenPaper(self)

    @property
    def judge(self) -> "BaifenJudge":
        return BaifenJudge(self)

    def to_rule_by(self) -> Mapping[str, tuple[Words, Game]]:
        return {self.name: (text("Baifen"), self)}

    def check_entry(self, deal: BaifenDeal) -> None:
        check_player(deal.dealer, self.seats, "dealer")
        if self.form == "forty" and deal.bid is not None:
            raise Refusal(text("This form has no bid."), "bid")
        if self.form != "forty" and deal.bid is None:
            raise Refusal(text("Type the bid."), "bid")
        check_figures(deal.bid, deal.points)
        if deal.partner is None:
            if self.calls_a_friend and self.form != "called_friend":
                raise Refusal(text("Say who the partner is."), "partner")
        elif not self.calls_a_friend or deal.partner == deal.dealer:
            raise Refusal(text("The partner must be another player, and only where a friend is called."), "partner")
        else:
            check_player(deal.partner, self.seats, "partner")
        most_hidden = 0
        if self.friend_is_secret and deal.partner:
            most_hidden = deal.points
        check_points(deal.partner_points, most_hidden, text("The secret partner's points"), "partner_points")

    def next_dealer(self, deal: BaifenDeal) -> int | None:
        """Return who deals after this deal, or None where the bidding decides."""
        if self.form != "forty":
            return None
        winner, _ = verdict(deal)
        if winner == "declarers":
            return _OPPOSITE[deal.dealer]
        return _NEXT_PLAYER[deal.dealer]

    def after(self, earlier: BaifenDeal, deal: BaifenDeal) -> BaifenDeal:
        return replace(deal, dealer=self.next_dealer(earlier) or deal.dealer)

    def winners(self, deal: BaifenDeal) -> list[int]:
        declarers = {deal.dealer, deal.partner}
        if self.partnered:
            declarers = {deal.dealer, _OPPOSITE[deal.dealer]}
        players = range(1, self.seats + 1)
        winner, _ = verdict(deal)
        if winner == "declarers":
            return [player for player in players if player in declarers]
        return [player for player in players if player not in declarers]

    def prize(self, deal: BaifenDeal) -> int:
        """Return what each winner of the deal scores."""
        if deal.bid and self.win_scores == "bid":
            return deal.bid
        return 1

    def points(self, deal: BaifenDeal) -> Sequence[int]:
        points = [0] * self.seats
        for player in self.winners(deal):
            points[player - 1] = self.prize(deal)
        # With fixed partners, players 1 and 2 stand for their sides.
        return points[: self.sides]


class BaifenWords(TallyWords[Baifen]):
    def arithmetic(self, deal: BaifenDeal, names: Names) -> Words:
        dealer = names[deal.dealer - 1]
        parts: list[Words] = []
        if deal.bid is None:
            parts.append(text("{who} deals", who=dealer))
        else:
            parts.append(text("{who} bids {bid}", who=dealer, bid=deal.bid))
        if deal.partner:
            parts.append(text("with {who}", who=names[deal.partner - 1]))
        elif self.game.calls_a_friend:
            parts.append(text("alone"))
        _, why = verdict(deal)
        winners = listed(names[player - 1] for player in self.game.winners(deal))
        return joined([*parts, why, text("{who}: {what}", who=winners, what=f"+{self.game.prize(deal)}")])

    def what_next(self, deal: BaifenDeal, names: Names) -> Words:
        dealer = self.game.next_dealer(deal)
        if dealer is None:
            return ""
        return text("{who} deals next", who=names[dealer - 1])

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        if self.game.form == "forty":
            winning = [text("The attackers win with 40 points or more, or by taking the last trick.")]
        else:
            winning = [
                text(
                    "Bids run from 60 to 100 in fives. The attackers win with more than 100 minus the bid, or by "
                    "taking the last trick."
                )
            ]
        if self.game.friend_is_secret:
            winning.append(
                text("Points that the partner picked up before being revealed do not count for the attackers.")
            )
        winning.append(text("A failed throw loses the deal."))
        scoring = text("Each winner scores one.")
        if self.game.win_scores == "bid" and self.game.form != "forty":
            scoring = text("Each winner scores the bid.")
        return [
            sentence([_SIDES_TEXT[self.game.form]]),
            sentence(winning),
            sentence([scoring], "win_scores"),
            sentence([most_deals_text(self.game.max_deals), text("The higher score wins.")], "max_deals"),
        ]


class BaifenPaper(TallyPaper[Baifen]):
    def slip_columns(self) -> list[Words]:
        columns: list[Words] = [text("Dealer")]
        if self.game.form != "forty":
            columns.append(text("Bid"))
        if self.game.calls_a_friend:
            columns.append(text_in("called by the dealer", "Partner"))
        return [*columns, text("The attackers' points"), text("Last trick to"), text("Failed throw by")]


class BaifenJudge(TallyJudge[Baifen]):
    def questions(self) -> Mapping[str, type[Question]]:
        from referee_app.games.baifen_questions import QUESTIONS

        return by_ask(_Question) | QUESTIONS

    def rulings(self, *, draws: bool = True) -> Rulings:
        from referee_app.games.baifen_questions import RULINGS

        return RULINGS._replace(topics=self.topics(*RULINGS.topics))


class _Question(Question, tag="baifen"):
    points: int
    bid: int | None = None
    last_trick: bool = False

    def answer(self) -> tuple[Ruling, Json]:
        check_figures(self.bid, self.points)
        winner, why = verdict(BaifenDeal(1, self.points, self.bid, last_trick=self.last_trick))
        return Ruling(verdict=text("{who} win", who=ROLE_NAMES[winner]), why=why), {"winner": winner}
