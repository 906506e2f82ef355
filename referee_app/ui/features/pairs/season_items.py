"""What the club's season adds to the menus of the Pairs and Teams pages."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.club.club_season import season_for
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import menu_item
from referee_app.ui.kit.widgets.dialogs import Dialog


def add_season_items(page: QWidget, opened: OpenEvent, menu: QMenu) -> None:
    if not season_for(page):
        return
    from referee_app.desk.seasons.seeding import why_not_seed, why_not_take_the_best
    from referee_app.ui.features.pairs.seeding_dialog import SeedingDialog
    from referee_app.ui.kit.club.finalists_dialog import FinalistsDialog

    snapshot = opened.snapshot
    menu.addSeparator()
    seed = partial(_run, opened, lambda: SeedingDialog(page, opened))
    menu_item(menu, text("Seed by the season's table…"), seed, why_not_seed(snapshot))
    if not snapshot.event.teams:
        take = partial(_run, opened, lambda: FinalistsDialog(page, season_for(page), opened.snapshot, opened.do))
        menu_item(menu, text("Take the season's best…"), take, why_not_take_the_best(snapshot))


def _run(opened: OpenEvent, make: Callable[[], Dialog]) -> None:
    try:
        with suppress(Cancelled):
            make().run()
    except Refusal as refusal:
        opened.notify(refusal.why, "bad")
