"""Who has won what, by place or by an award given by hand, in one shape for all the papers and the prize-giving."""

from collections.abc import Sequence
from typing import NamedTuple

from referee_app.event.model import SpecialAward
from referee_app.event.outcome import FinalPlace, Winners, final_places
from referee_app.event.people import with_all_who_played
from referee_app.event.snapshot import Snapshot
from referee_app.event.special_awards import TITLE, Candidate, candidates
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.competing import Players
from referee_app.play.entrants import SEATED, Entrant, Person
from referee_app.reports.columns import PLAYERS, UNIT
from referee_app.reports.common import report
from referee_app.reports.report import Report
from referee_app.reports.results.places import NOT_OVER, prizes_awarded
from referee_app.values.tables import Cell, Column, Table, without_empty_columns

AWARD = Column(text("Award"), "text", strong=True)
PRIZE = Column(text("Prize"), "text")


class Winner(NamedTuple):
    """A pair, team, person or unit that has won something. Only what was won at the tables has a `place`.

    `people` has each who gets the prize, with an empty name where it is not known. A unit has none.
    A winner that is `named_for_its_people` has no name of its own.
    """

    name: str
    unit: str = ""
    people: Sequence[Person] = ()
    place: int | None = None
    named_for_its_people: bool = False

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people if person.name]

    @property
    def players(self) -> Words:
        """Its players, unless its name already says who they are."""
        if all(name in self.name for name in self.names):
            return ""
        return listed(self.names)

    @property
    def home(self) -> str:
        """Its unit, unless its name already says so."""
        if self.unit in self.name:
            return ""
        return self.unit


class Honour(NamedTuple):
    """A prize tier, a title such as champion, or an award given by hand, with all who have won it."""

    title: Words
    prize: str
    winners: list[Winner]


def placed_winner(snapshot: Snapshot, place: FinalPlace) -> Winner:
    return competitor_as_winner(snapshot, place.number)._replace(place=place.place)


def competitor_as_winner(snapshot: Snapshot, number: int) -> Winner:
    competitor = with_all_who_played(snapshot, number)
    if isinstance(snapshot.competing, Players) and not competitor.players:
        return _person(competitor.name, competitor.unit)
    people = competitor.people
    if not isinstance(snapshot.competing, Players):
        # A team's player belongs to the unit of the pair, which the team may not have.
        unit_of: dict[str, str] = {}
        for pair in map(snapshot.entrant, snapshot.field.entrants_of(number)):
            unit_of |= {person.name: person.unit for person in pair.people}
            people += _unnamed(pair)
        people = [Person(person.name, unit_of.get(person.name, person.unit)) for person in people]
    today = snapshot.field.entrants[number]
    named_for_its_people = bool(today.names) and all(name in today.name for name in today.names)
    return Winner(competitor.name, competitor.unit, people, named_for_its_people=named_for_its_people)


def _unnamed(pair: Entrant) -> list[Person]:
    return [Person("", pair.unit)] * (SEATED - len(pair.players))


def _person(name: str, unit: str) -> Winner:
    return Winner(name, unit, [Person(name, unit)], named_for_its_people=True)


def honours_of(snapshot: Snapshot, prizes: Sequence[Winners]) -> list[Honour]:
    return [Honour(won.title, won.prize, [placed_winner(snapshot, place) for place in won.places]) for won in prizes]


def honours_by_place(snapshot: Snapshot) -> list[Honour]:
    """Return the prizes that the final places win, from the top."""
    return honours_of(snapshot, prizes_awarded(snapshot))


def special_honours(divisions: Sequence[Snapshot]) -> list[Honour]:
    """Return the awards given by hand that have a winner. One that several divisions give to a unit is listed once."""
    honours: dict[tuple[str, str], Honour] = {}
    for snapshot in divisions:
        given = [award for award in snapshot.event.special_awards if award.winner]
        if not given:
            continue
        known = candidates(snapshot.event)
        for award in given:
            honour = honours.setdefault((award.name, award.prize), Honour(award.name, award.prize, []))
            winner = _special_winner(snapshot, award, known.get(award.winner))
            if winner.people or winner not in honour.winners:
                honour.winners.append(winner)
    return list(honours.values())


def _special_winner(snapshot: Snapshot, award: SpecialAward, known: Candidate | None) -> Winner:
    if known is None:
        # The event does not know this winner, who may be a helper or a referee.
        return Winner(award.winner)
    if known.kind == "unit":
        return Winner(known.name, known.name)
    if known.kind == "pair" and snapshot.event.teams:
        pair = snapshot.entrant(known.number)
        return Winner(pair.name, pair.unit, pair.people + _unnamed(pair))
    if known.kind in ("pair", "team"):
        return competitor_as_winner(snapshot, known.number)
    return _person(known.name, known.unit)


def special_table(honours: Sequence[Honour]) -> Table:
    rows: list[list[Cell]] = []
    for honour in honours:
        rows += [[honour.title, winner.name, winner.players, winner.home, honour.prize] for winner in honour.winners]
    columns = [AWARD, Column(text("Awarded to"), "text", strong=True), PLAYERS, UNIT, PRIZE]
    return without_empty_columns(Table(columns, rows))


def special_awards_reports(snapshot: Snapshot) -> list[Report]:
    """Return a sheet of the awards given by hand, if there are any. They stay a secret until the event is over."""
    honours = special_honours([snapshot])
    if not (honours and snapshot.over):
        return []
    return [report(snapshot, TITLE, "", [special_table(honours)])]


def check_has_results(divisions: Sequence[Snapshot]) -> None:
    """Refuse to announce results while a division is still playing, or if there is nobody to name."""
    for snapshot in divisions:
        if not snapshot.over and len(divisions) > 1:
            raise Refusal(NOT_OVER).at(snapshot.event.division)
        if not snapshot.over:
            raise Refusal(NOT_OVER)
    if not any(map(final_places, divisions)) and not special_honours(divisions):
        raise Refusal(text("Nobody has a place, since everybody was disqualified or never came."))


def check_has_prizes(divisions: Sequence[Snapshot]) -> None:
    check_has_results(divisions)
    if not any(map(prizes_awarded, divisions)) and not special_honours(divisions):
        raise Refusal(text("No place has a prize. Set the prize tiers under Rules."))
