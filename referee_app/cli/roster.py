"""`referee roster`: a sign-up list as pairs and warnings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from referee_app.desk.change import Change
from referee_app.desk.divisions.sharing_out import can_split
from referee_app.desk.people.sign_ups import SignUpList, import_sign_ups
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import unscheduled_text
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.language.spelling import plain
from referee_app.play.entrants import Entrant
from referee_app.reports.report import Report
from referee_app.rosters.account import leftover_warning, leftovers, mentions_in
from referee_app.rosters.doubts import layout_warnings
from referee_app.rosters.grid import check_size
from referee_app.rosters.layouts.layout import Layout
from referee_app.rosters.lines import lines_of
from referee_app.rosters.players import as_listed, player_lines
from referee_app.rosters.preview.batch import mostly_single
from referee_app.rosters.reading import are_parts_of_one_list, likeness, open_list
from referee_app.rosters.review import review, row_place, similar_units
from referee_app.rosters.rows import Line
from referee_app.values.tables import Cell, Column, Table

_LineReader = Callable[[Layout], list[Line]]
_SINGLES = text(
    "This is a list of single people, who are not seated until their partners are drawn in the window; "
    "if each name stands for a pair, use --as-pairs."
)


class Roster:
    """What some lists give. They are read as one, so that repeats across them are seen.

    With a `division`, only that one is taken. With `as_pairs`, a single name is a pair and needs no partner.
    With `players`, it is for a club night, and each person is taken alone.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        sheet: str | None,
        entered: Sequence[Entrant],
        division: str | None = None,
        *,
        as_pairs: bool = False,
        players: bool = False,
    ) -> None:
        self._division = division
        self._listed = SignUpList()
        self.pairs: list[Entrant] = []
        # The division of each of the pairs, or "".
        self.divisions: list[str] = []
        self.warnings: list[Words] = []

        read_lines = lines_of
        if players:
            read_lines = player_lines
            entered = as_listed(entered)
        lines, about_lists = _read_all(paths, sheet, read_lines)
        if division is not None:
            lines, about_division = _only_division(lines, division)
            about_lists += about_division
        of_singles = mostly_single(lines)
        needs_draw = of_singles and not (as_pairs or players)
        for line, candidate in zip(lines, review(lines, entered, alone=of_singles), strict=True):
            if candidate.fault:
                raise Refusal(candidate.fault).at(row_place(candidate.row)).at(candidate.source or str(paths[0]))
            if candidate.notes and not line.is_usual:
                self.warnings.append(candidate.warning)
            if candidate.enter:
                needs_partner = needs_draw and candidate.pair.is_one_person
                self._take(line, msgspec.structs.replace(candidate.pair, needs_partner=needs_partner))
            else:
                self._listed.add_left_out(line)
        check_size(pairs=len(self.pairs))

        self.warnings += about_lists
        for unit, usual in similar_units(pair.unit for pair in (*entered, *self.pairs)).items():
            self.warnings.append(text("“{unit}” and “{usual}” may be one unit.", unit=unit, usual=usual))
        if needs_draw:
            self.warnings.append(_SINGLES)

    def _take(self, line: Line, pair: Entrant) -> None:
        self._listed.add_pair(line, pair)
        self.pairs.append(pair)
        self.divisions.append(line.division)

    def entering(self, snapshot: Snapshot) -> Change:
        """Enter everybody in that event, which takes the name of the chosen division if it has none."""
        change = import_sign_ups(snapshot, self._listed.together())
        if self._division and not snapshot.event.division:
            return replace(change, event=msgspec.structs.replace(change.event, division=self._division))
        return change

    def warnings_once_entered(self, snapshot: Snapshot) -> list[Words]:
        warnings: list[Words] = []
        named = self._listed.pairs_by_division()
        if self._division is None and can_split(named, [snapshot]):
            why = text(
                "The list names divisions ({names}), but all its pairs went into this one event. "
                "To keep them apart, undo, and then use --division with an event for each.",
                names=listed(named),
            )
            warnings.append(why)
        unscheduled = unscheduled_text(snapshot)
        if unscheduled:
            warnings.append(unscheduled)
        return warnings

    def as_json(self) -> dict[str, object]:
        """Return the printed JSON, less its warnings. It has divisions, reserves and leaders only if there are any."""
        entrants = []
        for pair, division in zip(self.pairs, self.divisions, strict=True):
            entrant = {"name": pair.name, "players": pair.names, "unit": pair.unit, "lot": pair.lot}
            if division:
                entrant["division"] = division
            entrants.append(entrant)
        document: dict[str, object] = {"entrants": entrants}
        everybody = self._listed.together()
        if everybody.reserves:
            document["reserves"] = [{"name": person.name, "unit": person.unit} for person in everybody.reserves]
        if everybody.leaders:
            document["leaders"] = [{"name": person.name, "unit": person.unit} for person in everybody.leaders]
        return document


