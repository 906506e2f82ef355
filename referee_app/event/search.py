"""Finding a pair by its number, by any of its names, or by their pinyin: zw finds 张伟."""

import os
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

from referee_app.event.name_order import SURNAMES
from referee_app.play.entrants import Entrant


class _Fit(Enum):
    """The ways in which a pair can fit what was typed, the best first."""

    NUMBER = auto()
    AS_WRITTEN = auto()
    PINYIN_AS_USUALLY_READ = auto()
    PINYIN_FROM_THE_START = auto()
    PINYIN_ANYWHERE = auto()


def find_pairs(pairs: Iterable[Entrant], typed: str) -> list[Entrant]:
    """Return the pairs that fit what was typed, the best first: by number, then by names as written, then by pinyin."""
    wanted = _folded(typed)
    by_fit: dict[_Fit, list[Entrant]] = {fit: [] for fit in _Fit}
    for pair in pairs:
        fit = _fit(pair, wanted)
        if fit is not None:
            by_fit[fit].append(pair)
    return [pair for fit in _Fit for pair in by_fit[fit]]


def _folded(words: str) -> str:
    """Drop case, width, accents, spaces and the apostrophes that input methods put between syllables."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    return "".join(char for char in letters if not (unicodedata.combining(char) or char.isspace() or char == "'"))


def _fit(pair: Entrant, wanted: str) -> _Fit | None:
    if wanted in ("", str(pair.number)):
        return _Fit.NUMBER
    former_names = [player.name for player in pair.former_players]
    names = [_folded(name) for name in (pair.name, *pair.names, *former_names)]
    with_unit = [*names, _folded(pair.unit)]
    if any(wanted in name for name in with_unit):
        return _Fit.AS_WRITTEN
    if not any("a" <= letter <= "z" for letter in wanted):
        return None
    sounding_alike = [name for name in names if _sounds_like(name, wanted)]
    # 王 can be read yu, but whoever types yjg means 杨建国 before 王建国.
    if any(wanted[0] in (name[0], _usual_initial(name[0])) for name in sounding_alike):
        return _Fit.PINYIN_AS_USUALLY_READ
    if sounding_alike:
        return _Fit.PINYIN_FROM_THE_START
    if any(_sounds_like(name[start:], wanted) for name in with_unit for start in range(len(name))):
        return _Fit.PINYIN_ANYWHERE
    return None


def _sounds_like(name: str, wanted: str) -> bool:
    """Say whether the name begins as typed, with each character as itself, its initial, or more of its syllable."""
    # These are the places in what was typed that the name's characters so far can lead to.
    reached = {0}
    for char in name:
        reached = {at + len(typed) for at in reached for typed in _typings(char) if wanted.startswith(typed, at)}
        if not reached or len(wanted) in reached:
            break
    return len(wanted) in reached


@cache
def _typings(char: str) -> frozenset[str]:
    """Return the ways to type a character. Every reading counts, since a surname often has the rarer one: 曾, 单."""
    readings = _readings(char)
    return frozenset({char, *(reading[:end] for reading in readings for end in range(1, len(reading) + 1))})


def _usual_initial(surname: str) -> str:
    return SURNAMES.get(surname, _readings(surname)[0])[0]


@cache
def _readings(char: str) -> list[str]:
    """Return a character's readings, the commonest first."""
    if char.isascii():
        return [char]
    # The dictionary of phrases is slow to load, and single characters do not need it.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    from pypinyin import Style, pinyin

    return pinyin(char, style=Style.NORMAL, heteronym=True)[0]
