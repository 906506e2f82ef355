"""Tables as the web page lists them on a phone, with each row stacked so that nothing scrolls sideways."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from referee_app.games.seats import SIDE_NAMES
from referee_app.language.i18n import text
from referee_app.language.widths import display_width
from referee_app.reports.columns import NOTES, NUMBER, PLAYERS, ROUND, SITS_OUT, TABLE, TEAM, UNIT
from referee_app.reports.render.web.laptop import rule_above
from referee_app.reports.render.web.stacking import NameLine, Stacking, in_one_half, lists_deals, stacking_of
from referee_app.reports.render.web.words import WebWords
from referee_app.values.tables import DIAGONAL, Table

# Anything up to this many letters wide fits on a line, even with the text at twice its size.
_FITS_A_LINE = 10
_NO_BREAK = "\N{NO-BREAK SPACE}"
# A line may end with this dot, but never begins with it.
_DOT = f"{_NO_BREAK}· "
# The words in these columns make sense without a label.
_SELF_EVIDENT = (
    *(column.title for column in (PLAYERS, UNIT, TEAM, NOTES)),
    text("Result"),
    text("Arithmetic and result"),
    text("Award"),
    text("Got as far as"),
)


def stacked_table(words: WebWords, table: Table) -> Iterator[str]:
    if lists_deals(table):
        yield from _deals_by_match(words, table)
    else:
        table = in_one_half(table)
        yield from _StackedRows(words, table, stacking_of(table.columns)).whole_table()


def _deals_by_match(words: WebWords, table: Table) -> Iterator[str]:
    """Fold the deals away by round and then by match, since a large event has thousands."""
    deals = replace(table, breaks=frozenset())
    # The first four columns are the round, the table and the two sides.
    stacked = _StackedRows(words, deals, Stacking(facts=list(range(4, len(table.columns)))))
    for number, in_round in groupby(range(len(table.rows)), lambda row: table.rows[row][0]):
        yield f"<details><summary>{words.say(text('Round {round}', round=number))}</summary>"
        for (table_number, *sides), in_match in groupby(in_round, lambda row: table.rows[row][1:4]):
            title = words.say(text("Table {table}", table=table_number))
            for seats, name in zip(SIDE_NAMES.values(), sides, strict=True):
                title += f"<small>{words.say(text('{who}: {what}', who=seats, what=name))}</small>"
            yield f"<details><summary>{title}</summary>"
            yield from stacked.rows(list(in_match))
            yield "</details>"
        yield "</details>"


class _StackedRows:
    """A table's rows as HTML, with each column where the `stacking` puts it."""

    def __init__(self, words: WebWords, table: Table, stacking: Stacking) -> None:
        self._words = words
        self._table = table
        self._stacking = stacking
        self._titles = [words.say(column.title) for column in table.columns]
        self._group_start = 0

    def whole_table(self) -> Iterator[str]:
        if self._stacking.folded:
            # The style sheet unfolds the rows that follow while this is open, so one tap serves them all.
            unfold = self._words.say(text("Show all the figures"))
            yield f'<details class="unfold"><summary>{unfold}</summary></details>'
        yield self._column_titles()
        yield from self.rows(range(len(self._table.rows)))

    def rows(self, rows: Sequence[int]) -> Iterator[str]:
        stacking = self._stacking
        if any(line.lead is not None for line in stacking.lines):
            yield '<ul class="rows ranked">'
        else:
            yield '<ul class="rows">'
        for row in rows:
            if row == 0 or row in self._table.breaks:
                self._group_start = row
                yield self._group_title(row)
            parts = [self._heading(row)]
            parts += [self._name_line(row, line) for line in stacking.lines]
            parts.append(self._facts(row, stacking.facts, "facts"))
            parts.append(self._facts(row, stacking.folded, "facts folded"))
            yield f"<li{rule_above(self._table, row)}>{''.join(parts)}</li>"
        yield "</ul>"

    def _column_titles(self) -> str:
        """Return the titles that stand above the list, because a rank and a figure have no label in each row."""
        if not self._stacking.lines:
            return ""
        line = self._stacking.lines[0]
        if len(self._stacking.lines) > 1:
            left = [self._titles[position] for position in self._stacking.heading]
        else:
            left = [self._titles[position] for position in (line.lead, line.name) if position is not None]
        right = ""
        if line.figure is not None:
            right = self._titles[line.figure]
        if line.lead is None and not right:
            return ""
        return f'<div class="titles"><span>{" · ".join(left)}</span><span>{right}</span></div>'

    def _group_title(self, row: int) -> str:
        if self._stacking.group is None:
            return ""
        title = text("Group {group}", group=self._table.rows[row][self._stacking.group])
        return f'<li class="group">{self._words.say(title)}</li>'

    def _heading(self, row: int) -> str:
        parts = [self._in_words(row, position) for position in self._stacking.heading if self._shown(row, position)]
        if not parts:
            return ""
        return f"<h4>{_DOT.join(parts)}</h4>"

    def _name_line(self, row: int, line: NameLine) -> str:
        name = self._words.cell(self._table, row, line.name)
        figure = ""
        if line.figure is not None:
            figure = self._value(row, line.figure)
        if not name and not figure:
            return ""
        lead = ""
        if line.lead is not None:
            lead = self._words.cell(self._table, row, line.lead)
        return name_line(name, self._small_print(row, line), figure, lead)

    def _small_print(self, row: int, line: NameLine) -> str:
        columns = self._table.columns
        below = [position for position in line.below if self._shown(row, position)]
        if columns[line.name].title not in SIDE_NAMES.values():
            return _DOT.join(self._in_words(row, position) for position in below)
        # One side of a match has too much for a line, so its seats and figures come above its players and unit.
        figures = [self._in_words(row, position) for position in below if columns[position].kind != "text"]
        people = [self._in_words(row, position) for position in below if columns[position].kind == "text"]
        if not self._is_bye(row):
            figures.insert(0, self._titles[line.name])
        return "<br>".join(_DOT.join(parts) for parts in (figures, people) if parts)

    def _is_bye(self, row: int) -> bool:
        """Say whether the row is a bye, whose pair stands in the North-South column but has no seats."""
        return not self._shown(row, self._stacking.lines[-1].name)

    def _facts(self, row: int, columns: Sequence[int], style: str) -> str:
        facts = [self._fact(row, position) for position in columns if self._shown(row, position) not in ("", DIAGONAL)]
        if not facts:
            return ""
        return f'<div class="{style}">{"".join(facts)}</div>'

    def _fact(self, row: int, position: int) -> str:
        column = self._table.columns[position]
        fact = self._value(row, position)
        if column.strong:
            fact = f"<b>{fact}</b>"
        label = self._label(position)
        # Those who sit out stand in the seats' columns, but have no seats.
        is_resting = column.strong and SITS_OUT in self._table.rows[row][:2]
        if label and not is_resting:
            fact = f"<i>{label}</i> {fact}"
        if column.kind in ("text", "square"):
            return f"<p>{fact}</p>"
        return f"<span>{fact}</span>"

    def _label(self, position: int) -> str:
        columns = self._table.columns
        if columns[position].kind == "square":
            return self._opponent_in_square(position)
        if columns[position].kind == "text" and (columns[position].title in _SELF_EVIDENT or len(columns) <= 2):
            return ""
        return self._titles[position]

    def _opponent_in_square(self, position: int) -> str:
        """Name the opponent, since a phone shows no square. A square's column 2 is against the group's second row."""
        first = next(index for index, column in enumerate(self._table.columns) if column.kind == "square")
        opponent = self._shown(self._group_start + position - first, self._stacking.lines[0].name)
        return f"{self._titles[position]}. {self._words.say(opponent)}"

    def _in_words(self, row: int, position: int) -> str:
        """Say a cell so that it needs no column above it: “Table 3” for 3."""
        column = self._table.columns[position]
        cell = self._table.rows[row][position]
        if column.kind == "text" or cell in (text("Bye"), SITS_OUT, text("In all")):
            return self._value(row, position)
        if column.title == ROUND.title:
            phrase = text("Round {round}", round=cell)
        elif column.title == TABLE.title:
            phrase = text("Table {table}", table=cell)
        elif column.title == NUMBER.title:
            phrase = text("No. {number}", number=cell)
        else:
            return f"{self._titles[position]}{_NO_BREAK}{self._value(row, position)}"
        return f'<span class="whole">{self._words.say(phrase)}</span>'

    def _value(self, row: int, position: int) -> str:
        shown = self._shown(row, position)
        if self._table.columns[position].kind == "text" or display_width(shown) > _FITS_A_LINE:
            return self._words.prose(shown)
        if len(shown) <= 1 or shown.isalnum():
            return self._words.say(shown)
        return f'<span class="whole">{self._words.say(shown)}</span>'

    def _shown(self, row: int, position: int) -> str:
        return self._table.columns[position].show(self._table.rows[row][position], self._words.language)


def name_line(name: str, small_print: str, figure: str, lead: str = "") -> str:
    """Lay out a name with its rank and its figure. All four are HTML, and all but the name may be empty."""
    if small_print:
        name += f"<small>{small_print}</small>"
    if lead:
        lead = f'<span class="lead">{lead}</span>'
    if figure:
        figure = f'<span class="figure">{figure}</span>'
    return f'<div class="named">{lead}<div class="rest"><div class="name">{name}</div>{figure}</div></div>'
