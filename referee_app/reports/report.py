"""The description of a report: a title, tables of typed cells, notes and signature lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from referee_app.language.i18n import Language, Words, joined, render, text, text_in
from referee_app.reports.prose import Block, lines_of_prose
from referee_app.tournament.records import Kind
from referee_app.values.points import Points, number_text
from referee_app.values.tables import Table

MARKS: dict[Kind, Words] = {
    "win": text_in("crosstable", "W"),
    "draw": text_in("crosstable", "D"),
    "loss": text_in("crosstable", "L"),
    "bye": text_in("crosstable", "bye"),
    "sit_out": text_in("crosstable", "bye"),
    "annulled": text_in("crosstable", "void"),
    "forfeit_win": text_in("crosstable", "FW"),
    "forfeit_loss": text_in("crosstable", "FL"),
    "double_forfeit": text_in("crosstable", "FF"),
    "missed": "–",
    "not_due": "–",
    "pending": "…",
}
# A table has at most twelve players, so every later place ends in "th".
_FIRST_PLACES = {1: text("1st"), 2: text("2nd"), 3: text("3rd")}


def place_mark(place: int) -> Words:
    """Return the sign for a player's place at a table of individuals, such as "2nd"."""
    return _FIRST_PLACES.get(place) or text("{n}th", n=place)


@cache
def _mark(kind: Kind, language: Language) -> str:
    """Render a mark only once, since a large crosstable has thousands."""
    return render(MARKS[kind], language)


@dataclass(frozen=True, slots=True)
class Encounter:
    """One competitor's round in a crosstable. In `levels`, its own level comes before its opponent's.

    `company` names those whom it met. At a table of individuals, `levels` is the player's own figure, and `place` is
    where that puts the player at the table.
    """

    kind: Kind
    opponent: int | None
    levels: Words
    points: Points | None
    company: Words = ""
    place: int | None = None

    @property
    def mark(self) -> Words:
        """The sign for how it ended, such as "W" or "2nd"."""
        if self.place is None:
            return MARKS[self.kind]
        return place_mark(self.place)

    @property
    def aside(self) -> str:
        """What follows the score in brackets: the opponent's number, or the points that an individual's place gave."""
        if self.place is not None and self.points is not None:
            return f"({number_text(self.points)})"
        if self.opponent:
            return f"({self.opponent})"
        return ""

    def score(self, language: Language) -> str:
        """Return the result without the opponent, such as "W K:2"."""
        if self.place is not None:
            return render(joined([self.mark, self.levels]), language)
        return f"{_mark(self.kind, language)} {render(self.levels, language)}".strip()

    def render(self, language: Language) -> str:
        return f"{self.score(language)} {self.aside}".rstrip()


class TreeLine(NamedTuple):
    """A pair's line in a drawn tree. `match` is the round and table that it plays in there.

    `number` is the pair's number. `seeded` names its seed or its place in a crossing, where it enters the tree.
    A `vacant` line has no pair yet, and its name says who will come to it.
    """

    column: int
    row: int
    number: int | None
    name: Words
    score: Words = ""
    won: bool = False
    match: tuple[int, int] | None = None
    vacant: bool = False
    seeded: Words = ""


class Fork(NamedTuple):
    """A fork joins the lines in rows `top` and `bottom` of a column, and leads on to the next column at `middle`."""

    column: int
    top: int
    bottom: int
    middle: int


@dataclass(frozen=True)
class Tree:
    """A bracket laid out on a grid, from which it is both painted and put in cells.

    Each column is a round, and has one of the `titles`. The `captions` head the trees for lower places.
    `splits` has the rows where the grid may be cut into pages, each with the round of the one match that the cut parts.
    Where a cut falls between trees that no match joins, that round is given as the number of `titles`.
    """

    titles: Sequence[Words]
    lines: Sequence[TreeLine]
    forks: Sequence[Fork]
    captions: Sequence[TreeLine]
    rows: int
    splits: Mapping[int, int]

    def uprights(self) -> set[tuple[int, int]]:
        """Return the column and row of each place on the grid that has a fork's upright stroke on its right."""
        places = set()
        for fork in self.forks:
            for row in range(fork.top + 1, fork.bottom + 1):
                places.add((fork.column, row))
        return places


