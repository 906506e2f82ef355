"""Asking before a backup is restored: by choice, or because the file is damaged."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.restoring import latest_sound_backup, local_time, recover
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import Words, joined, text
from referee_app.refusal import Refusal
from referee_app.reports.report import Column, Table
from referee_app.storage.database import Unreachable
from referee_app.ui.language import tr
from referee_app.ui.open_event import OpenEvent
from referee_app.ui.widgets.basics import Callout, Label
from referee_app.ui.widgets.dialogs import Dialog, tell
from referee_app.ui.widgets.table import TableView


def _contents(snapshot: Snapshot) -> dict[str, int]:
    matches = [scored for played in snapshot.published for scored in played.tables.values()]
    return {
        tr(text("Pairs")): len(snapshot.entrants),
        tr(text("Rounds published")): len(snapshot.published),
        tr(text("Tables with a result")): sum(scored.outcome is not None for scored in matches),
        tr(text("Deals")): sum(scored.match.entries for scored in matches),
        tr(text("Corrections")): len(snapshot.event.corrections),
    }


def _comparison(states: list[tuple[Words, Snapshot]]) -> TableView:
    counts = [_contents(snapshot) for _, snapshot in states]
    columns = [Column("", "text"), *(Column(title, strong=True) for title, _ in states)]
    table = TableView(text("Backups"), 30, selectable=False)
    table.show_table(Table(columns, [[name, *(each[name] for each in counts)] for name in counts[0]]))
    table.fit_height()
    return table


def confirm_restore(parent: QWidget, opened: OpenEvent, change: Change, time: str) -> None:
    if change.event == opened.snapshot.event:
        opened.notify(text("That backup is the same as the event now."), "plain")
        return
    dialog = Dialog(parent, text("Go back to {time}?", time=time), text("Restore"), width=560)
    states: list[tuple[Words, Snapshot]] = [
        (text("Now"), opened.snapshot),
        (text("In the backup"), Snapshot(change.event)),
    ]
    dialog.add(_comparison(states), Label(text("Nothing is lost: Ctrl+Z takes a restore back."), "muted", wrap=True))
    dialog.attempt = lambda: opened.do(change)
    dialog.run()


def offer_recovery(parent: QWidget, path: Path, refusal: Refusal) -> Path | None:
    """Say why the event cannot be opened. If it has a sound backup, offer a new file made from that."""
    found = latest_sound_backup(path)
    if found is None:
        cure = text("This computer has no backup of it. Open a copy that you saved, or its JSON.")
        tell(
            parent,
            text("The event cannot be opened"),
            joined([refusal.why, cure if isinstance(refusal, Unreachable) else None], "\n\n"),
        )
        return None
    backup, snapshot = found
    dialog = Dialog(parent, text("The event cannot be opened"), text("Restore"), width=600)
    offer = text(
        "There is a backup of “{name}” from {time}; anything entered later is not in it. "
        "Restoring makes a new file and leaves this one as it is.",
        name=event_name(snapshot),
        time=local_time(backup),
    )
    dialog.add(Callout(refusal.why, "bad"), Label(offer, wrap=True), _comparison([(text("In the backup"), snapshot)]))
    recovered: list[Path] = []
    dialog.attempt = lambda: recovered.append(recover(path, backup, tr(text("{name} (restored)", name=path.stem))))
    return recovered[0] if dialog.run() else None
