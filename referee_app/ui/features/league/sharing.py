"""Copying a league's news for the group chat, in the language that is chosen for paper."""

from datetime import date

from PySide6.QtWidgets import QApplication, QWidget

from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import render, text
from referee_app.language.refusal import Refusal
from referee_app.reports.audience import for_the_hall
from referee_app.reports.results.league import crosstable_report, reminder
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.laptop.preferences import Preferences
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.paper.output import picture_of
from referee_app.ui.kit.paper.picture import picture_page
from referee_app.ui.kit.widgets.waiting import ready_the_paper_font, watched


def copy_reminder(opened: OpenEvent, league: ScoredStage) -> None:
    words = reminder(opened.snapshot, league, date.today())
    QApplication.clipboard().setText(render(words, Preferences().language_for("paper")))
    opened.notify(text("The list is copied. Paste it into the group chat."))


def copy_picture(parent: QWidget, opened: OpenEvent, league: ScoredStage, group: int) -> None:
    report = crosstable_report(for_the_hall(opened.snapshot), league.index, group)
    try:
        ready_the_paper_font(parent)
        with watched(parent, text("Laying out…")) as tick:
            page = picture_page([report], Preferences().language_for("paper"), tick)
            QApplication.clipboard().setImage(picture_of(page, tick))
    except Cancelled:
        return
    except Refusal as refusal:
        opened.notify(refusal.why, "bad")
        return
    opened.notify(text("The picture is copied. Paste it into the group chat."))
