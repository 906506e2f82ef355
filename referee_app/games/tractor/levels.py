"""Levels and the ladder. Arithmetic is in steps: 0 is the first level, len(ladder) is past the last."""

from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain

Ladder = tuple[str, ...]

LEVELS: Ladder = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "NT")
FULL_LADDER = LEVELS[:-1]

_ALIASES = {"11": "J", "12": "Q", "13": "K", "14": "A", "N": "NT", "无主": "NT"}


def level_name(ladder: Ladder, step: int) -> str:
    """Return a step's level as files spell it, such as "10", "K", or "A+" for past the last."""
    if step < len(ladder):
        return ladder[step]
    return ladder[-1] + "+"


def spellings(ladder: Ladder) -> dict[str, int]:
    """Return every way to type a level of this ladder, each with its step."""
    steps = {level: step for step, level in enumerate(ladder)}
    for alias, level in _ALIASES.items():
        if level in steps:
            steps[alias] = steps[level]
    past_the_last = len(ladder)
    last = past_the_last - 1
    for spelling, step in list(steps.items()):
        if step == last:
            steps[f"{spelling}+"] = past_the_last
            steps[f"过{spelling}"] = past_the_last
    # The number pad counts on from 14.
    if ladder[-1] == "NT":
        steps["15"] = last
        steps["16"] = past_the_last
    else:
        steps["15"] = past_the_last
    return steps


def settled_step(ladder: Ladder, typed: str) -> int | None:
    """Return the step of a level as it is being typed, or None while more digits could follow, as after "1"."""
    known = spellings(ladder)
    if any(level.startswith(typed) and level.removeprefix(typed).isdigit() for level in known):
        return None
    return known.get(typed)


def step_of(ladder: Ladder, typed: str) -> int:
    """Return the step of a level as somebody typed it, and refuse one that is not on the ladder."""
    if typed in ladder:
        return ladder.index(typed)
    step = spellings(ladder).get(plain(typed))
    if step is None:
        levels = joined((step_text(ladder, step) for step in range(len(ladder) + 1)), " ")
        why = text("“{typed}” is not a level here. The levels are {levels}.", typed=quoted(typed), levels=levels)
        raise Refusal(why)
    return step


def canonical(typed: str) -> str:
    """Return the usual name of a typed level, for where no ladder is at hand."""
    return _ALIASES.get(plain(typed), plain(typed))


def level_text(name: str) -> Words:
    """Return a level as people read it. "NT" and "A+" are only the files' spelling, and the English one."""
    if name.endswith("+"):
        return text("{level}+", level=level_text(name.removesuffix("+")))
    if name == "NT":
        return text_in("level", "NT")
    return name


def step_text(ladder: Ladder, step: int) -> Words:
    return level_text(level_name(ladder, step))


def level_cell(ladder: Ladder, step: int) -> int | Words:
    """Return a level for a table, as a number where it is one, because Excel flags numbers stored as text."""
    name = level_name(ladder, step)
    if name.isdigit():
        return int(name)
    return level_text(name)
