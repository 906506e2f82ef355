"""The menu of whole set-ups: the usual shapes, the club's own, and saving this one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from referee_app.desk.files.set_ups import path_for, read_set_up, save_set_up, take_set_up
from referee_app.desk.running.stages import shaped
from referee_app.formats.known import CLUB_NIGHT_SHAPES, MORE_SHAPES, SHAPES
from referee_app.formats.stage import Stage
from referee_app.language.i18n import text
from referee_app.paths import saved_set_ups
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.saving import save_as, saved_text
from referee_app.ui.kit.widgets.basics import Label, labelled, menu_item
from referee_app.ui.kit.widgets.dialogs import Dialog, ask, choose_path
from referee_app.ui.kit.widgets.fields import Field


def fill_shapes(menu: QMenu, opened: OpenEvent, take: Callable[[tuple[Stage, ...]], None]) -> None:
    offered = [SHAPES, MORE_SHAPES]
    if opened.snapshot.event.is_club_night:
        offered = [CLUB_NIGHT_SHAPES]
    for shapes in offered:
        for shape in shapes.values():
            menu_item(menu, shape.title, partial(take, shaped(opened.snapshot, shape)))
        menu.addSeparator()


def fill_set_ups(menu: QMenu, parent: QWidget, opened: OpenEvent) -> None:
    for path in saved_set_ups():
        menu_item(menu, text("Use “{name}”", name=path.stem), partial(_use, opened, path))
    menu_item(menu, text("Use one from a file…"), partial(_use_file, parent, opened))
    menu.addSeparator()
    menu_item(menu, text("Save these rules and stages…"), partial(_save, parent, opened))
    menu_item(menu, text("Pass them on as a file…"), partial(_pass_on, parent, opened))


def _use(opened: OpenEvent, path: Path) -> None:
    opened.attempt(lambda now: take_set_up(now, read_set_up(path), path.stem))


def _use_file(parent: QWidget, opened: OpenEvent) -> None:
    kinds = f"{tr(text('Set-ups and events'))} (*.json *.tractor)"
    path = choose_path(parent, text("Use a set-up"), opened.export_folder, kinds)
    if path:
        _use(opened, path)


def _save(parent: QWidget, opened: OpenEvent) -> None:
    dialog = Dialog(parent, text("Save these rules and stages"), text("Save"))
    name = Field()
    dialog.fields["name"] = name
    dialog.add(labelled(text("Under the name"), name), Label(text("A new event will offer them."), "muted"))

    def save() -> bool:
        path = path_for(name.text())
        again = text("A set-up has this name already.")
        if path.exists() and not ask(dialog, text("Replace “{name}”?", name=path.stem), again, text("Replace")):
            return False
        save_set_up(opened.snapshot.event, path)
        opened.notify(saved_text(path))
        return True

    dialog.attempt = save
    dialog.run()


def _pass_on(parent: QWidget, opened: OpenEvent) -> None:
    kind = text("Set-up")
    save_as(opened, parent, kind, ".json", lambda path, _: save_set_up(opened.snapshot.event, path), tr(kind))
