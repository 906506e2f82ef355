"""How the certificates read, and whom they are for."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from referee_app.desk.preparing.certificates import change_certificates
from referee_app.event.model import Certificates
from referee_app.language.i18n import LANGUAGES, Language, text
from referee_app.reports.handouts.certificates import BLANKS, as_blank, check_blanks, usual_wording
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, off_the_tab_path
from referee_app.ui.kit.widgets.layouts import box, row


class CertificateDialog(Dialog):
    """It starts from the first division's choices, and stores the new ones in every division."""

    def __init__(self, parent: QWidget, divisions: Sequence[OpenEvent], language: Language) -> None:
        super().__init__(parent, text("Certificates"), text("Use these"), width=640, height=540)
        self._divisions = divisions
        opened = divisions[0]
        stored = opened.snapshot.event.certificates
        self.each_player = Choice({False: opened.snapshot.competing.EACH, True: text("Each player")})
        self.each_player.put(stored.each_player)
        self.border = Choice({True: text("Plain: print a border"), False: text("Ready-printed: words only")})
        self.border.put(stored.border)
        self.wording = QPlainTextEdit(stored.wording or usual_wording(language))
        self.wording.setTabChangesFocus(True)
        chips = []
        is_club_night = opened.snapshot.event.is_club_night
        for name in BLANKS:
            if name == "pair" and is_club_night:
                continue
            blank = as_blank(name, language)
            chips.append(off_the_tab_path(Button(blank, partial(self.wording.insertPlainText, blank), "chip")))
        advice = text(
            "It follows the winner's name. Click a blank to put it in; an award alone on its line is set large."
        )
        holders = box(labelled(text("One for"), self.each_player))
        choices = row(holders, labelled(text("Paper"), self.border), gap=12)
        wording = labelled(text("The certificate's wording"), self.wording)
        self.add(choices, (wording, 1), row(*chips, None, gap=4), Label(advice, "muted", wrap=True))
        holders.setHidden(is_club_night)
        self.fields = {"wording": self.wording}
        self.attempt = self._store

    def _store(self) -> bool:
        wording = self.wording.toPlainText().strip()
        check_blanks(wording)
        if any(wording == usual_wording(language) for language in LANGUAGES):
            # The usual wording is not stored, so that it goes on following the paper's language.
            wording = ""
        chosen = Certificates(wording, self.each_player.get(), self.border.get())
        for opened in self._divisions:
            is_new = opened.snapshot.event.certificates != chosen
            if is_new and not opened.do(change_certificates(opened.snapshot, chosen)):
                return False
        return True


def ask_about_certificates(parent: QWidget, divisions: Sequence[OpenEvent], language: Language) -> None:
    CertificateDialog(parent, divisions, language).run()
