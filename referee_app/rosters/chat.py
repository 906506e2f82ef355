"""A list with a pair to a line and no columns, such as a group chat's numbered list (接龙)."""

import re

from referee_app.rosters.grid import Grid
from referee_app.rosters.names import is_person, is_unit, people, tidied, without_phones

NUMBERED = re.compile(r"\s*(?:[(（]?(\d{1,4})\s*[.．、)）:：](?!\d{1,2}[.月])|([①-⑳])|(\d{1,4})(?=\s+\S|\s*$))\s*")
_BRACKETS = re.compile(r"[(（【\[]([^()（）【】\[\]]*)[)）】\]]")
_LABEL = re.compile(r"^([^:：]{1,200})[:：]")
_EXAMPLE = re.compile(r"#|例\s|例[:：如]|示例|格式")


def in_columns(lines: Grid) -> Grid:
    """Number, name, two players, unit. A line that is no entry stays whole, in the first column."""
    whole = {number: " ".join(filter(None, row)) for number, row in lines.rows.items()}
    numbered = sum(bool(NUMBERED.match(line)) for line in whole.values()) >= max(1, len(whole) / 4)
    rows = {}
    for number, line in whole.items():
        mark = NUMBERED.match(line) if numbered else None
        rest = line[mark.end() :] if mark else line
        name, players, unit = _parts(rest)
        two_people = len(players) == 2 and all(map(is_person, players))
        if _EXAMPLE.match(rest) or not (mark or two_people or not (numbered or _is_prose(rest))):
            rows[number] = [line]
        else:
            first, *others = players or [""]
            rows[number] = [mark[mark.lastindex or 0] if mark else "", name, first, "、".join(others), unit]
    return Grid(lines.name, rows)


def _is_prose(line: str) -> bool:
    return bool(re.search("[。！!？?]|报名|名单|接龙|通知|比赛", line))


def _parts(line: str) -> tuple[str, list[str], str]:
    line = without_phones(line)
    name = unit = ""
    if (aside := _BRACKETS.search(line)) and len(people(aside[1])) < 2:
        unit, line = tidied(aside[1]), _BRACKETS.sub(" ", line)
    elif aside:
        line = f"{line[: aside.start()]}:{aside[1]} {line[aside.end() :]}"
    if label := _LABEL.match(line):
        name, line = tidied(label[1]), line[label.end() :]
        if is_unit(name) and not unit:
            name, unit = "", name
    words = people(line)
    if not unit and len(words) > 1 and (found := next(filter(is_unit, words), "")):
        unit = words.pop(words.index(found))
    if (
        not name
        and words
        and (len(words) > 2 or len(words) == 1)
        and not is_person(words[0])
        and not words[0].isascii()
    ):
        name = words.pop(0)
    if not name and (found := next((word for word in words if word.endswith(("队", "隊", "组合"))), "")):
        name = words.pop(words.index(found))
    if not unit and len(words) > 2 and not is_person(words[-1]):
        unit = words.pop()
    return name, words, unit
