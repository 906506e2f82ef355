"""Why a pairing departs from first against second, third against fourth."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct

from referee_app.language.i18n import Text, Words, text
from referee_app.tournament.contenders import Contender, Pairing

ReasonKind = Literal[
    "met",
    "same_unit",
    "rematch_below",
    "clash_below",
    "seated_above",
    "forced_rematch",
    "forced_unit",
    "had_bye",
    "bye_would_clash",
    "by_hand",
    "left",
]

# A large unit can be passed over hundreds of times; the nearest few tell the story.
_MOST_REASONS = 4


class Reason(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One reason for a table or a bye. `pair` is the one passed over, or for a forced clash the opponent."""

    kind: ReasonKind
    pair: int
    round: int | None = None


def table_reasons(field: Sequence[Contender], tables: Sequence[Pairing]) -> list[tuple[Reason, ...]]:
    """Return the reasons for each table, as seen from its upper pair."""
    seated = {pair.number for pair in chain.from_iterable(tables)}
    waiting = [pair for pair in field if pair.number in seated]
    natural_opponent = _natural_opponents(waiting)
    units_apart = any(pair.unit for pair in field)
    explained = []
    for upper, lower in tables:
        # The upper pair is always the highest that is still waiting.
        del waiting[0]
        position = next(index for index, pair in enumerate(waiting) if pair is lower)
        passed_over = waiting[: min(position, _MOST_REASONS)]
        reasons = [_passed_over(upper, pair, units_apart) for pair in passed_over]
        del waiting[position]
        if not reasons and natural_opponent[upper.number] is not lower:
            reasons.append(Reason("seated_above", natural_opponent[upper.number].number))
        if lower.number in upper.met:
            reasons.append(Reason("forced_rematch", lower.number, upper.met[lower.number]))
        if upper.shares_unit(lower):
            reasons.append(Reason("forced_unit", lower.number))
        explained.append(tuple(reasons))
    return explained


def _natural_opponents(field: Sequence[Contender]) -> dict[int, Contender]:
    """Return whom each pair would meet if first played second, third played fourth, and so on."""
    opponents = {}
    for position in range(0, len(field), 2):
        upper, lower = field[position : position + 2]
        opponents[upper.number] = lower
        opponents[lower.number] = upper
    return opponents


def _passed_over(upper: Contender, pair: Contender, units_apart: bool) -> Reason:
    if pair.number in upper.met:
        return Reason("met", pair.number, upper.met[pair.number])
    if upper.shares_unit(pair):
        return Reason("same_unit", pair.number)
    if units_apart:
        return Reason("clash_below", pair.number)
    return Reason("rematch_below", pair.number)


def bye_reasons(field: Sequence[Contender], bye: Contender) -> tuple[Reason, ...]:
    """Say why the bye did not go to the pairs that rank lower, from the last one up."""
    below = field[field.index(bye) + 1 :]
    reasons = []
    for pair in reversed(below[-_MOST_REASONS:]):
        if pair.byes > bye.byes:
            reasons.append(Reason("had_bye", pair.number))
        else:
            reasons.append(Reason("bye_would_clash", pair.number))
    return tuple(reasons)


def reason_text(reason: Reason, upper: Words, name_of: Callable[[int], Words]) -> Text:
    names = {"a": upper, "b": name_of(reason.pair), "round": reason.round}
    match reason.kind:
        case "met":
            return text("{a} and {b} already met in round {round}.", **names)
        case "same_unit":
            return text("{a} and {b} are of one unit.", **names)
        case "rematch_below":
            return text("{a} against {b} would force a rematch further down.", **names)
        case "clash_below":
            return text("{a} against {b} would force a rematch or a table of one unit further down.", **names)
        case "seated_above":
            return text("{b}, the natural opponent of {a}, is seated at a higher table.", **names)
        case "forced_rematch":
            return text("A rematch of round {round}: no pairing has fewer.", **names)
        case "forced_unit":
            return text("Both pairs are of one unit: no pairing does better.", **names)
        case "had_bye":
            return text("{b} ranks lower but has already had a bye.", **names)
        case "bye_would_clash":
            return text("A bye for {b} would force a rematch or a table of one unit.", **names)
        case "by_hand":
            return text("Seated by the referee.")
        case "left":
            return text("{b} has left, and forfeits the matches that it still had.", **names)
