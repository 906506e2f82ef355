"""A card for each player of a club night, which says where to sit and with whom in each round."""

from dataclasses import replace

from referee_app.event.name_order import in_name_order
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.scored import ScoredRound
from referee_app.reports.columns import OPPONENTS, PARTNER, ROUND, SEAT, TABLE, strong
from referee_app.reports.common import DRAFT, empty_cells, report
from referee_app.reports.handouts.schedule import SEATS_MAY_CHANGE, has_its_field, is_known_in_full, paired_or_foreseen
from referee_app.reports.report import PlayerCard, Report
from referee_app.reports.results.seats import whereabouts
from referee_app.values.tables import Cell, Table


def player_cards_report(snapshot: Snapshot) -> Report:
    """Make a card for everybody who has not left, in the order of their names, which is how they are handed out."""
    if not snapshot.event.is_club_night:
        raise Refusal(text("Only a club night has a card for each player."))
    players = [player for player in in_name_order(snapshot.entrants.values()) if not snapshot.has_left(player.number)]
    if not players:
        raise Refusal(text("Enter the players first."))
    itineraries = Itineraries(snapshot)
    cards = []
    for player in players:
        rounds = itineraries.of(player.number)
        if rounds.rows:
            detail = joined([text("No. {number}", number=player.number), player.unit])
            ruled = [replace(column, ruled_off=True) for column in rounds.columns]
            cards.append(PlayerCard(player.name, detail, replace(rounds, columns=ruled)))
    status: Words = DRAFT if snapshot.draft else ""
    tables = [replace(card.rounds, caption=joined([card.name, card.detail])) for card in cards]
    return replace(report(snapshot, text("Players' cards"), status, tables, itineraries.notes), player_cards=cards)


class Itineraries:
    """Where each player sits, round by round. A later stage is left out until it is known who goes on to it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._stages = [stage for stage in snapshot.stages if has_its_field(stage)]
        # The rounds that are seated or can be foreseen, by their numbers.
        self._known: dict[int, ScoredRound] = {}
        for stage in self._stages:
            count = len(stage.settings.rounds)
            if is_known_in_full(stage):
                count = stage.length
            for index in range(count):
                self._known[stage.first_round + index] = paired_or_foreseen(snapshot, stage, index)

    @property
    def notes(self) -> list[Words]:
        if len(self._known) > len(self._snapshot.published):
            return [SEATS_MAY_CHANGE]
        return []

    def of(self, player: int) -> Table:
        """List all a player's rounds. One that is not known yet is left to be written in."""
        rows: list[list[Cell]] = []
        for stage in self._stages:
            if player in stage.members:
                numbers = range(stage.first_round, stage.first_round + stage.length)
                rows += [[number, *self._cells(player, number)] for number in numbers]
        return self._table(rows)

    def still_to_play(self, player: int) -> Table:
        """List a player's seats in the round in play, and in those after it that are known."""
        first = self._snapshot.next_round
        if self._snapshot.unfinished:
            first = self._snapshot.unfinished.number
        rows: list[list[Cell]] = []
        for number, played in self._known.items():
            cells = whereabouts(self._snapshot, played, player)
            if cells and number >= first:
                rows.append([number, *cells])
        return self._table(rows)

    def _cells(self, player: int, round_number: int) -> list[Cell]:
        if round_number not in self._known:
            return empty_cells(4)
        return whereabouts(self._snapshot, self._known[round_number], player) or ["–", *empty_cells(3)]

    def _table(self, rows: list[list[Cell]]) -> Table:
        table = Table([ROUND, strong(TABLE), SEAT, strong(PARTNER), OPPONENTS], rows)
        if self._snapshot.individual:
            return table.without(PARTNER)
        return table
