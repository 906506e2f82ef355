"""The words that differ between a table of two sides, where a phone speaks for its side, and one of individuals."""

from typing import NamedTuple

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.language.i18n import Words, text, text_in


class Voice(NamedTuple):
    own: Words
    disagree: Words
    withdraw: Words
    # This is the title of a sheet that nobody has confirmed yet.
    must_confirm: Words
    # This says when a sheet becomes the result.
    rule: Words


_OF_A_SIDE = Voice(
    text("Us"),
    text("We disagree"),
    text("Withdraw our confirmation"),
    text("Both sides must confirm"),
    text("It becomes the result once both sides have confirmed it."),
)


def voice_of(sheet: OwnSheet) -> Voice:
    if sheet.at.game.partnered:
        return _OF_A_SIDE
    quorum = sheet.scored.quorum
    return Voice(
        text_in("own seat", "Me"),
        text("I disagree"),
        text("Withdraw my confirmation"),
        text("{n} players must confirm", n=quorum),
        text(
            "It becomes the result once {n} of the {players} players have confirmed it, "
            "among them anybody who has disagreed.",
            n=quorum,
            players=sheet.at.game.seats,
        ),
    )
