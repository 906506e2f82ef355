"""The papers that have details of their own, which a button above the preview lets the referee fill in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from referee_app.language.i18n import Language, Words, text
from referee_app.reports import occasions as when
from referee_app.reports.printout import Occasion
from referee_app.ui.features.printing.certificate_dialog import ask_about_certificates
from referee_app.ui.features.printing.regulations_dialog import (
    ask_about_booklet,
    ask_about_regulations,
    ask_about_timetable,
)
from referee_app.ui.kit.opened.open_event import OpenEvent


class DetailsButton(NamedTuple):
    """`ask` is given the preview, the divisions that the paper is for, and its language. The paper is then redrawn."""

    title: Words
    ask: Callable[[QWidget, Sequence[OpenEvent], Language], object]
    offered: Occasion = when.always


# The key is the printout's name.
DETAILS = {
    "regulations": DetailsButton(text("Fill in the details…"), ask_about_regulations),
    "booklet": DetailsButton(text("Fill in the details…"), ask_about_booklet),
    "schedule": DetailsButton(text("Timetable…"), ask_about_timetable, when.in_a_hall),
    "certificates": DetailsButton(text("Wording and paper…"), ask_about_certificates),
}
