"""A card for each player of a club night, which says where to sit and with whom in each round."""

from dataclasses import replace

from referee_app.event.name_order import in_name_order
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.play.scored import ScoredRound
from referee_app.reports.columns import OPPONENTS, PARTNER, ROUND, SEAT, TABLE, strong
from referee_app.reports.common import DRAFT, empty_cells, report
from referee_app.reports.handouts.schedule import SEATS_MAY_CHANGE, has_its_field, is_known_in_full, paired_or_foreseen
from referee_app.reports.report import PlayerCard, Report
from referee_app.reports.results.seats import whereabouts
from referee_app.values.tables import Cell, Column, Table


def player_cards_report(snapshot: Snapshot) -> Report:
    """Make a card for everybody who has not left, in the order of their names, which is how they are handed out."""
    if not snapshot.event.is_club_night:
        raise Refusal(text("Only a club night has a card for each player."))
    players = [player for player in in_name_order(snapshot.entrants.values()) if not snapshot.has_left(player.number)]
    if not players:
        raise Refusal(text("Enter the players first."))
    # Nobody has a card for a later stage until it is known who goes on.
    stages = [stage for stage in snapshot.stages if has_its_field(stage)]
    rounds = {stage.index: _known_rounds(snapshot, stage) for stage in stages}
    cards = []
    for player in players:
        rows: list[list[Cell]] = []
        for stage in stages:
            if player.number in stage.members:
                rows += _rows(snapshot, stage, rounds[stage.index], player)
        if rows:
            cards.append(_card(snapshot, player, rows))

    notes: list[Words] = []
    if any(len(rounds[stage.index]) > len(stage.rounds) for stage in stages):
        notes.append(SEATS_MAY_CHANGE)
    status: Words = DRAFT if snapshot.draft else ""
    tables = [replace(card.rounds, caption=joined([card.name, card.detail])) for card in cards]
    return replace(report(snapshot, text("Players' cards"), status, tables, notes), player_cards=cards)


def _known_rounds(snapshot: Snapshot, stage: ScoredStage) -> list[ScoredRound]:
    count = len(stage.settings.rounds)
    if is_known_in_full(stage):
        count = stage.length
    return [paired_or_foreseen(snapshot, stage, index) for index in range(count)]


def _rows(snapshot: Snapshot, stage: ScoredStage, known: list[ScoredRound], player: Entrant) -> list[list[Cell]]:
    """Return a player's row for each round of a stage. A round that is not known yet is left to be written in."""
    rows: list[list[Cell]] = []
    for index in range(stage.length):
        cells = empty_cells(4)
        if index < len(known):
            cells = whereabouts(snapshot, known[index], player.number) or ["–", None, None, None]
        rows.append([stage.first_round + index, *cells])
    return rows


def _card(snapshot: Snapshot, player: Entrant, rows: list[list[Cell]]) -> PlayerCard:
    columns: list[Column] = [ROUND, strong(TABLE), SEAT, strong(PARTNER), OPPONENTS]
    rounds = Table([replace(column, ruled_off=True) for column in columns], rows)
    if snapshot.individual:
        rounds = rounds.without(PARTNER)
    return PlayerCard(player.name, joined([text("No. {number}", number=player.number), player.unit]), rounds)
