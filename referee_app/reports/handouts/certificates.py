"""Certificates, in the organiser's own words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee_app.event.describe import event_name
from referee_app.event.outcome import FinalPlace, Winners
from referee_app.event.people import with_all_who_played
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import LANGUAGES, Language, Words, joined, listed, render, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.reports.common import players_of, report, unsettled
from referee_app.reports.handouts.issuing import issued_by
from referee_app.reports.report import Certificate, Report
from referee_app.reports.results.places import prizes_awarded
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


def certificates_report(snapshot: Snapshot) -> Report:
    certificates = []
    for winners in prizes_awarded(snapshot):
        for place in winners.places:
            certificates += _certificates_for(snapshot, winners, place)
    if not certificates:
        raise Refusal(text("No place has a prize. Set the prize tiers under Rules."))
    holders = text("Player") if snapshot.event.is_club_night else text("Players")
    columns = [Column(title, "text") for title in (text("Award"), holders, text("Unit"))]
    table = Table(columns, [[certificate.award, certificate.winner, certificate.home] for certificate in certificates])
    return replace(report(snapshot, text("Certificates"), "", [table], unsettled(snapshot)), certificates=certificates)


def _certificates_for(snapshot: Snapshot, winners: Winners, place: FinalPlace) -> list[Certificate]:
    """Return the certificate of the competitor in one place, or one for each of its players."""
    event = snapshot.event
    competitor = with_all_who_played(snapshot, place.number)
    values: dict[str, Words] = {
        "event": event_name(snapshot),
        "award": winners.title,
        "place": text("Place {n}", n=place.place),
        "prize": winners.prize,
        "pair": competitor.name,
        "unit": competitor.unit,
    }
    home = _home(snapshot, competitor)
    certificates = []
    for holder in _holders(competitor, each_player=event.certificates.each_player):
        body = _FilledWording(event.certificates.wording, values | {"names": holder})
        certificates.append(Certificate(holder, home, body, winners.title, issued_by(event), event.certificates.border))
    return certificates


def _holders(competitor: Entrant, *, each_player: bool) -> list[Words]:
    """Return the name or names at the head of each of a competitor's certificates."""
    if not competitor.names:
        return [competitor.name]
    if each_player:
        return list(competitor.names)
    return [listed(competitor.names)]


def _home(snapshot: Snapshot, competitor: Entrant) -> Words:
    """Return the unit and the name that stand with the holder's, without saying anything twice."""
    parts = []
    if competitor.unit and competitor.unit not in competitor.name:
        parts.append(competitor.unit)
    # A pair that goes by its players' names has no name of its own to print.
    if players_of(snapshot.field.entrants[competitor.number]):
        parts.append(competitor.name)
    return " · ".join(parts)
