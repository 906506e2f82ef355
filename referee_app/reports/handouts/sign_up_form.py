"""The sign-up form that is attached to the regulations. Its labels are ones that `rosters` reads back."""

from collections.abc import Sequence

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.reports.handouts.issuing import name_of_all
from referee_app.reports.prose import Attachment, Block, Paragraph
from referee_app.values.tables import Cell, Column, Table

_ROWS = 10
# So many fit in one line beside their labels, in either language.
_UNDERSCORES_IN_A_LINE = 32
_FEWEST_ROWS_FOR_A_DIVISION = 3


def form_title(event: Words) -> Words:
    return text("{event} sign-up form", event=event)


def sign_up_form(divisions: Sequence[Snapshot]) -> list[Block]:
    blocks: list[Block] = [Attachment(form_title(name_of_all(divisions))), _to_fill_in(text_in("form", "Unit"))]
    if all(division.event.is_club_night for division in divisions):
        blocks.append(_to_fill_in(text_in("form", "Contact"), text("Telephone")))
        blocks.append(_table(divisions, [text_in("form", "Player")]))
    else:
        blocks.append(_to_fill_in(text("Team leader"), text("Telephone")))
        blocks.append(_table(divisions, [text("Pair's name (optional)"), text("First player"), text("Second player")]))
        blocks.append(_to_fill_in(text("Reserves")))
    notes = [text("Please add rows if you need them, and send this Word file back.")]
    if any(division.event.pairs_in_a_team for division in divisions):
        notes.insert(0, text("List the pairs of each team one below another, in playing order."))
    return blocks + [Paragraph(note, "note") for note in notes]


def _to_fill_in(*labels: Words) -> Paragraph:
    blank = "_" * (_UNDERSCORES_IN_A_LINE // len(labels))
    fields = [text("{who}: {what}", who=label, what=blank) for label in labels]
    return Paragraph(joined(fields, "  "), "line")


def _table(divisions: Sequence[Snapshot], names: Sequence[Words]) -> Table:
    """Each division has its own rows, with its name filled in, so that nobody can spell it another way."""
    titles = [*names, text("Notes")]
    to_fill_in: list[Cell] = [""] * len(titles)
    columns = [Column(text_in("form", "No."))]
    rows: list[list[Cell]] = []
    if len(divisions) == 1:
        rows = [[number, *to_fill_in] for number in range(1, _ROWS + 1)]
    else:
        columns.append(Column(text_in("form", "Category"), "text"))
        for division in divisions:
            for _ in range(max(_ROWS // len(divisions), _FEWEST_ROWS_FOR_A_DIVISION)):
                rows.append([len(rows) + 1, division.event.division, *to_fill_in])
    return Table([*columns, *(Column(title, "box") for title in titles)], rows)
