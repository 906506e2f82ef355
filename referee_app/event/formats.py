"""The usual ways to put stages together, with good defaults for a number of pairs."""

from collections.abc import Sequence
from math import ceil

from referee_app.event.model import Stage
from referee_app.i18n import Text, counted, text
from referee_app.tournament.knockout import depth_for
from referee_app.tournament.round_robin import rounds_for
from referee_app.tournament.settings import is_grouped

FORMAT_NAMES = {
    "swiss": text("Swiss"),
    "round_robin": text("Round robin"),
    "knockout": text("Knock-out"),
    "swiss+knockout": text("Swiss, then knock-out"),
    "groups+knockout": text("Groups, then knock-out"),
}
# For slips, pairing and finding seats between rounds; and for a round without a time limit.
_CHANGEOVER_MINUTES, _UNTIMED_MINUTES = 10, 60


def stages_of(name: str, pairs: int, minutes: int | None) -> tuple[Stage, ...]:
    cut = 8 if pairs >= 16 else 4 if pairs >= 6 else 2
    stages = {
        "swiss": Stage("swiss", minutes=minutes),
        "round_robin": Stage("round_robin", minutes=minutes),
        "groups": Stage("round_robin", minutes=minutes, groups=max(2, 2 ** max(0, (pairs // 3).bit_length() - 1))),
        "knockout": Stage(
            "knockout", minutes=minutes, third_place=True, size=cut if name == "swiss+knockout" else None
        ),
    }
    return tuple(stages[part] for part in name.split("+"))


def format_of(stages: Sequence[Stage]) -> str:
    return "+".join("groups" if is_grouped(stage) else stage.system for stage in stages)


def likely_length(stages: Sequence[Stage], pairs: int) -> tuple[int, int]:
    """Rounds at most, and minutes, for so many pairs."""
    rounds = minutes = 0
    for stage in stages:
        pairs = min(pairs, stage.size or pairs)
        groups = max(1, min(stage.groups, pairs // 2))
        own = {
            "swiss": stage.planned_rounds,
            "round_robin": rounds_for(ceil(pairs / groups)),
            "knockout": depth_for(pairs) * stage.best_of,
        }[stage.system]
        rounds, minutes = rounds + own, minutes + own * ((stage.minutes or _UNTIMED_MINUTES) + _CHANGEOVER_MINUTES)
        pairs = min(pairs, groups * stage.advance) if is_grouped(stage) else pairs
    return rounds, minutes - _CHANGEOVER_MINUTES


def length_text(stages: Sequence[Stage], pairs: int) -> Text:
    rounds, minutes = likely_length(stages, pairs)
    hours = max(1, round(minutes / 30)) / 2
    return counted("{n} round · about {hours} h", "{n} rounds · about {hours} h", rounds, hours=f"{hours:g}")
