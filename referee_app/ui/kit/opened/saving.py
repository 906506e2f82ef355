"""Saving from the window: ask where, write, and if that is refused offer another name."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from referee_app.desk.files.opening import ENDING
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.system.files import file_stem, unused_path
from referee_app.system.progress import Cancelled, Tick
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.widgets.basics import Tone
from referee_app.ui.kit.widgets.dialogs import ask, choose_path
from referee_app.ui.kit.widgets.waiting import watched


class Exporting(Protocol):
    """An open event or season. Its exports are offered its name, in the folder to which the last one went."""

    export_folder: Path

    @property
    def export_name(self) -> Words: ...
    def notify(self, words: Words, tone: Tone = "good") -> None: ...


def save_as(
    opened: Exporting,
    parent: QWidget,
    kind: Words,
    ending: str,
    write: Callable[[Path, Tick], object],
    suffix: str = "",
    name: Words = "",
) -> Path | None:
    """Ask for a file's name, and have `write` make it. Return its path, or None if nothing was saved.

    The name that is offered is `name`, or else the event's or the season's, followed by `suffix`.
    """
    folder = opened.export_folder
    stem = file_stem(tr(joined([name or opened.export_name, suffix], " ")))
    offered = folder / f"{stem}{ending}"
    if ending == ENDING:
        # An event file is never replaced, so the name offered for one is a free name.
        offered = unused_path(folder, stem, ending)
    while path := _choose(parent, kind, offered):
        try:
            with watched(parent, text("Saving…")) as tick:
                write(path, tick)
        except Cancelled:
            opened.notify(text("Cancelled. Nothing was saved."), "plain")
            break
        except Refusal as refusal:
            if not ask(parent, text("The file was not saved"), refusal.why, text("Choose another name…")):
                break
            offered = unused_path(path.parent, path.stem, ending)
        else:
            opened.export_folder = path.parent
            opened.notify(saved_text(path))
            return path
    return None


def saved_text(path: Path) -> Words:
    """Name a file that has been saved and its folder, without the whole path."""
    folder = path.absolute().parent
    return text("“{name}” is saved in the folder “{folder}”.", name=path.name, folder=folder.name or str(folder))


def _choose(parent: QWidget, kind: Words, offered: Path) -> Path | None:
    ending = offered.suffix
    path = choose_path(parent, kind, offered, f"{tr(kind)} (*{ending})", to_save=True)
    if path is None or path.suffix.lower() == ending:
        return path
    # The dialog asked about replacing the name as typed, not about the name with its ending.
    return unused_path(path.parent, path.name, ending)
