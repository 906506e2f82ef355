"""Certificates, in the organiser's own words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee_app.event.model import Certificates
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import LANGUAGES, Language, Words, joined, listed, render, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.reports.common import report, unsettled
from referee_app.reports.handouts.issuing import issued_by, name_of_all, name_with_division
from referee_app.reports.report import Certificate, Report
from referee_app.reports.results.honours import Honour, Winner, check_has_prizes, honours_by_place, special_honours
from referee_app.values.tables import Column, Table

BLANKS = {
    "event": text_in("blank", "event"),
    "award": text_in("blank", "award"),
    "place": text_in("blank", "place"),
    "prize": text_in("blank", "prize"),
    "pair": text_in("blank", "pair"),
    "names": text_in("blank", "names"),
    "unit": text_in("blank", "unit"),
}
# A Chinese keyboard gives full-width braces.
_BLANK = re.compile(r"[{｛]\s*(?P<word>\w+)\s*[}｝]")


def _blanks_by_word() -> dict[str, str]:
    """Map the word for each blank, in every language, to the blank's name."""
    names = {}
    for name, word in BLANKS.items():
        for language in LANGUAGES:
            names[render(word, language)] = name
    return names


def as_blank(name: str, language: Language) -> str:
    """Write a blank as the organiser types it, such as "{award}"."""
    return "{" + render(BLANKS[name], language) + "}"


def usual_wording(language: Language) -> str:
    usual = text(
        "took part in {event} and won\n{award}\nwith our congratulations.",
        event=as_blank("event", language),
        award=as_blank("award", language),
    )
    return render(usual, language)


def check_blanks(wording: str) -> None:
    """Refuse a wording that has a blank which does not exist."""
    for blank in _BLANK.finditer(wording):
        if blank["word"].lower() not in _blanks_by_word():
            known = listed(joined(["{", word, "}"], "") for word in BLANKS.values())
            raise Refusal(text("There is no blank “{typed}”. The blanks are {known}.", typed=blank[0], known=known))


@dataclass(frozen=True)
class _FilledWording:
    """A certificate's wording, with a value for the name of each blank."""

    wording: str
    values: Mapping[str, Words]

    def render(self, language: Language) -> str:
        names = _blanks_by_word()

        def fill(blank: re.Match[str]) -> str:
            name = names.get(blank["word"].lower())
            if name is None:
                return blank[0]
            return render(self.values[name], language)

        # All are filled in one pass, so that a name which looks like a blank stays as it is.
        return _BLANK.sub(fill, self.wording or usual_wording(language))


def certificates_report(divisions: Sequence[Snapshot]) -> Report:
    """Make the certificates of every division, and then those for the awards given by hand."""
    check_has_prizes(divisions)
    first = divisions[0]
    # They are printed in one go on one kind of paper, so the first division's choices hold for all.
    chosen = first.event.certificates
    closing = issued_by(divisions)
    name = name_of_all(divisions)
    certificates = []
    notes: list[Words] = []
    for snapshot in divisions:
        notes += unsettled(snapshot)
        for honour in honours_by_place(snapshot):
            certificates += _certificates_for(honour, name_with_division(snapshot), chosen, closing)
    for honour in special_honours(divisions):
        certificates += _certificates_for(honour, name, chosen, closing)
    holders = text("Player") if first.event.is_club_night else text("Players")
    columns = [Column(title, "text") for title in (text("Award"), holders, text("Unit"))]
    table = Table(columns, [[certificate.award, certificate.winner, certificate.home] for certificate in certificates])
    return replace(report(first, text("Certificates"), "", [table], notes), event=name, certificates=certificates)


def _certificates_for(honour: Honour, event: Words, chosen: Certificates, closing: list[Words]) -> list[Certificate]:
    """Return a certificate for each winner of one award, or for each of their players."""
    certificates = []
    for winner in honour.winners:
        values: dict[str, Words] = {
            "event": event,
            "award": honour.title,
            # An award given by hand has no place, so a wording that names only the place names the award.
            "place": text("Place {n}", n=winner.place) if winner.place else honour.title,
            "prize": honour.prize,
            "pair": winner.name,
            "unit": winner.unit,
        }
        for holder in _holders(winner, each_player=chosen.each_player):
            body = _FilledWording(chosen.wording, values | {"names": holder})
            certificates.append(Certificate(holder, _home(winner), body, honour.title, closing, chosen.border))
    return certificates


def _holders(winner: Winner, *, each_player: bool) -> list[Words]:
    """Return the name or names at the head of each of a winner's certificates."""
    if not winner.names:
        return [winner.name]
    if each_player:
        return list(winner.names)
    return [listed(winner.names)]


def _home(winner: Winner) -> Words:
    """Return the unit and the name that stand with the holder's, without saying anything twice."""
    parts = [winner.home]
    if winner.names and not winner.named_for_its_people:
        parts.append(winner.name)
    return " · ".join(filter(None, parts))
