"""Ending a match from its sheet: closing it, or accepting the result that its phones have not yet confirmed."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from referee_app.desk.change import Change
from referee_app.desk.scoring.scores import AtTable
from referee_app.language.i18n import Words, text
from referee_app.ui.kit.widgets.dialogs import ask


def closing_title(at: AtTable) -> Words:
    if at.scored.awaits_confirmation:
        return text("Accept")
    return text("Close match")


def is_worth_closing(at: AtTable) -> bool:
    in_play = bool(at.match.entries) and at.scored.outcome is None
    return in_play or at.scored.awaits_confirmation


def why_not_close(at: AtTable) -> Words | None:
    if at.scored.awaits_confirmation:
        return None
    if at.scored.outcome:
        return text("The match has its result.")
    return at.why_not_close()


def ask_to_close(parent: QWidget, at: AtTable) -> Callable[[], Change] | None:
    """Return the action that ends the match, or None if it is early for that and the referee backs out."""
    warning = at.warning_before_closing()
    if warning and not ask(parent, text("End this table early?"), warning, closing_title(at)):
        return None
    if at.scored.awaits_confirmation:
        return at.accept
    return at.close
