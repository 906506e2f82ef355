"""What the Pairs page says where it lists pairs, and where it lists the players of a club night."""

from typing import NamedTuple

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text, text_in


class ListWords(NamedTuple):
    title: Words
    enter: Words
    add: Words
    adding_hint: Words
    changing_hint: Words
    find: Words
    chosen: Words
    late: Words
    none_chosen: Words
    none_found: Words
    none_yet: Words
    first_step: Words
    check_in_hint: Words


_PAIRS = ListWords(
    title=text("Pairs"),
    enter=text("Enter pairs"),
    add=text("Add pair"),
    adding_hint=text("Enter moves on. In the last field, or in an empty one once there is a name, it adds the pair."),
    changing_hint=text("Enter stores the change; Esc leaves the pair as it is."),
    find=text("Find a pair"),
    chosen=text("This pair"),
    late=text("Let this late pair in…"),
    none_chosen=text("Choose a pair in the list first."),
    none_found=text("No pair matches"),
    none_yet=text("No pairs yet"),
    first_step=text("Type the first pair above. Or open, drop or paste a sign-up list."),
    check_in_hint=text(
        "Find the pair below and press Enter. Once check-in has begun, only pairs that have checked in are paired."
    ),
)
_PLAYERS = ListWords(
    title=text_in("at a table", "Players"),
    enter=text("Enter players"),
    add=text("Add player"),
    adding_hint=text("Type a name and press Enter, or paste all the names at once."),
    changing_hint=text("Enter stores the change; Esc leaves the player as before."),
    find=text("Find a player"),
    chosen=text("This player"),
    late=text("Seat this late player…"),
    none_chosen=text("Choose a player in the list first."),
    none_found=text("No player matches"),
    none_yet=text("No players yet"),
    first_step=text("Type the first name above. Or paste the names from the group chat."),
    check_in_hint=text("Tick those who have come. Once one is ticked, only those who are ticked get a seat."),
)


def list_words(snapshot: Snapshot) -> ListWords:
    if snapshot.event.is_club_night:
        return _PLAYERS
    return _PAIRS
