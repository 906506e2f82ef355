"""What the Rounds page says about a round."""

from referee_app.desk.running.seating import unseated
from referee_app.event.describe import few_names, round_role, tables_text
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import unscheduled_text
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name


def no_table_text(snapshot: Snapshot) -> Words:
    """Return what stands in place of a table's number for those who have none."""
    if snapshot.event.is_club_night:
        return text("Sitting out")
    return text("Bye")


def round_title(snapshot: Snapshot, played: ScoredRound) -> Words:
    """Name a round in the drop-down list: by its role if it has one, and otherwise with its state."""
    role = round_role(snapshot, played)
    if role:
        return joined([played.number, role])
    name = round_name(played.number)
    if played.stored.draft:
        return joined([name, text("draft")])
    if played.missing:
        return joined([name, text("in play")])
    return name


def remarks_on(snapshot: Snapshot, played: ScoredRound) -> Words:
    """Say who has the bye, who has no seat, and which tables need a look."""
    remarks: list[Words] = []
    if played.stored.byes:
        names = few_names(snapshot.field, played.stored.byes)
        remarks.append(text("{place}: {why}", place=no_table_text(snapshot), why=names))
    unscheduled = unscheduled_text(snapshot)
    if unscheduled:
        remarks.append(unscheduled)
    elif played is snapshot.current and played.missing:
        seatless = unseated(snapshot, played.number)
        if seatless:
            remarks.append(text("Present, but not seated: {names}.", names=few_names(snapshot.field, seatless)))
    flagged = [table for table, scored in played.tables.items() if scored.flags]
    if flagged:
        tables = tables_text(flagged)
        remarks.append(counted("Check table {tables}", "Check tables {tables}", len(flagged), tables=tables))
    return joined(remarks)
