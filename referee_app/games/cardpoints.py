"""Tractor on card points: a set number of deals, in which each side scores what it takes as attackers.

Duplicate is the same between teams of two pairs, on the same boards at both tables.
"""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar, Literal, Self

from msgspec.structs import asdict, replace

from referee_app.games.finals import Finals
from referee_app.games.game import Facts, Preset
from referee_app.games.paper import SlipText
from referee_app.games.results import Result
from referee_app.games.seats import NEXT_SEAT, SEAT_NAMES, Seat, Side
from referee_app.games.tally import SCORES
from referee_app.games.tractor.entries import Adjustment, TractorEntry
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.levels import level_cell, level_text
from referee_app.games.tractor.paper import (
    CONDUCT,
    IN_PLAY,
    TO_FILL_IN,
    TractorPaper,
    multipliers_table,
    penalties_table,
    settings_left_out,
)
from referee_app.games.tractor.prose import on_play, on_the_pack
from referee_app.games.tractor.rules import PointsRules, Rules
from referee_app.games.tractor.rules_text import (
    ON_POINTS,
    SETTINGS,
    fine_per_card_text,
    irregularities_text,
    multiplier_table,
    multipliers_text,
)
from referee_app.games.tractor.sheet import TractorSheet
from referee_app.games.tractor.words import TractorWords
from referee_app.games.words import Sentence, score_text, sentence
from referee_app.language.i18n import Words, counted, listed, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.tournament.measures import Measures
from referee_app.values import limits
from referee_app.values.settings import Setting, Settings, settings_table, shown
from referee_app.values.tables import Cell, Table

_USUAL_DEALS = 4
_ROWS_WITHOUT_LIMIT = 12
# These settings matter only where a side rises.
_FOR_LEVELS = (
    "takeover_levels",
    "attackers_cap",
    "bands",
    "must_play",
    "fall_back",
    "hook",
    "winning_lead",
    "nobody_declares",
    "equal_levels",
)
_COMPARED = {None: text("Not duplicate"), "totals": text("The sum of the totals"), "boards": text("Boards won")}
_SETTINGS: Settings = {
    **{name: setting for name, setting in SETTINGS.items() if name not in _FOR_LEVELS},
    "ladder": SETTINGS["ladder"]._replace(title=text("The deals' levels, in turn")),
    "max_deals": Setting(text("Deals in a match"), 1, limits.ENTRIES),
    "compare": Setting(text("Duplicate is won on"), choices=_COMPARED),
}
_SAME_BOARDS = text("Both tables of two teams play the same boards, so each team attacks once on every board.")
_USUAL = PointsRules(max_deals=_USUAL_DEALS)
# Fines can take a side below nothing, so such a final score is accepted.
_SIGNED_SCORES = SCORES._replace(below_zero=True)


class CardPoints(Tractor, frozen=True, tag="cardpoints"):
    MEASURES: ClassVar[Measures] = SCORES
    FINALS_KEY: ClassVar[str] = "scores"
    HAS_HOLDER: ClassVar[bool] = False

    rules: PointsRules = _USUAL
    compare: Literal["totals", "boards"] | None = None

    @property
    def title(self) -> Words:
        if self.duplicate:
            return text("Duplicate Tractor")
        return text("Tractor on card points")

    @property
    def duplicate(self) -> bool:
        return self.compare is not None

    @property
    def by_boards(self) -> bool:
        return self.compare == "boards"

    @property
    def board_count(self) -> int:
        return self.rules.max_deals or _ROWS_WITHOUT_LIMIT

    @property
    def heaviest_defeat(self) -> int | None:
        return None

    @property
    def settings(self) -> Settings:
        return _SETTINGS

    @property
    def values(self) -> Any:
        return SimpleNamespace(**asdict(self.rules), compare=self.compare)

    @property
    def finals(self) -> "PointsFinals":
        return PointsFinals(_SIGNED_SCORES, self.sides, self.allows_draws, self.by_boards, self.duplicate)

    @property
    def words(self) -> "PointsWords":
        return PointsWords(self)

    @property
    def paper(self) -> "PointsPaper":
        return PointsPaper(self)

    def presets(self) -> Mapping[str, Preset]:
        presets = {}
        for name, preset in super().presets().items():
            multipliers = [times for _, _, times in multiplier_table(rules_of(preset.game))]
            summary = text("The bottom counts ×{least} to ×{most}", least=min(multipliers), most=max(multipliers))
            presets[name] = preset._replace(summary=summary)
        return presets

    def with_rules(self, rules: Rules) -> Self:
        kept: dict[str, Any] = {name: value for name, value in asdict(rules).items() if name not in _FOR_LEVELS}
        kept["max_deals"] = rules.max_deals or self.rules.max_deals
        return replace(self, rules=PointsRules(**kept))

    def in_stage(self, max_deals: int | None, holder_wins: bool | None) -> Self:
        return super().in_stage(max_deals, None)

    def public(self) -> dict[str, object]:
        return {"rules": self.rules, "game": {"name": self.name, "compare": self.compare}}

    def check_entry(self, entry: TractorEntry) -> None:
        if isinstance(entry, Adjustment):
            raise Refusal(text("On card points there is no level to move. Enter a fine in the deal instead."))
        super().check_entry(entry)

    def check_facts(self, facts: Facts) -> None:
        if self.duplicate and facts.first_dealer not in (None, "N"):
            raise Refusal(text("In duplicate, North deals the first board at every table."), "first_dealer")
        super().check_facts(facts)

    def boards(self, sheet: TractorSheet) -> Sequence[tuple[int, int]]:
        boards = []
        for row in sheet.rows:
            if row.total is not None:
                ns_before, ew_before = row.before.steps
                ns_after, ew_after = row.after.steps
                boards.append((ns_after - ns_before, ew_after - ew_before))
        return boards

    def attackers_on(self, board: int) -> Side:
        # North deals the first board, and the deal passes round the table.
        if board % 2 == 0:
            return "ew"
        return "ns"

    def rows_json(self, sheet: TractorSheet) -> list[dict[str, object]]:
        return [{"total": row.total, "scores": row.after.steps, "next_dealer": row.after.dealer} for row in sheet.rows]


