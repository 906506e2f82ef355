"""Names for the places in an event that a message can point at."""

from string import ascii_uppercase

from referee_app.language.i18n import Text, text

# A round and a table.
Where = tuple[int, int]


def round_name(number: int) -> Text:
    return text("Round {round}", round=number)


def table_place(round_number: int, table: int) -> Text:
    return text("Round {round}, table {table}", round=round_number, table=table)


def game_place(game_number: int) -> Text:
    return text("Game {n}", n=game_number)


def stage_place(index: int) -> Text:
    return text("Stage {number}", number=index + 1)


def entry_place(index: int) -> Text:
    return text("Entry {number}", number=index + 1)


def pair_place(number: int) -> Text:
    return text("Pair {number}", number=number)


def group_letter(index: int) -> str:
    """Return the letter of the group with that index: A to Z, then AA, AB and so on."""
    times_round, position = divmod(index, len(ascii_uppercase))
    if times_round == 0:
        return ascii_uppercase[position]
    return group_letter(times_round - 1) + ascii_uppercase[position]
