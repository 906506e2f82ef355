"""Names for the places in an event that a message can point at."""

from referee_app.i18n import Text, text

# A round and a table.
Place = tuple[int, int]


def round_name(number: int) -> Text:
    return text("Round {round}", round=number)


def table_place(round_number: int, table: int) -> Text:
    return text("Round {round}, table {table}", round=round_number, table=table)


def entry_place(index: int) -> Text:
    return text("Entry {number}", number=index + 1)


def pair_place(number: int) -> Text:
    return text("Pair {number}", number=number)
