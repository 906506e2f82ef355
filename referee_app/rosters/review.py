"""What to check before a list is entered: repeats, namesakes, odd pairs, and units spelt two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.event.checks.entrants import check_entrant
from referee_app.language.i18n import Words, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import SEATED, Entrant, name_from, players_named
from referee_app.play.where import pair_place
from referee_app.rosters.rows import Line
from referee_app.rosters.vocabulary.marks import OTHER_GAME, TRACTOR
from referee_app.rosters.vocabulary.names import DIVISION, ORDINAL, UNIT_ENDING, key, may_be_person

_TITLE = re.compile("[比大联]赛|报名|名单|通知|[冠亚季]军|获得|报.对|[您你]")


class Candidate(NamedTuple):
    """A line as a pair. It goes in if `enter` is set, unless the referee says otherwise, and never with a `fault`."""

    row: int
    pair: Entrant
    notes: list[Words]
    enter: bool = True
    repeat: bool = False
    fault: Words | None = None
    source: str = ""

    @property
    def warning(self) -> Words:
        return text("{place}: {why}", place=row_place(self.row, self.source), why=sentences(self.notes))


def row_place(row: int, source: str = "") -> Words:
    return joined([source, text("Row {row}", row=row)])


def review(lines: Sequence[Line], entered: Sequence[Entrant] = (), *, alone: bool = False) -> list[Candidate]:
    """Return a candidate for each line. Nothing is merged or dropped here, since two people may share a name.

    With `alone`, partners are yet to be drawn, so one player on a line is as it should be.
    """
    # Where each name, pair and lot was first seen.
    seen: dict[object, Words] = {}
    for entrant in entered:
        place = pair_place(entrant.number)
        if entrant.is_one_person:
            place = text("No. {number}", number=entrant.number)
        for trait in _traits(entrant):
            seen.setdefault(trait, place)
    in_event = set(seen)
    taken = [line for line in lines if not line.left_out]
    names_players = any(line.players for line in taken)
    shared_names = _names_in_several_units(taken, entered)
    candidates = []
    for line in lines:
        pair = _pair_on(line, shared_names)
        if line.left_out:
            candidates.append(_left_out(line, pair, line.left_out))
            continue
        is_entered = _identity(pair) in in_event
        notes = [*line.doubts, *_repeats(pair, seen, is_entered=is_entered), *_implausible(line)]
        if names_players and len(pair.players) != SEATED and not (alone and len(pair.players) == 1):
            notes.append(text("Players named: {count}, not two.", count=len(pair.players)))
        if pair.lot and ("lot", pair.lot) in seen and not is_entered:
            where = seen["lot", pair.lot]
            notes.append(text("Lot {lot} is taken ({where}), so one will be drawn.", lot=pair.lot, where=where))
            pair = replace(pair, lot=None)
        fault = _fault(pair)
        if fault:
            notes = [fault]
        enter = fault is None and not is_entered
        candidates.append(Candidate(line.row, pair, notes, enter, _identity(pair) in seen, fault, line.source))
        for trait in _traits(pair):
            seen.setdefault(trait, row_place(line.row, line.source))
    return candidates


def _names_in_several_units(lines: Sequence[Line], entered: Sequence[Entrant]) -> set[str]:
    units_using = defaultdict(set)
    for line in lines:
        units_using[key(line.name)].add(key(line.unit))
    for entrant in entered:
        units_using[key(entrant.name)].add(key(entrant.unit))
    return {name for name, units in units_using.items() if name and len(units) > 1}


def _pair_on(line: Line, shared_names: set[str]) -> Entrant:
    """Where two units each have a 一队, the unit goes before that name, and before 二队 and the rest to match."""
    name = line.name
    if key(name) in shared_names or (shared_names and ORDINAL.fullmatch(name)):
        name = line.unit + name
    return Entrant(1, name or name_from(line.players), line.unit, line.lot, players=players_named(line.players))


def _left_out(line: Line, pair: Entrant, why: Words) -> Candidate:
    if line.post:
        what = text("“{words}” is kept, but not as a pair.", words=pair.name)
    else:
        what = text("“{words}” is left out.", words=pair.name)
    return Candidate(line.row, pair, [what, why], enter=False, source=line.source)


def _repeats(pair: Entrant, seen: dict[object, Words], *, is_entered: bool) -> Iterator[Words]:
    where = seen.get(_identity(pair))
    if where and is_entered:
        yield text("{name} is entered already ({where}), so it is left out.", name=pair.name, where=where)
    elif where:
        yield text("{name} seems to be listed twice ({where}).", name=pair.name, where=where)
    else:
        for kind, name in [("name", pair.name), *(("player", player) for player in pair.names)]:
            where = seen.get((kind, key(name)))
            if where:
                yield text("{name} is also named elsewhere ({where}): a namesake, or a repeat?", name=name, where=where)


def _implausible(line: Line) -> Iterator[Words]:
    for player in line.players:
        if not may_be_person(player):
            yield text("“{words}” does not look like a person's name.", words=player)
    for words in (line.name, line.unit):
        is_game = TRACTOR.fullmatch(words) or OTHER_GAME.fullmatch(words)
        if is_game or _TITLE.search(words) or DIVISION.fullmatch(words):
            yield text("“{words}” looks like a title, a game or a division, not a unit or a pair's name.", words=words)


def _identity(pair: Entrant) -> object:
    return "pair", tuple(sorted(map(key, pair.names))) or key(pair.name)


def _traits(pair: Entrant) -> list[object]:
    players = (("player", key(name)) for name in pair.names)
    return [_identity(pair), ("name", key(pair.name)), ("lot", pair.lot), *players]


def _fault(pair: Entrant) -> Words | None:
    try:
        check_entrant(pair)
    except Refusal as refusal:
        return refusal.why
    return None


def similar_units(units: Iterable[str]) -> dict[str, str]:
    """Map each spelling that may be another's unit, such as 财务 beside 财务处, to the fuller or commoner one."""
    counts = Counter(filter(None, units))
    stems: dict[str, list[str]] = defaultdict(list)
    for unit in counts:
        stem = UNIT_ENDING.sub("", key(unit))
        stems[stem if len(stem) > 1 else key(unit)].append(unit)
    similar: dict[str, str] = {}
    for spellings in stems.values():
        best = max(spellings, key=lambda unit: (len(key(unit)), counts[unit]))
        similar |= {unit: best for unit in spellings if unit != best}
    return similar
