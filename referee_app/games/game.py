"""What every game offers to the rest of the program.

A `Game` holds its settings and scores a match. Its other roles are small objects, each described in the module of its
name: `game.finals`, `game.discipline`, `game.words`, `game.paper`, `game.judge` and `game.guide()`.

Other code tells games apart by their traits, such as `partnered` or `duplicate`. The exceptions know a game by name:
each game's own widgets in `ui.games`, the public JSON, whose keys were made for Tractor, and the command's `--rules`.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from referee_app.games.discipline import Discipline
from referee_app.games.finals import Finals
from referee_app.games.judge import Judge
from referee_app.games.paper import GamePaper
from referee_app.games.results import Outcome, Result, leader
from referee_app.games.seats import Seat, Side
from referee_app.games.words import GameWords
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.tournament.measures import Measures
from referee_app.values.settings import Settings, check_ranges

if TYPE_CHECKING:
    from referee_app.games.guide import Guide

# This key tells the kinds of entry apart in the event file.
TAG = "$entry"


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field=TAG):
    """One line of a sheet: a deal's facts, or something that the referee did."""


class Facts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """What is recorded at a table. A match is these, with who sat there."""

    entries: tuple[Any, ...] = ()
    closed: bool = False
    result: Result | None = None
    first_dealer: Seat | None = None
    fines: tuple[Any, ...] = ()


F = TypeVar("F", bound=Facts)


class Amendment(NamedTuple):
    """New facts for a match, with the words for the record. `alters` says that it changes what was entered."""

    facts: Any
    what: Words
    was: Words | None = None
    now: Words | None = None
    alters: bool = False


class SheetRow(Protocol):
    @property
    def counts(self) -> bool: ...


class Sheet(Protocol):
    """A match's entries with their arithmetic. `figures` are each side's so far, after so many `deals`."""

    @property
    def rows(self) -> Sequence[SheetRow]: ...
    @property
    def figures(self) -> tuple[int, ...]: ...
    @property
    def deals(self) -> int: ...
    @property
    def ended(self) -> bool: ...


class Preset(NamedTuple):
    title: Words
    summary: Words
    game: "Game"