class Seated(NamedTuple):
    """One side of a table, as its slip names it."""

    seats: Words
    name: str = ""
    detail: Words = ""


@dataclass(frozen=True)
class Slip:
    """The paper that one table fills in by hand. A blank slip has no table and no names.

    A slip for individuals has no `sides`. Its `deals` have a column for each player, and end with the final figures.
    """

    table: int | None
    round: Words
    sides: Sequence[Seated]
    deals: Table
    final: Words
    question: Words
    signatures: Sequence[Words]
    small_print: Words


class Certificate(NamedTuple):
    """One winner's certificate. `home` is the winner's unit and pair, and `closing` says who gives it and when."""

    winner: Words
    home: Words
    body: Words
    award: Words
    closing: Sequence[Words]
    border: bool


class QrCard(NamedTuple):
    """A card with a QR code.

    `modules` are the code's rows of squares, which are dark where true. `typed` is what to type if it will not scan.
    """

    title: Words
    detail: Words
    modules: Sequence[Sequence[int]]
    typed: Sequence[str]
    advice: Words


class PlayerCard(NamedTuple):
    """The card that tells one player where to sit in each of the `rounds`, and with whom."""

    name: str
    detail: Words
    rounds: Table


class Subject(NamedTuple):
    """The player, pair, team or club member that a report is about. `players` is empty where the name is enough."""

    kind: Literal["player", "pair", "team", "member"]
    number: int
    name: str
    players: Words = ""


@dataclass(frozen=True)
class Report:
    """One document, described once for the screen, paper, the workbook, Word and the web page.

    `name` is short enough for a sheet's tab or a file. `status` says which round it is, and whether it is final.
    `slips`, `certificates` and each kind of `cards` say the same as the tables, in their shape on paper.
    The table cards mark the points of the `compass`, or else the numbers of the first seats.
    The `body` is prose, which comes before the `tables` and may have tables of its own among its paragraphs.
    A report that has a `title` is a formal paper. Those lines head it, in place of its event, name and details.
    It is set in a few sizes of type and has no time of printing. For `one_page`, its tables may take a smaller size.
    The reports that follow a `cover` are bound with it, and so share its page numbers.
    If `wall` is not 0, the report is for the wall: it fills its paper with large type.
    It then keeps to one page for up to that many rows, and takes more pages for more.
    The web page lists the reports that have a `subject` by name, and leads to each from wherever that name stands.
    """

    event: Words
    name: Words
    status: Words
    tables: Sequence[Table]
    notes: Sequence[Words] = ()
    signatures: Sequence[Words] = ()
    details: Words = ""
    bracket: Tree | None = None
    slips: Sequence[Slip] = ()
    certificates: Sequence[Certificate] = ()
    cards: Sequence[int] = ()
    compass: bool = True
    player_cards: Sequence[PlayerCard] = ()
    qr_cards: Sequence[QrCard] = ()
    title: Sequence[Words] = ()
    body: Sequence[Block] = ()
    one_page: bool = False
    cover: bool = False
    wall: int = 0
    subject: Subject | None = None

    @property
    def entry(self) -> Words:
        """What a booklet's contents call this report."""
        return joined([self.name, self.status])

    @property
    def prose(self) -> list[Words]:
        """The lines of the body, without its tables."""
        return [words for block in self.body for words in lines_of_prose(block)]

    @property
    def blocks(self) -> list[Block]:
        """The prose and the tables, in the order in which they are read."""
        return [*self.body, *self.tables]

    @property
    def all_tables(self) -> list[Table]:
        """The tables, with those that stand among the prose."""
        return [block for block in self.blocks if isinstance(block, Table)]
