"""Two states of an event side by side, and the choice when another copy is put in the open file's place."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.desk import Desk
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, text
from referee_app.play.meetings import ScoredMatch
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Callout, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table


def _contents(snapshot: Snapshot) -> dict[str, int]:
    """Count what an event holds, under the heading for each count."""
    matches: list[ScoredMatch] = []
    for played in snapshot.published:
        matches += played.tables.values()
    finished = [scored for scored in matches if scored.outcome is not None]
    return {
        tr(text("Pairs")): len(snapshot.entrants),
        tr(text("Rounds published")): len(snapshot.published),
        tr(text("Tables with a result")): len(finished),
        tr(text("Deals")): sum(len(game.match.entries) for scored in matches for game in scored.games),
        tr(text("Corrections")): len(snapshot.event.corrections),
    }


def comparison(states: list[tuple[Words, Snapshot]]) -> TableView:
    """Return a table with a column of counts for each state of the event, under that state's title."""
    columns = [Column("", "text")]
    rows: dict[str, list[Cell]] = {}
    for title, snapshot in states:
        columns.append(Column(title, strong=True))
        for heading, count in _contents(snapshot).items():
            rows.setdefault(heading, [heading]).append(count)
    table = TableView(text("Backups"), 30, selectable=False)
    table.show_table(Table(columns, list(rows.values())))
    table.fit_height()
    return table


def choose_copy(parent: QWidget, desk: Desk) -> bool:
    """Ask which of the two copies to carry on with. Return False if the referee leaves that for later."""
    assert desk.rival is not None
    dialog = Dialog(parent, text("This event's file has been replaced"), text("OK"), width=620)
    what = text(
        "It now holds another copy, “{name}”, which does not carry on from what you see.", name=event_name(desk.rival)
    )
    way = Choice({Desk.keep_own: text("What is in this window"), Desk.take_rival: text("What is in the file")})
    safe = text("Nothing is lost. This window's version is in History → Backups, and Ctrl+Z brings back the file's.")
    dialog.add(
        Label(what, wrap=True),
        comparison([(text("In this window"), desk.snapshot), (text("In the file"), desk.rival)]),
        labelled(text("Carry on with"), way),
    )
    if desk.backups.trouble:
        dialog.add(Callout(desk.backups.trouble, "warn"))
    else:
        dialog.add(Label(safe, "muted", wrap=True))
    dialog.attempt = lambda: way.get()(desk)
    return dialog.run()
