"""The news on each entrant's pages: what others have done to its sheet, its seat and its calls."""

from typing import NamedTuple

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import entrant_name
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, sentences, text, text_in
from referee_app.phones.codes import has_cards
from referee_app.phones.notes import THE_REFEREE, Note, note_of_change
from referee_app.phones.seating import company_of, company_sentence, table_and_place
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.play.where import Where

_MOST_NOTES = 3
_YOU = text_in("who acted", "You")


class Reader(NamedTuple):
    """One of an entrant's pages. In a league each match has a page of its own, which goes by its `round`."""

    entrant: int
    round: int | None = None

    @classmethod
    def of_match(cls, snapshot: Snapshot, entrant: int, round_number: int) -> "Reader":
        """Return the page on which an entrant reads about its match in that round."""
        if snapshot.league and snapshot.round(round_number).stage == snapshot.league.index:
            return cls(entrant, round_number)
        return cls(entrant)


class News:
    """Holds, for each page, what has happened since its entrant last acted there. A new round begins with no news."""

    def __init__(self) -> None:
        self._notes: dict[Reader, list[Note]] = {}

    def of(self, reader: Reader) -> list[Note]:
        return self._notes.get(reader, [])

    def ends_with_a_deal(self, reader: Reader) -> bool:
        """Say whether the last thing that happened at the reader's table is that a deal was entered."""
        notes = self.of(reader)
        return bool(notes) and notes[-1].deals_gained > 0

    def _add(self, reader: Reader, note: Note, by: int | None = None) -> None:
        if by == reader.entrant:
            # An entrant that acts has read all that came before.
            self._notes[reader] = [note._replace(routine=True)]
            return
        kept = [earlier for earlier in self.of(reader) if not earlier.routine]
        follows_a_taking_back = bool(kept) and kept[-1].deals_gained < 0
        if follows_a_taking_back and note.deals_gained > 0:
            # Whoever reads that a deal was taken back must also read what took its place.
            note = note._replace(routine=False)
        kept.append(note)
        self._notes[reader] = kept[-_MOST_NOTES:]

    def follow(self, before: Snapshot, after: Snapshot, by: int | None) -> None:
        """Note what differs on the sheets of two states. `by` is the entrant that has just acted, if one has."""
        if not has_cards(after):
            return
        for was, now in zip(before.published, after.published, strict=False):
            if was is not now:
                self._follow_round(before, after, was, now, by)

    def _follow_round(
        self, before: Snapshot, after: Snapshot, was: ScoredRound, now: ScoredRound, by: int | None
    ) -> None:
        for table, scored in now.tables.items():
            old = was.tables.get(table)
            if old is None or old is scored or old.sides != scored.sides:
                continue
            acting = _if_at_the_table(by, scored)
            game_number = _changed_game(old, scored)
            for entrant in scored.sides:
                old_sheet = OwnSheet(AtTable(before, now.number, table, entrant, game_number))
                new_sheet = OwnSheet(AtTable(after, now.number, table, entrant, game_number))
                note = note_of_change(old_sheet, new_sheet, _who(after, entrant, acting))
                if note is None:
                    continue
                if new_sheet.at.game_name:
                    note = note._replace(words=text("{place}: {why}", place=new_sheet.at.game_name, why=note.words))
                reader = Reader.of_match(after, entrant, now.number)
                self._add(reader, note, acting)
                if reader.round and old.outcome != scored.outcome:
                    # A match that ends leaves the entrant's list, so the list says what has become of it.
                    words = text("{place}: {why}", place=company_of(after, scored.match, entrant), why=note.words)
                    self._add(Reader(entrant), Note(words), acting)

    def follow_seating(self, before: Snapshot, after: Snapshot) -> None:
        """Note what differs in who plays whom, where and when."""
        if before.league and after.league and before.league.index == after.league.index:
            self._follow_fixtures(before, after)
        elif len(after.published) > len(before.published):
            self._notes = {}
        elif before.current and len(after.published) < len(before.published):
            note = Note(text("The referee took back the tables of round {round}.", round=before.current.number))
            self._notes = {Reader(entrant): [note] for entrant in before.current.attending}
        elif before.current and after.current:
            self._follow_seats(after, before.current, after.current)

    def _follow_seats(self, snapshot: Snapshot, was: ScoredRound, now: ScoredRound) -> None:
        """Tell everybody who has moved, or has other company, how they now sit."""
        for entrant in was.attending | now.attending:
            if _seat_in(was, entrant) != _seat_in(now, entrant):
                words = sentences([text("The referee changed the seating."), _whereabouts(snapshot, now, entrant)])
                self._add(Reader(entrant), Note(words))

    def _follow_fixtures(self, before: Snapshot, after: Snapshot) -> None:
        """Tell the entrants of a league whose matches, or whose due days, are no longer the same."""
        for entrant in after.entrants:
            if _fixtures(before, entrant) != _fixtures(after, entrant):
                self._add(
                    Reader(entrant), Note(text("The referee changed your matches, or when they are due."), routine=True)
                )

    def follow_calls(self, snapshot: Snapshot, before: list[Where], after: list[Where], by: int | None) -> None:
        """Note the calls for the referee that have been made or ended. `before` and `after` list the calling tables."""
        for round_number, table in set(before).symmetric_difference(after):
            scored = snapshot.match(round_number, table)
            acting = _if_at_the_table(by, scored)
            for entrant in scored.sides:
                who = _who(snapshot, entrant, acting)
                if (round_number, table) in after:
                    words = text("{who} called the referee.", who=who)
                elif acting:
                    words = text("{who} cancelled the call for the referee.", who=who)
                else:
                    words = text("The referee has dealt with the call.")
                # Calling does not show that an entrant has read the rest, so that stays.
                self._add(Reader.of_match(snapshot, entrant, round_number), Note(words, routine=True))


def _seat_in(played: ScoredRound, entrant: int) -> object:
    """Return a value that is equal for two states of a round in which an entrant has the same seat and company."""
    if entrant not in played.table_of:
        return entrant in played.attending
    table = played.table_of[entrant]
    return table, played.tables[table].sides


def _fixtures(snapshot: Snapshot, entrant: int) -> object:
    """Return a value that is equal for two states of a league in which an entrant has the same matches and days."""
    fixtures = []
    for played in snapshot.open_rounds:
        if entrant in played.table_of:
            fixtures.append((played.number, played.tables[played.table_of[entrant]].sides, played.stored.due))
    return fixtures


def _whereabouts(snapshot: Snapshot, played: ScoredRound, entrant: int) -> Words:
    if entrant in played.table_of:
        match = played.tables[played.table_of[entrant]].match
        place = text("Your place is now: {place}.", place=table_and_place(snapshot, match, entrant))
        return sentences([place, company_sentence(snapshot, match, entrant)])
    if entrant in played.attending:
        return text("You sit out round {round}.", round=played.number)
    return text("You have no match in this round.")


def _changed_game(old: ScoredMatch, new: ScoredMatch) -> int | None:
    """Return the number of the first game at a table whose sheet differs, if there is one."""
    for was, now in zip(old.games, new.games, strict=False):
        if was.match != now.match:
            return now.game_number
    return None


def _if_at_the_table(entrant: int | None, scored: ScoredMatch) -> int | None:
    """An entrant can act only at its own table, so a change at any other is the referee's."""
    if entrant in scored.sides:
        return entrant
    return None


def _who(snapshot: Snapshot, reader: int, acting: int | None) -> Words:
    if acting is None:
        return THE_REFEREE
    if acting == reader:
        return _YOU
    return entrant_name(snapshot, acting)
