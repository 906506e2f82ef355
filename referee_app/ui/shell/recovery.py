"""Offering a backup when an event cannot be opened."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee_app.desk.files.restoring import latest_sound_backup, local_time, recover
from referee_app.event.describe import event_name
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal
from referee_app.storage.database import FileTrouble
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.copies import comparison
from referee_app.ui.kit.widgets.basics import Callout, Label
from referee_app.ui.kit.widgets.dialogs import Dialog, tell


def offer_recovery(parent: QWidget, path: Path, refusal: Refusal) -> Path | None:
    """Say why the event cannot be opened. If it has a sound backup, offer a new file made from that."""
    title = text("The event cannot be opened")
    latest = latest_sound_backup(path)
    if latest is None:
        story = [refusal.why]
        if isinstance(refusal, FileTrouble):
            story.append(text("This computer has no backup of it. Open a copy that you saved or exported."))
        tell(parent, title, joined(story, "\n\n"))
        return None
    backup, snapshot = latest
    dialog = Dialog(parent, title, text("Restore"), width=600)
    offer = text(
        "There is a backup of “{name}” from {time}; anything entered later is not in it. "
        "Restoring makes a new file and leaves this one as it is.",
        name=event_name(snapshot),
        time=local_time(backup),
    )
    dialog.add(Callout(refusal.why, "bad"), Label(offer, wrap=True), comparison([(text("In the backup"), snapshot)]))
    recovered: Path | None = None

    def restore() -> None:
        nonlocal recovered
        recovered = recover(path, backup, tr(text("{name} (restored)", name=path.stem)))

    dialog.attempt = restore
    dialog.run()
    return recovered
