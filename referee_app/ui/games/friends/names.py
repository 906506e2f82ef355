"""The players' names as the sheet's sentences have them."""

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import side_names
from referee_app.ui.kit.entry.seats_line import NAME_WIDTH
from referee_app.ui.kit.look.painting import cut_to


def short_names(at: AtTable, entry: int) -> list[str]:
    """Name those who played that entry. A name that is cut short begins with its seat, since two may be cut alike."""
    names = []
    for seat, name in enumerate(side_names(at.snapshot.as_in(at.round, entry), at.match), 1):
        if cut_to(name, NAME_WIDTH) != name:
            name = cut_to(f"{seat} {name}", NAME_WIDTH)
        names.append(name)
    return names
