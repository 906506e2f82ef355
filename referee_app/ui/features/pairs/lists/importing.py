"""The ways a sign-up list gets in: opened, dropped or pasted. With `alone`, it lists people who have no partner.

The readers and dialogs are imported only when they are wanted, so that the Pairs page opens without them.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from referee_app.event.describe import event_name
from referee_app.language.i18n import joined, text
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.look import language
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.saving import save_as
from referee_app.ui.kit.widgets.dialogs import tell
from referee_app.ui.kit.widgets.waiting import watched

if TYPE_CHECKING:
    from referee_app.ui.features.pairs.lists.list_reading import Offer


def choose_list(parent: QWidget, opened: OpenEvent, *, alone: bool = False) -> None:
    from referee_app.ui.features.pairs.lists.list_reading import choose_lists

    chosen = choose_lists(parent, opened.export_folder)
    if chosen:
        import_lists(parent, opened, chosen, alone=alone)


def paste_list(parent: QWidget, opened: OpenEvent, *, alone: bool = False) -> None:
    import_offered(parent, opened, QApplication.clipboard().mimeData(), alone=alone)


def import_typed(parent: QWidget, opened: OpenEvent, typed: str) -> None:
    offered = QMimeData()
    offered.setText(typed)
    import_offered(parent, opened, offered)


def import_offered(parent: QWidget, opened: OpenEvent, offered: QMimeData | None, *, alone: bool = False) -> None:
    from referee_app.ui.features.pairs.lists.list_reading import offers_in

    offers = offers_in(offered)
    if offers:
        import_lists(parent, opened, offers, alone=alone)
    else:
        opened.notify(text("There is nothing to paste. Copy the cells or the chat message first."), "bad")


def import_lists(parent: QWidget, opened: OpenEvent, offers: Sequence["Offer"], *, alone: bool = False) -> None:
    from referee_app.ui.features.pairs.lists.import_preview import ImportPreview
    from referee_app.ui.features.pairs.lists.list_reading import read_lists

    preview = None
    try:
        with watched(parent, text("Reading the list…")) as tick:
            reading = read_lists(tick, offers)
            tick(0.6)
            if reading.sources:
                preview = ImportPreview(parent, opened, reading, alone=alone)
    except Cancelled:
        return
    if preview is None:
        tell(parent, text("The list cannot be read"), joined(reading.refused, "\n"))
    elif preview.run():
        # This is asked first, since a dialog that has closed does not outlive the next one's opening.
        wants_draw = preview.choices.draws_partners and not alone
        opened.go("pairs")
        if wants_draw:
            _offer_draws(opened)


def _offer_draws(opened: OpenEvent) -> None:
    """Offer the draw in each division where people wait for one, until the referee puts it off."""
    for division in (opened, *opened.neighbours()):
        if len(division.snapshot.waiting_for_partners) > 1 and not draw_partners(opened.window, division):
            return


def draw_partners(parent: QWidget, opened: OpenEvent) -> bool:
    """Show the draw for partners, which can bring in more names. Say whether it was kept."""
    from referee_app.ui.features.pairs.partners_dialog import PartnersDialog

    dialog = PartnersDialog(parent, opened)
    dialog.file_wanted.connect(partial(choose_list, dialog, opened, alone=True))
    dialog.paste_wanted.connect(partial(paste_list, dialog, opened, alone=True))
    return dialog.run()


def save_template(parent: QWidget, opened: OpenEvent) -> None:
    from referee_app.reports.handouts.template import signup_template
    from referee_app.reports.render.excel.workbook import write_workbook

    template = signup_template(event_name(opened.snapshot))
    write = partial(write_workbook, [template], language.current())
    save_as(opened, parent, template.name, ".xlsx", lambda path, _: write(path), tr(template.name))
