"""Putting a ruling from a dialog on the sheet, which may have moved on while the dialog was open."""

from collections.abc import Callable

from referee_app.desk.change import Change
from referee_app.games.game import Entry
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.storage.store import CHANGED_ELSEWHERE
from referee_app.ui.kit.entry.entry_line import DealByDeal

Place = Callable[[Entry], Change]


def over_entry(line: DealByDeal, index: int) -> Place:
    """Return the way to replace the entry that is now at `index`."""
    old = line.at.match.entries[index]

    def place(new: Entry) -> Change:
        entries = line.at.match.entries
        if index >= len(entries) or entries[index] != old:
            raise Refusal(CHANGED_ELSEWHERE)
        return line.at.replace_entry(index, new)

    return place


def in_place_of_deal(line: DealByDeal) -> Place:
    """Return the way to record a void or awarded deal instead of the one that is being typed."""
    seen = line.at.match.entries

    def place(entry: Entry) -> Change:
        # After another deal, the attackers may be other players.
        if line.at.match.entries != seen:
            raise Refusal(text("The table has changed this sheet meanwhile. Cancel, and look at it first."))
        return line.placed(entry)

    return place


def beside_deal(line: DealByDeal) -> Place:
    """Return the way to record a ruling that leaves the deal being typed as it is."""
    return lambda entry: line.at.add_entry(entry, line.index)
