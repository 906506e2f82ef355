"""The base of a game whose deals each give points, which add up to running totals."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from referee_app.cards.pack import PACK, Order
from referee_app.cards.ruling import Dealt
from referee_app.games.finals import Finals
from referee_app.games.game import Entry, F, Facts, Game, Sheet
from referee_app.games.judge import Judge
from referee_app.games.paper import GamePaper, SlipText
from referee_app.games.question import Rulings, Topic
from referee_app.games.results import Result, leader
from referee_app.games.words import GameWords, Names
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.tournament.measures import Measures
from referee_app.values import limits
from referee_app.values.settings import Setting, Settings, settings_table, shown
from referee_app.values.tables import Cell, Column, Table

MAX_DEALS = Setting(text("Most deals in a match"), 1, limits.ENTRIES, text("No limit"))
SCORES = Measures(
    figure=text("score"),
    figures=text("scores"),
    difference=text("score difference"),
    heading=text("Score"),
    final=text("Final score"),
    finals=text("Final scores"),
    difference_heading=text("Score difference"),
    difference_short=text("Score diff."),
    latest=text("Latest score"),
    total=text("Total score"),
    total_help=text("The sum of the scores made in each round."),
)


class TallyRow(NamedTuple):
    """A deal with each side's points and running total. A deal that comes after the end does not count."""

    deal: Entry
    points: Sequence[int]
    totals: tuple[int, ...]
    counts: bool


class Tally(NamedTuple):
    """The sheet of a game of running totals."""

    rows: Sequence[TallyRow]
    figures: tuple[int, ...]
    ended: bool

    @property
    def deals(self) -> int:
        return len(self.rows)


def tally_of(sheet: Sheet) -> Tally:
    assert isinstance(sheet, Tally)
    return sheet


class TallyGame(Game, frozen=True, kw_only=True):
    """Such a game gives its `ENTRIES`, `SETTINGS`, `title`, `check_entry`, `points` and `words`.

    Its finals, paper and judge follow from those, unless it has its own. Its entries count the players from 1.
    """

    SETTINGS: ClassVar[Settings]
    MEASURES: ClassVar[Measures] = SCORES

    max_deals: int | None = None

    def points(self, deal: Any) -> Sequence[int]:
        """Return what the deal gives each side."""
        raise NotImplementedError

    def after(self, earlier: Any, deal: Any) -> Any:
        """Return the deal with whatever follows from the one before it filled in, such as its dealer."""
        return deal

    def is_won(self, totals: Sequence[int]) -> bool:
        """Say whether these totals end the match."""
        return False

    @property
    def segment(self) -> int | None:
        """This is the number of deals after which seats or players may change, in a game that allows it."""
        return None

    @property
    def settings(self) -> Settings:
        return self.SETTINGS

    @property
    def finals(self) -> "TallyFinals":
        return TallyFinals(self.MEASURES, self.sides, self.allows_draws)

    @property
    def paper(self) -> "TallyPaper[Any]":
        return TallyPaper(self)

    @property
    def judge(self) -> "TallyJudge[Any]":
        return TallyJudge(self)

    @property
    def words(self) -> "TallyWords[Any]":
        raise NotImplementedError

    def in_stage(self, max_deals: int | None, holder_wins: bool | None) -> Self:
        if not max_deals:
            return self
        return replace(self, max_deals=max_deals)

    def fold(self, facts: Facts) -> Tally:
        rows: list[TallyRow] = []
        totals = (0,) * self.sides
        ended = False
        for deal in accumulate(facts.entries, self.after):
            points = self.points(deal)
            if not ended:
                totals = tuple(total + more for total, more in zip(totals, points, strict=True))
            rows.append(TallyRow(deal, points, totals, counts=not ended))
            ended = ended or self.is_won(totals) or len(rows) == self.max_deals
        return Tally(rows, totals, ended)

    def with_entry(self, facts: F, index: int, entry: Any, *, mend: bool) -> F:
        if mend:
            return self._spliced(facts, index, index + 1, [entry])
        return self._spliced(facts, index, index, [entry])

    def without_entry(self, facts: F, index: int) -> F:
        return self._spliced(facts, index, index + 1, [])

    def _spliced(self, facts: F, start: int, stop: int, new: list[Entry]) -> F:
        """Return the facts with `new` in place of the deals from `start` up to `stop`."""
        # What follows from each deal is first written into the next, so that any of them can become the first.
        deals = list(accumulate(facts.entries, self.after))
        deals[start:stop] = new
        return replace(facts, entries=tuple(accumulate(deals, self.after)))

    def rows_json(self, sheet: Tally) -> list[dict[str, object]]:
        return [{"points": row.points, "totals": row.totals} for row in sheet.rows]


