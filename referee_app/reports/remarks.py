"""Remarks that read alike in English for whatever competes, but in Chinese must say either pairs or players."""

from typing import NamedTuple

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text, text_in


class Remarks(NamedTuple):
    leading_places: Words
    draw_stands: Words
    forfeits: Words
    disqualified: Words
    cut_line: Words


_OF_PAIRS = Remarks(
    leading_places=text("The leading places are as follows."),
    draw_stands=text("The next stage was drawn with others than this table would now send. Its draw stands."),
    forfeits=text("FW, FL: won or lost by forfeit; FF: neither came."),
    disqualified=text("Whoever is disqualified ranks last."),
    cut_line=text("Those above the dashed line go on."),
)
_OF_PLAYERS = Remarks(
    leading_places=text_in("players", "The leading places are as follows."),
    draw_stands=text_in(
        "players", "The next stage was drawn with others than this table would now send. Its draw stands."
    ),
    forfeits=text_in("players", "FW, FL: won or lost by forfeit; FF: neither came."),
    disqualified=text_in("players", "Whoever is disqualified ranks last."),
    cut_line=text_in("players", "Those above the dashed line go on."),
)


def remarks_for(snapshot: Snapshot) -> Remarks:
    if snapshot.event.is_club_night:
        return _OF_PLAYERS
    return _OF_PAIRS
