"""What is printed for phones: each entrant's card, and the board's poster."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import segno

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, text
from referee_app.phones.codes import cards_title, in_groups
from referee_app.phones.network import card_url
from referee_app.reports.common import report, seated_cells
from referee_app.reports.printout import Printout
from referee_app.reports.report import QrCard, Report

_ON_A_CARD = text("Join the hall's Wi-Fi and scan this. Do not pass it on: it opens your score sheet.")
_FOR_ALL = text("Join the hall's Wi-Fi and scan this, for the tables, the clock and the standings.")


def qr_modules(url: str) -> Sequence[Sequence[int]]:
    """Return the rows of an address's QR code, with 1 for each dark square."""
    return segno.make_qr(url, error="m").matrix


def cards_report(snapshot: Snapshot, base: str, codes: Mapping[int, str]) -> Report:
    cards = []
    for entrant, code in codes.items():
        number, name, *detail = seated_cells(snapshot, entrant)
        title = joined([text("No. {number}", number=number), name], "  ")
        modules = qr_modules(card_url(base, code))
        cards.append(QrCard(title, joined(detail), modules, [base, in_groups(code)], _ON_A_CARD))
    return replace(report(snapshot, cards_title(snapshot), "", []), qr_cards=cards)


def poster_report(snapshot: Snapshot, base: str) -> Report:
    advice = _FOR_ALL
    if snapshot.has_league:
        advice = text("Join the same Wi-Fi as the organiser and scan this, for the standings and the matches left.")
    poster = QrCard(text("Follow the event on your phone"), "", qr_modules(base), [base], advice)
    return replace(report(snapshot, text("Poster for the board"), "", []), qr_cards=[poster], wall=1)


def printouts(event: Snapshot, base: str, codes: Mapping[int, str], *, poster: bool = True) -> dict[str, Printout]:
    """These printouts hold the codes, so they are not among those that an export can name."""
    offered = {}
    if codes:
        offered["cards"] = Printout(cards_title(event), lambda snapshot, _: [cards_report(snapshot, base, codes)])
    if poster:
        offered["poster"] = Printout(text("Poster for the board"), lambda snapshot, _: [poster_report(snapshot, base)])
    return offered
