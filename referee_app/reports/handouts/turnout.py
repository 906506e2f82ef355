"""How many took part, for the papers that say so."""

from collections.abc import Sequence

from referee_app.event.no_shows import never_came
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words
from referee_app.reports.prose import listed_in_prose


def those_who_came(snapshot: Snapshot) -> list[int]:
    """Return the numbers of the competitors who sat down at least once."""
    seated: set[int] = set()
    for played in snapshot.published:
        seated.update(played.seated)
    return sorted(seated.difference(never_came(snapshot)))


def turnout(divisions: Sequence[Snapshot]) -> Words:
    """Say how many competed, such as "12 pairs". Divisions of one kind of competitor are added up."""
    kinds = {type(snapshot.competing): snapshot.competing for snapshot in divisions}
    parts = []
    for kind, competing in kinds.items():
        count = sum(len(those_who_came(snapshot)) for snapshot in divisions if type(snapshot.competing) is kind)
        parts.append(competing.how_many(count))
    return listed_in_prose(parts)
