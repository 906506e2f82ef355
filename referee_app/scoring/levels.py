"""Levels and the ladder. Arithmetic is in steps: 0 is the first level, len(ladder) is past the last."""

import unicodedata

from referee_app.i18n import text
from referee_app.refusal import Refusal, quoted

Ladder = tuple[str, ...]

LEVELS: Ladder = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "NT")
FULL_LADDER = LEVELS[:-1]

_ALIASES = {"11": "J", "12": "Q", "13": "K", "14": "A", "N": "NT", "无主": "NT"}


def plain(typed: str) -> str:
    """One spelling for what keyboards and input methods give: ８ is 8, k is K."""
    return "".join(unicodedata.normalize("NFKC", typed).upper().split())


def level_name(ladder: Ladder, step: int) -> str:
    return ladder[step] if step < len(ladder) else ladder[-1] + "+"


def spellings(ladder: Ladder) -> dict[str, int]:
    """Every way to type a level of this ladder, with its step."""
    steps = {level: step for step, level in enumerate(ladder)}
    steps |= {alias: steps[level] for alias, level in _ALIASES.items() if level in steps}
    past = len(ladder)
    steps |= {f"{spelling}+": past for spelling, step in steps.items() if step == past - 1}
    # The number pad counts on from 14.
    return steps | ({"15": past - 1, "16": past} if ladder[-1] == "NT" else {"15": past})


def step_of(ladder: Ladder, typed: str) -> int:
    if typed in ladder:
        return ladder.index(typed)
    step = spellings(ladder).get(plain(typed))
    if step is None:
        levels = " ".join(level_name(ladder, step) for step in range(len(ladder) + 1))
        raise Refusal(
            text("“{typed}” is not a level here. The levels are {levels}.", typed=quoted(typed), levels=levels)
        )
    return step


def canonical(typed: str) -> str:
    """A level's usual name, where no ladder is at hand."""
    return _ALIASES.get(plain(typed), plain(typed))


def score_line(ladder: Ladder, steps: tuple[int, int]) -> str:
    return f"{level_name(ladder, steps[0])}:{level_name(ladder, steps[1])}"


def level_cell(ladder: Ladder, step: int) -> int | str:
    """A number where it is one: Excel flags figures that are stored as text."""
    name = level_name(ladder, step)
    return int(name) if name.isdigit() else name
