"""Reading the season to which an event belongs."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal

if TYPE_CHECKING:
    from referee_app.season.roll import Roll

_MOST_NOTES = 2


def season_for(widget: QWidget) -> Path | None:
    """Return the file of the season to which whatever this widget's window shows belongs, if there is one."""
    parent = widget.parentWidget()
    if parent is not None:
        return season_for(parent)
    return getattr(widget, "season", None)


def club_roll(widget: QWidget) -> "Roll | None":
    """Return the club's members, or None if there is no season that can be read. The season's screen says why."""
    path = season_for(widget)
    if path is None:
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return _roll_in(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1)
def _roll_in(path: Path, *_stamp: int) -> "Roll | None":
    """Read a season's file. The stamp is there so that it is read again only when it has changed."""
    from referee_app.desk.seasons.season_desk import SeasonDesk
    from referee_app.season.roll import Roll

    try:
        return Roll(SeasonDesk(path).table)
    except Refusal:
        return None


def up_to_date_roll(parent: QWidget, path: Path | None) -> tuple["Roll", list[Words]]:
    """Take up corrections in the season's events, and return the members with what the table leaves out.

    This raises `Cancelled` if the referee will not wait.
    """
    from referee_app.desk.seasons.gathering import notes_on_events
    from referee_app.desk.seasons.season_desk import SeasonDesk
    from referee_app.season.roll import Roll
    from referee_app.ui.kit.widgets.waiting import watched

    if path is None:
        raise Refusal(text("The season's file is no longer there."))
    desk = SeasonDesk(path)
    with watched(parent, text("Opening…")) as tick:
        desk.refresh(tick)
    if not desk.table.rows:
        raise Refusal(text("The season has no finished event yet."))
    notes = notes_on_events(desk.season, desk.unread)
    if len(notes) > _MOST_NOTES:
        notes = [notes[0], text("The season's screen has {n} more such notes.", n=len(notes) - 1)]
    return Roll(desk.table), notes
