"""A rule set, and the presets. Field names are the keys of an event's JSON."""

from functools import cached_property
from typing import ClassVar, Literal

from msgspec import Struct, field

from referee_app.cards.forms import all_forms, card_count
from referee_app.cards.ruling import Dealt
from referee_app.games.seats import Role
from referee_app.games.tractor.levels import FULL_LADDER, Ladder
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal, quoted

HOOK_LEVEL = "J"
DISQUALIFICATION_RISE = 5


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    """A run of totals, from `start` up to the next band's start. The lowest band has no start."""

    start: int | None = field(name="from")
    winner: Role
    rise: int


class Bands(Struct, frozen=True, forbid_unknown_fields=True):
    """The table of what each total gives. Every `step` points beyond the last band's start are one level more."""

    rows: tuple[Band, ...]
    step: int | None = None


class Hook(Struct, frozen=True, forbid_unknown_fields=True):
    """The levels to which declarers at J are sent when the bottom is captured with a jack."""

    trump_jack: str = "2"
    other_jack: str = "8"


class Rules(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    ON_POINTS: ClassVar[bool] = False

    decks: int = 3
    bottom_size: int = 6
    takeover_levels: int = 0
    attackers_cap: int | None = None
    bands: Bands | None = None
    multiplier: Literal["per_card", "doubling"] = "per_card"
    multiplier_per_card: int = 3
    multiplier_cap: int | None = None
    no_points_in_bottom: bool = False
    penalty_per_card: int = 10
    ladder: Ladder = FULL_LADDER
    must_play: tuple[str, ...] = ()
    fall_back: dict[str, str] = field(default_factory=dict)
    hook: Hook | None = None
    max_deals: int | None = None
    equal_levels: Literal["draw", "holder"] = "draw"
    throw: Literal["absolute", "by_form"] = "absolute"
    follow_triples: Literal["triples_first", "tractor_first"] = "triples_first"
    joker_declarations: Literal["none", "equal", "ranked"] = "none"
    partner_overcalls: bool = True
    suit_order: tuple[str, ...] = ()
    joker_needed: Literal["same_colour", "any"] | None = None
    winning_lead: int | None = None
    nobody_declares: Literal["same_dealer", "deal_passes"] = "same_dealer"
    throw_fine: Literal["at_fault", "taken_back"] = "at_fault"
    warnings_to_lose: int | None = None
    warnings_counted: Literal["event", "match"] = "event"

    @property
    def pack_points(self) -> int:
        return 100 * self.decks

    @property
    def hand_size(self) -> int:
        return (54 * self.decks - self.bottom_size) // 4

    @property
    def dealt(self) -> Dealt:
        return Dealt(self.decks, self.hand_size)

    @cached_property
    def bands_in_force(self) -> Bands:
        """The club's own bands, or else the standard ones for this number of decks."""
        if self.bands:
            return self.bands
        step = 20 * self.decks
        rows = (
            Band(None, "declarers", 3),
            Band(1, "declarers", 2),
            Band(step, "declarers", 1),
            Band(2 * step, "attackers", self.takeover_levels),
        )
        return Bands(rows, step)

    def verdict(self, total: int) -> tuple[Role, int]:
        """Return who wins a deal with this attackers' total, and by how many levels they rise."""
        bands = self.bands_in_force
        for band in reversed(bands.rows):
            if band.start is None or total >= band.start:
                break
        rise = band.rise
        if bands.step and band.start is not None and band is bands.rows[-1]:
            rise += (total - band.start) // bands.step
        if band.winner == "attackers" and self.attackers_cap is not None:
            rise = min(rise, self.attackers_cap)
        return band.winner, rise

    def awarded_rise(self, winner: Role) -> int:
        """Return the rise for a deal that the referee awards, which is that of the narrowest standard win."""
        if winner == "declarers":
            return 1
        return self.takeover_levels

    def bottom_multiplier(self, form: str) -> int:
        """Return what the bottom is multiplied by when the last trick was led in this form."""
        cards = card_count(form)
        if self.multiplier == "per_card":
            multiplier = cards * self.multiplier_per_card
        elif cards == 1:
            multiplier = 2
        else:
            # It doubles with each pair, and an odd card counts as a pair.
            pairs = (cards + 1) // 2
            multiplier = 2 * 2**pairs
        if self.multiplier_cap:
            return min(multiplier, self.multiplier_cap)
        return multiplier

    def playable_forms(self) -> list[str]:
        """Return the forms that fit in a hand, the commonest first."""
        return [form for form in all_forms(self.decks) if card_count(form) <= self.hand_size]

    def form_with(self, multiplier: int) -> str | None:
        """Return the commonest form that has this multiplier, or None if none has."""
        for form in all_forms(self.decks):
            if card_count(form) <= self.hand_size and self.bottom_multiplier(form) == multiplier:
                return form
        return None


class PointsRules(Rules, frozen=True):
    """The rules on card points: there are `max_deals` deals, at the ladder's levels in turn, and nobody rises."""

    ON_POINTS: ClassVar[bool] = True

    def awarded_total(self, winner: Role) -> int:
        """Return the attackers' total for a deal that the referee awards, which is that of the narrowest win."""
        takeover = next(band.start for band in self.bands_in_force.rows if band.winner == "attackers") or 0
        if winner == "attackers":
            return takeover
        return takeover - 5


DEFAULT_PRESET = "tournament-3"
PRESETS = {
    "tournament-3": Rules(),
    "titanic-3": Rules(
        multiplier_per_card=2, throw="by_form", follow_triples="tractor_first", joker_declarations="equal"
    ),
    "standard-2": Rules(decks=2, bottom_size=8, multiplier_per_card=2, throw="by_form", joker_declarations="ranked"),
    "quick-2": Rules(
        decks=2,
        bottom_size=8,
        takeover_levels=1,
        attackers_cap=4,
        multiplier="doubling",
        multiplier_per_card=2,
        must_play=("A",),
        fall_back={"A": "J"},
        throw="by_form",
        joker_declarations="ranked",
        partner_overcalls=False,
    ),
    "standard-4": Rules(decks=4, bottom_size=8, multiplier_per_card=2, throw="by_form", joker_declarations="ranked"),
}


def preset(name: object) -> Rules:
    if not isinstance(name, str) or name not in PRESETS:
        why = text("There is no preset “{name}”. The presets are {names}.", name=quoted(name), names=", ".join(PRESETS))
        raise Refusal(why)
    return PRESETS[name]


def preset_matching(rules: Rules) -> str | None:
    """Return the name of the preset that has exactly these rules, or None for house rules."""
    for name, known in PRESETS.items():
        if known == rules:
            return name
    return None
