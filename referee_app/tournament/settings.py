"""How a stage is paired and ranked. Field names are the keys of a stage in an event's JSON."""

from typing import Literal

from msgspec import Struct

from referee_app import limits
from referee_app.i18n import Words, listed, text
from referee_app.refusal import Refusal

System = Literal["swiss"]
SYSTEMS: tuple[System, ...] = ("swiss",)
Tiebreak = Literal["level_diff", "latest_level"]
DEFAULT_ROUNDS = 4


class StageSettings(Struct, frozen=True, forbid_unknown_fields=True):
    system: System
    planned_rounds: int = DEFAULT_ROUNDS
    minutes: int | None = 50
    match_points: tuple[int, int, int] = (2, 1, 0)
    tiebreaks: tuple[Tiebreak, ...] = ("level_diff", "latest_level")
    bye_diff: int = 0
    forfeit_diff: int = 0
    rematches: Literal["avoid", "allow"] = "avoid"
    unit_rounds: int = 0


STAGE_NAMES = {
    "planned_rounds": text("Number of rounds"),
    "minutes": text("Minutes a round"),
    "match_points": text("Points for a win, draw, loss"),
    "tiebreaks": text("Tie-breaks"),
    "bye_diff": text("Level difference for a bye"),
    "forfeit_diff": text("Level difference for a forfeit"),
    "rematches": text("Rematches"),
    "unit_rounds": text("Rounds with units kept apart"),
}
STAGE_RANGES = {
    "planned_rounds": (1, limits.ROUNDS),
    "minutes": (1, 999),
    "bye_diff": (0, 99),
    "forfeit_diff": (0, 99),
    "unit_rounds": (0, limits.ROUNDS),
}
MOST_MATCH_POINTS = 99
TIEBREAK_NAMES: dict[Tiebreak, Words] = {
    "level_diff": text("Level difference"),
    "latest_level": text("Latest level"),
}
REMATCH_CHOICES: dict[object, Words] = {"avoid": text("Avoided"), "allow": text("Allowed")}


def tiebreaks_text(tiebreaks: tuple[Tiebreak, ...]) -> Words:
    return listed(TIEBREAK_NAMES[name] for name in tiebreaks) if tiebreaks else text("Not used")


def stage_value(settings: StageSettings, name: str) -> Words | int:
    match name:
        case "match_points":
            return " / ".join(map(str, settings.match_points))
        case "tiebreaks":
            return tiebreaks_text(settings.tiebreaks)
        case "rematches":
            return REMATCH_CHOICES[settings.rematches]
    value = getattr(settings, name)
    return text("No limit") if value is None else int(value)


def check_settings(settings: StageSettings) -> None:
    for name, (low, high) in STAGE_RANGES.items():
        if (value := getattr(settings, name)) is not None:
            limits.check_range(value, low, high, STAGE_NAMES[name], name)
    for points in settings.match_points:
        limits.check_range(points, -MOST_MATCH_POINTS, MOST_MATCH_POINTS, STAGE_NAMES["match_points"], "match_points")
    win, draw, loss = settings.match_points
    if not (win >= draw >= loss and win > loss):
        raise Refusal(text("A win must be worth more than a loss, and a draw lie between them."), "match_points")
    if len(set(settings.tiebreaks)) != len(settings.tiebreaks):
        raise Refusal(text("A tie-break is listed twice."), "tiebreaks")