class PointsFinals(Finals, frozen=True):
    by_boards: bool
    duplicate: bool

    def check_result(self, result: Result, decisive: bool) -> None:
        super().check_result(result, decisive)
        if self.duplicate and result.winner and not result.finals:
            raise Refusal(text("In duplicate the two tables are compared, so the winner of one is not enough."))
        if self.by_boards and result.finals:
            raise Refusal(text("The tables are compared board by board, so enter this match deal by deal."))


class PointsWords(TractorWords):
    def __init__(self, game: CardPoints) -> None:
        super().__init__(game.rules)
        self.game = game

    @property
    def event_title(self) -> Words:
        return self.game.title

    @property
    def rules_title(self) -> Words:
        return self.game.title

    def figure_text(self, figure: int) -> Words:
        return score_text(figure)

    def rules_text(self) -> list[Words]:
        if not self.game.duplicate:
            return [ON_POINTS]
        return [ON_POINTS, _SAME_BOARDS]

    def in_sentences(self, *, draws: bool = True) -> list[Sentence]:
        ladder = self.rules.ladder
        deals = self.game.board_count
        length = counted(
            "A match has {n} deal, played at {levels}.",
            "A match has {n} deals, played in turn at {levels}.",
            deals,
            levels=listed(map(level_text, ladder[:deals])),
        )
        ending = [text("The higher score wins.")]
        if self.game.by_boards:
            ending = [_SAME_BOARDS, text("The team that does better on more boards wins.")]
        elif self.game.duplicate:
            ending = [_SAME_BOARDS, text("The team with more points over both tables wins.")]
        return [
            on_the_pack(self.rules),
            sentence([length, ON_POINTS], "max_deals", "ladder"),
            *(said.without(_FOR_LEVELS) for said in on_play(self.rules)),
            sentence(ending, "compare"),
        ]


class PointsPaper(TractorPaper):
    def __init__(self, game: CardPoints) -> None:
        super().__init__(game.rules)
        self.game = game

    def figure_cell(self, figure: int) -> Cell:
        return figure

    def rules_tables(self, *, draws: bool) -> tuple[list[Table], list[Words]]:
        left_out = settings_left_out(self.rules)
        notes = self.game.words.rules_text()
        if self.game.duplicate:
            notes.append(IN_PLAY)
        else:
            left_out.append("compare")
            notes.append(CONDUCT)
        rest = {name: setting for name, setting in self.game.settings.items() if name not in left_out}
        settings = settings_table(text("The match"), shown(rest, self.game.values))
        return [multipliers_table(self.rules), penalties_table(self.rules), settings], notes

    def slip_text(self) -> SlipText:
        rules = self.rules
        printed = []
        dealer: Seat = "N"
        for board in range(self.game.board_count):
            printed.append([SEAT_NAMES[dealer], level_cell(rules.ladder, board % len(rules.ladder))])
            dealer = NEXT_SEAT[dealer]
        columns = [*TO_FILL_IN, text("N-S total"), text("E-W total")]
        small_print = sentences(
            [ON_POINTS, multipliers_text(rules), fine_per_card_text(rules), *irregularities_text(rules)]
        )
        return SlipText(columns, self.game.title, small_print, self.game.board_count, printed)
