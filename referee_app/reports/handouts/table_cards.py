"""The cards that stand on the tables and show their numbers."""

from dataclasses import replace
from itertools import islice

from referee_app.event.numbering import fixed_tables
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import table_rules
from referee_app.language.i18n import text
from referee_app.reports.columns import TABLE
from referee_app.reports.common import report
from referee_app.reports.report import Report
from referee_app.tournament.mixing.tables import table_sizes
from referee_app.values.tables import Table


def table_cards_report(snapshot: Snapshot) -> Report:
    """Make a card for each table that has been used, and for as many as those entered or expected will need."""
    fixed = set(fixed_tables(snapshot).values())
    still_needed = max(0, _likely_tables(snapshot) - len(fixed))
    tables = fixed | set(islice(snapshot.free_tables(fixed), still_needed))
    for played in snapshot.published:
        tables.update(played.tables)
    numbers = sorted(tables)
    listing = Table([TABLE], [[number] for number in numbers])
    return replace(report(snapshot, text("Table cards"), "", [listing]), cards=numbers, compass=not snapshot.individual)


def _likely_tables(snapshot: Snapshot) -> int:
    if snapshot.event.is_club_night:
        return max(1, len(table_sizes(snapshot.likely_field, table_rules(snapshot.game))))
    if snapshot.event.teams:
        return len(snapshot.event.entrants) // 2
    return snapshot.likely_field // 2
