"""Before a correction: what it changes, and why."""

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.desk import Desk
from referee_app.desk.effects import effects
from referee_app.i18n import text
from referee_app.refusal import Refusal
from referee_app.reports.report import Column, Table
from referee_app.ui.widgets.basics import Callout, Label, Part, labelled
from referee_app.ui.widgets.dialogs import Dialog
from referee_app.ui.widgets.fields import Field
from referee_app.ui.widgets.table import TableView


def confirm_correction(parent: QWidget, desk: Desk, change: Change) -> bool:
    """Show the preview, and store the change with its reason. False if the referee backs out."""
    before = desk.snapshot
    dialog = Dialog(parent, text("Make a correction"), text("Correct"), width=760)
    parts: list[Part] = [Label(change.summary, wrap=True)]
    if change.was:
        parts.append(Label(text("{was}  →  {now}", was=change.was, now=change.now or "–"), "muted", wrap=True))
    if found := effects(before, desk.preview(change)):
        columns = [
            Column(text("What changes"), "text", strong=True),
            Column(text("Before"), "text"),
            Column(text("After"), "text"),
        ]
        table = TableView(text("What changes"), 30, selectable=False)
        table.show_table(Table(columns, found))
        table.fit_height(8)
        parts.append(table)
    else:
        parts.append(Callout(text("No level and no rank changes."), "good"))
    if len(before.published) > 1:
        parts.append(Label(text("Published pairings stay as they are."), "muted"))
    reason = dialog.fields["reason"] = Field(hint=text("It goes on record, and into the workbook"))
    dialog.add(*parts, labelled(text("Reason"), reason))

    def store() -> None:
        if desk.snapshot is not before:
            raise Refusal(
                text("Another program has just changed this event. Check what is shown now, then enter it again.")
            )
        desk.do(change, reason.text())

    dialog.attempt = store
    return dialog.run()
