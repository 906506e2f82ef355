"""Pairs in the order of their names, as in a Chinese dictionary."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from referee_app.play.entrants import Entrant

# Surnames that are not read as the character usually is.
SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "查": "zha", "朴": "piao", "乐": "yue",
    "盖": "ge", "缪": "miao", "翟": "zhai", "覃": "qin", "尉": "yu", "种": "chong", "召": "shao", "沈": "shen",
}  # fmt: skip


def in_name_order(pairs: Iterable[Entrant]) -> list[Entrant]:
    return sorted(pairs, key=_key)


def _key(pair: Entrant) -> list[tuple[str, str, int]]:
    """Sort syllable by syllable, keeping 张 apart from 章, and put 2队 before 10队."""
    key: list[tuple[str, str, int]] = []
    for digits, letters in re.findall(r"(\d+)|([^\W\d_]+)", unicodedata.normalize("NFKC", pair.name).casefold()):
        if digits:
            key.append(("", "", int(digits)))
            continue
        syllables = _reader()(letters)
        if letters[0] in SURNAMES and letters in pair.names:
            syllables[0] = SURNAMES[letters[0]]
        key += [(sound, char, 0) for sound, char in zip(syllables, letters, strict=True)]
    return key


def sounds_of(name: str) -> tuple[str, ...]:
    """Return a name's syllables without their tones, which are the same for 张伟, 张玮 and 張偉."""
    return tuple(_reader()(name))


@cache
def _reader() -> Callable[[str], list[str]]:
    from pypinyin import lazy_pinyin, load_phrases_dict
    from pypinyin.phrases_dict import phrases_dict

    # The search starts pypinyin without its phrases, and 重庆 or 长江 is misread without them.
    load_phrases_dict(phrases_dict)
    # Its types allow only a string for what is not Chinese, though a list gives one item for each letter.
    return lambda letters: lazy_pinyin(letters, errors=list)  # type: ignore[arg-type]
