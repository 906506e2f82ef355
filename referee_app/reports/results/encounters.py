"""The cells that show what one round gave one competitor, such as "W K:2"."""

from dataclasses import replace

from referee_app.event.scores_in_words import record_score
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined
from referee_app.play.field import Field
from referee_app.play.scored import ScoredRound
from referee_app.reports.report import MARKS, Encounter, place_mark
from referee_app.reports.results.company import Company
from referee_app.tournament.ranking import Ranking
from referee_app.tournament.records import UNCOUNTED, Record


class Encounters:
    """This makes those cells, with the opponents named as they are in `field`."""

    def __init__(self, field: Field) -> None:
        self._field = field
        # A large crosstable has thousands of cells but few different scores, so each is put into words only once.
        self._score_lines: dict[tuple[int, int], Words] = {}

    def cell(self, ranking: Ranking, record: Record, played: ScoredRound, number: int) -> Encounter:
        """Return the whole of a competitor's round: the result, whom it met, and the points that `ranking` gives."""
        points = None
        if record.kind != "pending" and record.kind not in UNCOUNTED:
            points = ranking.points(record)
        opponent_name = ""
        if record.opponent:
            opponent_name = self._field.name(record.opponent)
        return Encounter(record.kind, record.opponent, self.score(record), points, opponent_name)

    def result(self, record: Record) -> Words:
        """Return only the result: its mark, and the score if the match was played."""
        return joined([MARKS[record.kind], self.score(record)], " ")

    def score(self, record: Record) -> Words:
        """Return the score of a match that was played, with the competitor's own figure first."""
        if not record.played:
            return ""
        if record.score:
            return joined(record.score, ":")
        if not record.has_figures:
            return record_score(self._field.game, record)
        figures = (record.reached, record.conceded)
        if figures not in self._score_lines:
            self._score_lines[figures] = self._field.game.words.score_line(figures)
        return self._score_lines[figures]


class _PlayersEncounters(Encounters):
    """At a club night a player meets several others, so the round's table has to say who they were."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._snapshot = snapshot

    def cell(self, ranking: Ranking, record: Record, played: ScoredRound, number: int) -> Encounter:
        cell = super().cell(ranking, record, played, number)
        if record.kind == "bye":
            # Sitting out comes to everybody in turn, so it must not look like a win.
            return replace(cell, kind="sit_out")
        if number not in played.table_of:
            return cell
        company = Company(self._snapshot, played.tables[played.table_of[number]], number)
        return replace(cell, company=company, place=place_at_the_table(record))

    def result(self, record: Record) -> Words:
        place = place_at_the_table(record)
        if place is None:
            return super().result(record)
        return joined([place_mark(place), self.score(record)])

    def score(self, record: Record) -> Words:
        if record.against:
            return self._field.figure_text(record.reached)
        return super().score(record)


def encounters_in(snapshot: Snapshot) -> Encounters:
    """Return what makes the cells of this event's competitors."""
    if snapshot.event.is_club_night:
        return _PlayersEncounters(snapshot)
    return Encounters(snapshot.field)


def place_at_the_table(record: Record) -> int | None:
    """Return an individual's place among the others at the table. Equal figures share the higher place."""
    if record.against is None:
        return None
    return record.against.trailed + 1
