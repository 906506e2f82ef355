"""Before a correction: what it changes, and why."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.change import Change
from referee_app.desk.desk import Desk
from referee_app.desk.effects import effects
from referee_app.desk.rounds import pair_again
from referee_app.event.snapshot import Snapshot
from referee_app.i18n import joined, text
from referee_app.refusal import Refusal
from referee_app.reports.report import Column, Table
from referee_app.storage.store import OVERTAKEN
from referee_app.ui.language import caption
from referee_app.ui.widgets.basics import Callout, Label, Part, labelled
from referee_app.ui.widgets.dialogs import Dialog
from referee_app.ui.widgets.fields import Field
from referee_app.ui.widgets.table import TableView


def confirm_correction(parent: QWidget, desk: Desk, change: Change, store: Callable[[Change, str], None]) -> bool:
    """Show the preview, and store the change with its reason. False if the referee backs out."""
    before = desk.snapshot
    dialog = Dialog(parent, text("Make a correction"), text("Correct"), width=760)
    parts: list[Part] = [Label(change.summary, wrap=True)]
    if change.was:
        parts.append(Label(text("{was}  →  {now}", was=change.was, now=change.now or "–"), "muted", wrap=True))
    if found := effects(before, after := desk.preview(change)):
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
    again = QCheckBox(caption(text("Also pair round {round} again, as a draft", round=len(after.rounds))))
    if _would_pair_otherwise(after, change):
        parts += [
            Label(
                text("Round {round} is published but not begun. It stays unless you say so.", round=len(after.rounds)),
                "muted",
                wrap=True,
            ),
            again,
        ]
    elif after.draft and after.draft.stored != (before.draft and before.draft.stored):
        parts.append(Label(text("The draft of round {round} will be paired again.", round=after.draft.number), "muted"))
    elif len(before.published) > 1:
        parts.append(Label(text("Published pairings stay as they are."), "muted"))
    reason = dialog.fields["reason"] = Field(hint=text("It goes on record, and into the workbook"))
    dialog.add(*parts, labelled(text("Reason"), reason))

    def correct() -> None:
        if desk.snapshot is not before:
            raise Refusal(OVERTAKEN)
        if again.isChecked():
            repaired = pair_again(Snapshot(change.event, before))
            store(
                replace(change, event=repaired.event, summary=joined([change.summary, repaired.summary])), reason.text()
            )
        else:
            store(change, reason.text())

    dialog.attempt = correct
    reason.setFocus()
    return dialog.run()


def _would_pair_otherwise(after: Snapshot, change: Change) -> bool:
    last = after.current
    if last is None or after.draft or change.round == last.number:
        return False
    try:
        fresh = Snapshot(pair_again(after).event).rounds[-1]
    except Refusal:
        return False
    return fresh.table_of != last.table_of
