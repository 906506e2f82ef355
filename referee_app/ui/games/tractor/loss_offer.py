"""The loss of the match, offered once a side has had too many warnings."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.warned_sides import loss_due, loss_due_text
from referee_app.language.i18n import text
from referee_app.ui.kit.widgets.basics import Button, Callout
from referee_app.ui.kit.widgets.fields import off_the_tab_path
from referee_app.ui.kit.widgets.layouts import row


class LossOffer(QWidget):
    """The offer changes nothing by itself. `take` opens the dialog in which the referee confirms the loss."""

    def __init__(self, take: Callable[[], object]) -> None:
        super().__init__()
        self.words = Callout()
        self.button = Button(text("Record the loss…"), take).with_key("/ 4")
        off_the_tab_path(self.button)
        self.setLayout(row((self.words, 1), self.button))

    def offer(self, at: AtTable) -> None:
        due = loss_due(at.snapshot, at.scored)
        self.setVisible(due is not None)
        if due:
            self.words.tell(loss_due_text(at.snapshot, at.scored, due), "warn")
