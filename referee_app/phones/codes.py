"""The code on an entrant's card."""

import secrets
from collections.abc import Mapping

from msgspec.structs import replace

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text
from referee_app.language.spelling import plain
from referee_app.storage.access import Access

# Letters and digits that are mistaken for one another are left out. Sixteen of the rest make 79 bits.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 16
_GROUP_LENGTH = 4


def has_cards(snapshot: Snapshot) -> bool:
    """Say whether an event's entrants get cards. A lone table of individuals has only the board."""
    return snapshot.event.is_tournament or not snapshot.individual


def cards_title(snapshot: Snapshot) -> Words:
    if snapshot.event.is_club_night:
        return text("Players' phone cards")
    return text("Pairs' cards")


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def with_codes(access: Access, names: Mapping[int, str], earlier_names: Mapping[int, str]) -> Access:
    """Return the access with a code for each entrant in `names`, and for no other.

    An entrant that has just been removed is still in `earlier_names`. Its code is put by under its number and name, so
    that its card works again if the removal is undone, but not for another entrant that takes its number.
    """
    put_by = dict(access.put_by)
    for number, code in access.codes.items():
        if number in earlier_names and number not in names:
            put_by[f"{number} {earlier_names[number]}"] = code

    codes = {}
    for number, name in names.items():
        label = f"{number} {name}"
        if number in access.codes:
            codes[number] = access.codes[number]
        elif label in put_by:
            codes[number] = put_by.pop(label)
        else:
            codes[number] = new_code()
    return replace(access, codes=codes, put_by=put_by)


def in_groups(code: str) -> str:
    """Return a code as it is printed, with a space after every four letters."""
    starts = range(0, len(code), _GROUP_LENGTH)
    return " ".join(code[start : start + _GROUP_LENGTH] for start in starts)


def as_typed(typed: str) -> str:
    """Return the code that somebody means, whatever case, spaces or dashes they have typed it with."""
    return "".join(filter(str.isalnum, plain(typed))).upper()