class Game(Struct, frozen=True, forbid_unknown_fields=True, tag_field="name", kw_only=True):
    """A game with its settings. It is frozen, and keeps nothing of any match.

    Its fields are stored in the event's file. Its roles are made when they are asked for, and are never stored.
    """

    # This is the type of the game's entries, or a union of several.
    ENTRIES: ClassVar[Any]
    MEASURES: ClassVar[Measures]
    # These are what the public JSON calls a match's entries and a result's finals.
    ENTRIES_KEY: ClassVar[str] = "game_deals"
    FINALS_KEY: ClassVar[str] = "scores"
    HAS_PENALTIES: ClassVar[bool] = False
    # In a game with a holder, one side is to deal next, and so can win on equal figures.
    HAS_HOLDER: ClassVar[bool] = False
    # A game whose number of players can be chosen gives the choices here. Its settings may narrow the `table_sizes`.
    SEATS: ClassVar[range] = range(0)

    # The game and its settings

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def title(self) -> Words:
        raise NotImplementedError

    @property
    def seats(self) -> int:
        return 4

    @property
    def table_sizes(self) -> range:
        """These are the numbers of players that a table can have, with the game's other settings as they are."""
        return self.SEATS or range(self.seats, self.seats + 1)

    @property
    def partnered(self) -> bool:
        """A partnered game has two fixed sides, so an event of pairs can be played in it."""
        return False

    @property
    def sides(self) -> int:
        """This is the number of figures in a match. Without fixed partners, each player is a side."""
        if self.partnered:
            return 2
        return self.seats

    @property
    def measures(self) -> Measures:
        """These are the words for its figures in a ranking, which differ where each player scores alone."""
        if self.partnered:
            return self.MEASURES
        return self.MEASURES.for_individuals()

    @property
    def allows_draws(self) -> bool:
        return True

    @property
    def duplicate(self) -> bool:
        """In duplicate, teams of two pairs play the same boards at both tables."""
        return False

    @property
    def by_boards(self) -> bool:
        """A duplicate meeting may be won on the number of boards won, and not on the totals."""
        return False

    @property
    def board_count(self) -> int:
        """In duplicate, each table is to play this many boards."""
        return 0

    @property
    def heaviest_defeat(self) -> int | None:
        """This is the widest margin by which a match can be lost, or None if the scores have no such bound."""
        return None

    @property
    def settings(self) -> Settings:
        """These are the settings that may still change once a sheet is begun. Each is an attribute of `values`."""
        raise NotImplementedError

    @property
    def values(self) -> Any:
        return self

    @property
    def idle_settings(self) -> set[str]:
        """The settings that are not at their default, and have no effect beside the others."""
        return set()

    @property
    def for_a_mark(self) -> object:
        """The game as it goes into the mark of a sheet, by which a phone's confirmation is stored."""
        return self

    def presets(self) -> Mapping[str, Preset]:
        return {}

    def with_seats(self, seats: int) -> Self:
        return self

    def in_stage(self, max_deals: int | None, holder_wins: bool | None) -> Self:
        """Return the game with a stage's own way to end a match. None leaves a setting as the game has it."""
        raise NotImplementedError

    def public(self) -> dict[str, object]:
        """Return the game's keys in an event's JSON."""
        return {"game": self}

    def to_rule_by(self) -> Mapping[str, tuple[Words, "Game"]]:
        """Return the games to choose from for rulings without an event. Those that are played alike share a key."""
        presets = {name: (preset.title, preset.game) for name, preset in self.presets().items()}
        return presets or {self.name: (self.title, self)}

    def check(self) -> None:
        """Refuse settings that cannot be."""
        check_ranges(self.settings, self.values)

    # Its other roles

    @property
    def finals(self) -> Finals:
        return Finals(self.MEASURES, self.sides, self.allows_draws)

    @property
    def discipline(self) -> Discipline:
        return Discipline()

    @property
    def words(self) -> GameWords:
        raise NotImplementedError

    @property
    def paper(self) -> GamePaper:
        raise NotImplementedError

    @property
    def judge(self) -> Judge:
        raise NotImplementedError

    def guide(self) -> "Guide | None":
        """Return the guide for entering deals from a phone. Without one, a table sends only its final figures."""
        return None

    # Scoring a match

    def check_entry(self, entry: Any) -> None:
        """Refuse an entry that cannot be, whatever came before it."""
        raise NotImplementedError

    def check_facts(self, facts: Facts) -> None:
        """Refuse facts whose entries are each sound, but do not fit together."""
        if facts.fines:
            raise Refusal(text("This deal is of another game."))

    def fold(self, facts: Facts) -> Sheet:
        """Work out the match's sheet. For checked facts this never raises: an entry that cannot count is marked so."""
        raise NotImplementedError

    def outcome_at(self, sheet: Any) -> Outcome:
        """Return the outcome that the match has if it ends as the sheet stands."""
        return Outcome(sheet.figures, leader(sheet.figures))

    def boards(self, sheet: Any) -> Sequence[tuple[int, int]]:
        """In duplicate, return both sides' scores on each board that has been played."""
        return ()

    def attackers_on(self, board: int) -> Side:
        """In duplicate, return the side that attacks on a board. Boards count from 0."""
        raise NotImplementedError

    def holder(self, sheet: Any) -> Side | None:
        """Return the side that is to deal next, in a game that has a holder."""
        return None

    def with_entry(self, facts: F, index: int, entry: Any, *, mend: bool) -> F:
        """Return the facts with `entry` put before the one at `index`, or with `mend` in its place."""
        raise NotImplementedError

    def without_entry(self, facts: F, index: int) -> F:
        raise NotImplementedError

    def rows_json(self, sheet: Any) -> list[dict[str, object]]:
        """Return each entry's arithmetic, for the command's JSON."""
        raise NotImplementedError
