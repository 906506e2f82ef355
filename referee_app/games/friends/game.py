"""Finding friends as a `Game`."""

from collections.abc import Mapping
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec.structs import asdict, replace

from referee_app.games.friends.checks import check_entry, check_sheet
from referee_app.games.friends.discipline import FriendsDiscipline
from referee_app.games.friends.entries import FriendsEntry, dealt_first_by, first_dealer
from referee_app.games.friends.paper import FriendsPaper
from referee_app.games.friends.sheet import FriendsRules, FriendsSheet, fold
from referee_app.games.friends.words import TITLE, FriendsWords
from referee_app.games.game import F, Facts, Game, Sheet
from referee_app.games.tractor.family import TractorFamily
from referee_app.games.tractor.large_table import FOR_FIXED_SIDES, LARGE_TABLES, settings_at
from referee_app.games.tractor.rules_text import SETTINGS, rules_name
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.values.limits import check_range
from referee_app.values.settings import Setting, Settings

if TYPE_CHECKING:
    from referee_app.games.guide import Guide
    from referee_app.games.judge import Judge

_SETTINGS: Settings = {
    "players": Setting(text("Players at a table"), LARGE_TABLES[0], LARGE_TABLES[-1]),
    **{name: setting for name, setting in SETTINGS.items() if name not in FOR_FIXED_SIDES},
    "bottom_size": SETTINGS["bottom_size"]._replace(title=text("Fewest cards in the bottom")),
    "short_side_bonus": Setting(
        text("A short side that wins"), choices={True: text("Rises one level more"), False: text("Rises as usual")}
    ),
}


class Friends(TractorFamily, frozen=True, tag="friends", kw_only=True, dict=True):
    ENTRIES: ClassVar[Any] = FriendsEntry
    SEATS: ClassVar[range] = LARGE_TABLES

    players: int = 6
    short_side_bonus: bool = True

    @property
    def title(self) -> Words:
        return TITLE

    @property
    def seats(self) -> int:
        return self.players

    def with_seats(self, seats: int) -> Self:
        return replace(self, players=seats)

    @cached_property
    def table_rules(self) -> FriendsRules:
        return FriendsRules(**settings_at(self.rules, self.players), short_side_bonus=self.short_side_bonus)

    @property
    def settings(self) -> Settings:
        return _SETTINGS

    @property
    def values(self) -> Any:
        return SimpleNamespace(**asdict(self.rules), players=self.players, short_side_bonus=self.short_side_bonus)

    @property
    def idle_settings(self) -> set[str]:
        """A preset may forbid overcalling the partner, and nobody need be warned of what a preset brings."""
        changed = {name for name in FOR_FIXED_SIDES if getattr(self.rules, name) != getattr(self.table_rules, name)}
        return changed - {"partner_overcalls"}

    def in_stage(self, max_deals: int | None, holder_wins: bool | None) -> Self:
        if not max_deals:
            return self
        return self.with_rules(replace(self.rules, max_deals=max_deals))

    def public(self) -> dict[str, object]:
        game = {"name": self.name, "players": self.players, "short_side_bonus": self.short_side_bonus}
        return {"game": game, "rules": self.rules}

    def to_rule_by(self) -> Mapping[str, tuple[Words, Game]]:
        return {
            f"{self.name}-{name}": (joined([TITLE, preset.title]), preset.game)
            for name, preset in self.presets().items()
        }

    def check(self) -> None:
        super().check()
        check_range(self.players, self.SEATS[0], self.SEATS[-1], text("Players at a table"), "players")

    @property
    def discipline(self) -> FriendsDiscipline:
        return FriendsDiscipline(self.words)

    @property
    def words(self) -> FriendsWords:
        return FriendsWords(self.table_rules, rules_name(self.rules))

    @property
    def paper(self) -> FriendsPaper:
        return FriendsPaper(self, self.table_rules, self.words)

    @property
    def judge(self) -> "Judge":
        from referee_app.games.friends.judge import FriendsJudge

        return FriendsJudge(self.words)

    def guide(self) -> "Guide":
        from referee_app.games.friends.guide import FriendsGuide

        return FriendsGuide(self.words)

    def check_entry(self, entry: FriendsEntry) -> None:
        check_entry(self.table_rules, entry)

    def check_facts(self, facts: Facts) -> None:
        super().check_facts(facts)
        if facts.first_dealer:
            raise Refusal(text("The key “{key}” is unknown here.", key="first_dealer"))
        check_sheet(self.table_rules, facts.entries)

    def fold(self, facts: Facts) -> FriendsSheet:
        return fold(self.table_rules, facts.entries)

    def with_entry(self, facts: F, index: int, entry: FriendsEntry, *, mend: bool) -> F:
        """An entry that names a dealer says who dealt first. Otherwise that stays as it was."""
        later = facts.entries[index:]
        if mend:
            later = later[1:]
        dealer = first_dealer([entry, *facts.entries])
        return replace(facts, entries=dealt_first_by([*facts.entries[:index], entry, *later], dealer))

    def without_entry(self, facts: F, index: int) -> F:
        rest = [*facts.entries[:index], *facts.entries[index + 1 :]]
        return replace(facts, entries=dealt_first_by(rest, first_dealer(facts.entries)))


def friends_of(game: Game) -> Friends:
    """Return the game as finding friends, for code that is only ever given that."""
    assert isinstance(game, Friends)
    return game


def sheet_of(sheet: Sheet) -> FriendsSheet:
    """Return the sheet as that of finding friends, for code that is only ever given that."""
    assert isinstance(sheet, FriendsSheet)
    return sheet