def read_roster(
    paths: Sequence[Path], sheet: str | None, entered: Sequence[Entrant]
) -> tuple[list[Entrant], list[Words]]:
    """Return the pairs and the warnings of those lists, read with no options."""
    roster = Roster(paths, sheet, entered)
    return roster.pairs, roster.warnings


def _only_division(lines: Sequence[Line], division: str) -> tuple[list[Line], list[Words]]:
    """Return the lines of one division, with a warning for each pair that is passed over because it names none."""
    pairs = [line for line in lines if not line.left_out]
    own = [line for line in pairs if plain(line.division) == plain(division)]
    if not own:
        known = dict.fromkeys(line.division for line in pairs if line.division)
        names = listed(known or ["–"])
        raise Refusal(text("The list has no division “{name}”. It has: {names}", name=quoted(division), names=names))
    own_units = {plain(line.unit) for line in own}
    kept = []
    warnings: list[Words] = []
    for line in lines:
        if plain(line.division) == plain(division):
            kept.append(line)
        elif line.division:
            continue
        elif not line.left_out:
            why = text("It has no division, so it is left out.")
            warnings.append(text("{place}: {why}", place=row_place(line.row, line.source), why=why))
        elif not line.post or not line.unit or plain(line.unit) in own_units:
            # Reserves and leaders who are named outside any division go where their unit plays.
            kept.append(line)
    return kept, warnings


def _read_all(paths: Sequence[Path], sheet: str | None, read_lines: _LineReader) -> tuple[list[Line], list[Words]]:
    """Return every file's lines, and the warnings about whole files. A file that is refused refuses them all."""
    if len(paths) == 1:
        return _read(paths[0], sheet, read_lines)
    lines: list[Line] = []
    about_lists: list[Words] = []
    for path in paths:
        its_lines, warnings = _read(path, sheet, read_lines)
        for line in its_lines:
            source = f"{path} · {line.source}" if line.source else str(path)
            lines.append(replace(line, source=source))
        about_lists += [text("{place}: {why}", place=str(path), why=why) for why in warnings]
    return lines, about_lists


def _read(path: Path, sheet: str | None, read_lines: _LineReader) -> tuple[list[Line], list[Words]]:
    layouts = open_list(path)
    chosen = [each for each in layouts if sheet in (None, each.grid.name)]
    if not chosen:
        sheets = listed(each.grid.name for each in layouts)
        why = text("There is no sheet “{name}”. The sheets are {names}.", name=quoted(sheet), names=sheets)
        raise Refusal(why).at(str(path))
    if not are_parts_of_one_list(chosen):
        chosen = chosen[:1]
    lines: list[Line] = []
    warnings: list[Words] = []
    for layout in chosen:
        own = read_lines(layout)
        if len(chosen) > 1:
            own = [replace(line, source=layout.grid.name) for line in own]
        lines += own
        warnings += layout_warnings(layout, own) + leftover_warning(leftovers(mentions_in(layout), own))
    if all(line.left_out for line in lines):
        raise Refusal(text("Nobody was found in the list.")).at(str(path))
    for other in layouts:
        if sheet is None and other not in chosen and likeness(other)[0]:
            warnings.append(text("The sheet “{name}” has pairs too; --sheet reads it.", name=other.grid.name))
    return lines, warnings


def roster_report(paths: Sequence[Path], pairs: Sequence[Entrant], divisions: Sequence[str] = ()) -> Report:
    titles = (text("Pair"), text("Players"), text("Unit"))
    columns = [Column("#"), *(Column(title, "text") for title in titles)]
    rows: list[list[Cell]] = [[n, pair.name, listed(pair.names), pair.unit] for n, pair in enumerate(pairs, 1)]
    if any(divisions):
        columns.append(Column(text("Division"), "text"))
        for row, division in zip(rows, divisions, strict=True):
            row.append(division)
    if any(pair.lot for pair in pairs):
        columns.append(Column(text("Lot")))
        for row, pair in zip(rows, pairs, strict=True):
            row.append(pair.lot)
    return Report(listed(path.name for path in paths), text("Sign-up list"), "", [Table(columns, rows)])