G = TypeVar("G", bound=TallyGame)


class TallyFinals(Finals, frozen=True):
    def check_result(self, result: Result, decisive: bool) -> None:
        super().check_result(result, decisive)
        figures = self.signed(result).figures
        if figures and result.winner not in (None, leader(figures)) and not self.needs_winner(figures, decisive):
            raise Refusal(text("The higher score wins, and equal scores are a draw except in a knock-out."), "winner")


class TallyWords(GameWords, Generic[G]):
    """Each game gives its `arithmetic`, and its rules `in_sentences`."""

    def __init__(self, game: G) -> None:
        self.game = game

    @property
    def event_title(self) -> Words:
        return self.game.title

    @property
    def rules_title(self) -> Words:
        return self.game.title

    def arithmetic(self, deal: Any, names: Names) -> Words:
        """Say what happened in the deal, and how its points come about."""
        raise NotImplementedError

    def what_next(self, deal: Any, names: Names) -> Words:
        """Say what the players must do after this deal, if anything."""
        return ""

    def rules_text(self) -> list[Words]:
        return [said.words for said in self.in_sentences()]

    def entry_text(self, sheet: Tally, index: int, names: Names) -> Words:
        return self.arithmetic(sheet.rows[index].deal, names)


class TallyPaper(GamePaper, Generic[G]):
    DEALS_NOTE: ClassVar[Words] = text("The figures are the running totals.")

    def __init__(self, game: G) -> None:
        self.game = game

    def slip_columns(self) -> list[Words]:
        """Return the headings of what a table writes down for a deal, besides the scores."""
        return []

    def deal_table(self, sheet: Tally, names: Names, sides: Sequence[Words]) -> Table:
        totals = (Column(name, strong=True) for name in sides)
        columns = [Column("#"), Column(text("Arithmetic and result"), "text"), *totals]
        rows: list[list[Cell]] = []
        for number, row in enumerate(sheet.rows, 1):
            words = [self.game.words.arithmetic(row.deal, names)]
            if not row.counts:
                words.append(text("not counted: the match had ended"))
            rows.append([number, joined(words), *row.totals])
        breaks: frozenset[int] = frozenset()
        if self.game.segment:
            breaks = frozenset(range(self.game.segment, len(rows), self.game.segment))
        return Table(columns, rows, breaks=breaks)

    def rules_tables(self, *, draws: bool) -> tuple[list[Table], list[Words]]:
        scoring = Table([Column(text("Scoring"), "text")], [[line] for line in self.game.words.rules_text()])
        return [scoring, settings_table(text("The match"), shown(self.game.settings, self.game))], []

    def slip_text(self) -> SlipText:
        columns = self.slip_columns()
        if self.game.partnered:
            columns += [text("N-S total"), text("E-W total")]
        return SlipText(columns, self.game.title, sentences(self.game.words.rules_text()), self.game.max_deals)


class TallyJudge(Judge, Generic[G]):
    """This judge has no questions, but only the scoring to look up."""

    def __init__(self, game: G) -> None:
        self.game = game

    def rulings(self, *, draws: bool = True) -> Rulings:
        return Rulings(Dealt(decks=1, hand_size=len(PACK)), Order, {}, self.topics())

    def topics(self, *of_play: Topic) -> list[Topic]:
        return [*of_play, Topic(text("Scoring"), sentences(self.game.words.rules_text()))]
