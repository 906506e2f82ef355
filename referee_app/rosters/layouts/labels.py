"""Values that stand beside a label or alone: forms, and the unit or division written over a part of a list."""

import re
from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from referee_app.rosters.grid import Grid, filled_cells
from referee_app.rosters.layouts.columns import holds_people
from referee_app.rosters.layouts.headings import Role, is_heading, role_of
from referee_app.rosters.vocabulary.marks import mark_in, set_apart
from referee_app.rosters.vocabulary.names import DIVISION, is_team, is_unit, tidied
from referee_app.rosters.vocabulary.words import has_letters, without_private, words_in

_LABEL = re.compile(
    r"(?<![^\s,，;；])"  # It starts the line, or follows a stop.
    r"((?:\w\s{1,4}(?=\w[:：]))?"  # It may be padded: 单　位：
    r"[^\s:：,，;；]{1,20}(?: \w+)?) ?[:：]"  # 队员一： or Player 1:
)
_TRIMMINGS = re.compile(
    r"[(（][^()（）]*[)）]|"  # （盖章）
    r"^[一二三四五六七八九十\d]+ ?[、.．]|"  # 一、
    r"[【】\[\]:：_—=*#■●◆▲★]|代表队$|名单$"
)
_UNIT_IN_TITLE = re.compile(
    r"(?:^|[,，:：。！!年]|(?P<ours>我们))(?![我本各每])"
    r"(?P<unit>[^\W\d]{2,12}?(?:[处科室馆局厂院系]|(?<!干)部|中心|公司|车间|分工会))(?![室院])"
    # 我们保卫处想报…; or else 保卫处共报四对, 保卫处比赛报名表
    r"(?(ours).{0,30}报|(?:(?P<count>一?共报)|.{0,10}(?:报名表|报名如下|报.[对队组])))"
)
_ORGANISER = re.compile("[主承协]办")
_NO_SECTION = re.compile(
    r"[赛賽]|报名|[大动]会|地点|正式|"  # A title
    r"图片|表情| \d|[^\w ]|"  # A chat's picture, a time, or a sentence
    r"^[各请]|[一两]组"  # An instruction: 各单位, 两人一组
)


def labelled_fields(row: list[str]) -> list[tuple[str, str]]:
    """Return each label in a row that starts with one, with the text that follows it."""
    cells = filled_cells(row)
    for place, cell in enumerate(cells):
        if is_heading(cell):
            cells[place] = f"{cell.rstrip(':：')}："
    before, *parts = _LABEL.split("  ".join(cells))
    if before.strip() or not parts or not (is_heading(parts[0]) or parts[0].endswith("单位")):
        return []
    return [(label, value.strip(" ,，;；_\u3000")) for label, value in zip(parts[::2], parts[1::2], strict=True)]


def _trimmed(typed: str) -> str:
    return tidied(_TRIMMINGS.sub("", without_private(typed)))


def told_for_those_below(row: list[str]) -> dict[Role, str]:
    """Return the unit, division or pair's name that a row gives, as 单位：保卫处（盖章） does, or 保卫处 by itself."""
    told: dict[Role, str] = {}
    fields = labelled_fields(row)
    for label, typed in fields:
        value = _trimmed(re.split("；|  ", typed)[0])
        if _ORGANISER.match(label) or not has_letters(value):
            continue
        if label.endswith("单位") or role_of(label) == "unit":
            told["unit"] = value
        elif role_of(label) == "name":
            told["name"] = value
        elif label == "组别":
            told["division"] = value
    if told or any(_ORGANISER.match(label) for label, _ in fields):
        return told
    word = lone_word(row)
    if DIVISION.fullmatch(word):
        return {"division": word}
    if is_unit(word):
        return {"unit": word}
    if is_team(word):
        return {"name": word}
    return {}


def lone_word(row: list[str]) -> str:
    """Return the word that has a row to itself, unless it is a title, a heading, a prize or a mark."""
    filled = filled_cells(set_apart(cell)[0].strip("、 ") for cell in row if not cell.isdecimal())
    if len(filled) != 1:
        return ""
    word = _trimmed(filled[0])
    if _NO_SECTION.search(word) or is_heading(word) or mark_in(word) or not words_in(word):
        return ""
    return word


class TitleUnit(NamedTuple):
    """A unit that a title or a letter names. It `is_sure` if the words say that the pairs are its own."""

    is_sure: bool
    unit: str


def unit_in_title(title: str) -> TitleUnit | None:
    match = _UNIT_IN_TITLE.search(title)
    if not match:
        return None
    return TitleUnit(bool(match["ours"] or match["count"]), match["unit"])


def turned_upright(grid: Grid) -> Grid:
    """Turn a table that lies on its side, with a row for each player's seat and a column for each pair."""
    rows = [row for _, row in grid.table() if len(row) > 2]
    seats = [row for row in rows if role_of(row[0]) == "player" and holds_people(row[1:])]
    if len(seats) != 2:
        return grid
    columns = zip_longest(*rows, fillvalue="")
    return Grid(grid.name, {number: list(column) for number, column in enumerate(columns, 1)})


def form_as_lines(grid: Grid) -> Grid:
    """Put all that a form, with its labels down the side, says about one pair on a line, as a chat would have it."""
    labelled = {number: labelled_fields(row) for number, row in grid.rows.items() if (number, 0) not in grid.struck}
    labels_by_role = Counter[Role | None]()
    for fields in labelled.values():
        labels_by_role.update(role_of(label) for label, _ in fields)
    rows = dict(grid.rows)
    pair_row = None
    pair_has = Counter[Role | None]()
    for number, fields in labelled.items():
        if not fields:
            pair_row = None
            continue
        if len(rows[number]) > 1:
            rows[number] = ["；".join(f"{label}：{value}" for label, value in fields)]
        row_has = _halves_given(fields)
        if row_has["unit"] and labels_by_role["unit"] == 1 and not row_has["player"]:
            # A unit that is given once is everybody's, so it keeps its own line.
            continue
        if pair_row is None or any(row_has[role] and pair_has[role] >= 2 for role in ("name", "unit", "player")):
            pair_row = number
            pair_has = row_has
        else:
            rows[pair_row] = [f"{rows[pair_row][0]}；{rows.pop(number)[0]}"]
            pair_has += row_has
    return replace(grid, rows=rows)


def _halves_given(fields: list[tuple[str, str]]) -> Counter[Role | None]:
    """Count how much of a pair the fields fill in: a player is one half of the players, and any other part is whole."""
    halves = Counter[Role | None]()
    for label, value in fields:
        if role_of(label) == "player":
            halves["player"] += len(words_in(value))
        else:
            halves[role_of(label)] += 2
    return halves
