"""Score slips: filled in for a round's tables, or blank."""

from collections.abc import Sequence
from dataclasses import replace

from referee_app.event.describe import match_role
from referee_app.event.names import entrant_name, joint_name, place_names, seat_number_name
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Game
from referee_app.games.seats import INDEX, SIDE_NAMES, SIDES, Side
from referee_app.language.i18n import Words, joined, text, text_in
from referee_app.play.meetings import ScoredMatch
from referee_app.play.rounds import Match
from referee_app.play.where import game_place, round_name
from referee_app.reports.columns import GAME
from referee_app.reports.common import (
    chosen_round,
    empty_cells,
    players_of,
    report,
    round_status,
    signatures_at,
    team_or_unit,
)
from referee_app.reports.report import Report, Seated, Slip
from referee_app.values.tables import Cell, Column, Table

# A slip has this many rows where a match may have any number of deals.
_USUAL_ROWS = 10
_SLIPS_ON_A_PAGE = 2


def slips_report(snapshot: Snapshot, number: int | None = None, table: int | None = None) -> Report:
    """Make a slip for each table of a round, or for one `table`, with the names filled in."""
    played = chosen_round(snapshot, number)
    matches = played.stored.matches
    if table is not None:
        matches = (snapshot.match(played.number, table).match,)
    status = round_status(snapshot, played)
    then = snapshot.as_in(played.number)
    blank = _blank_slip(played.terms.game)
    slips = []
    for match in matches:
        role = status
        if not played.stored.draft:
            role = match_role(snapshot, played, match)
        slip = _slip_with_names(then, played.tables[match.table], blank)
        if played.tables[match.table].best_of > 1:
            slip = _for_three_games(slip, played.terms.game)
        slips.append(replace(slip, table=match.table, round=joined([round_name(played.number), role])))
    return _report_of_slips(snapshot, text("Round {round} slips", round=played.number), status, slips)


def blank_slips_report(snapshot: Snapshot) -> Report:
    """Make a page of blank slips for the stage in play, which may have its own number of deals."""
    stage = snapshot.stages[snapshot.stage_index]
    blank = _blank_slip(stage.settings.terms(snapshot.game, snapshot.competing).game)
    return _report_of_slips(snapshot, text("Blank slips"), "", [blank] * _SLIPS_ON_A_PAGE)


def _report_of_slips(snapshot: Snapshot, name: Words, status: Words, slips: list[Slip]) -> Report:
    """Give the slips as plain tables too, for the kinds of file that cannot draw a slip."""
    tables = [replace(slip.deals, caption=_caption(slip)) for slip in slips]
    notes = []
    if slips:
        notes.append(slips[0].small_print)
    return replace(report(snapshot, name, status, tables, notes), slips=slips)


def _caption(slip: Slip) -> Words:
    parts: list[Words] = [text("Table {table}", table=slip.table or "____")]
    for side in slip.sides:
        parts.append(joined([side.seats, side.name or "________"], " "))
    return joined(parts)


def _slip_with_names(then: Snapshot, scored: ScoredMatch, blank: Slip) -> Slip:
    """Fill in the round's `blank` slip. Individuals need one of their own, with a column for each."""
    match = scored.match
    if then.individual:
        # The seat's number is quicker to write for a dealer or a friend, and is what the referee types.
        names = [f"{seat}. {entrant_name(then, player)}" for seat, player in enumerate(match.entrants, 1)]
        return _blank_slip(scored.game, names)
    return replace(blank, sides=[_seated(then, match, side) for side in SIDES])


def _seated(snapshot: Snapshot, match: Match, side: Side) -> Seated:
    entrants = [snapshot.entrants[number] for number in match.sides_in(snapshot.game)[INDEX[side]]]
    if len(entrants) == 1:
        pair = entrants[0]
        seats = joined([SIDE_NAMES[side], text("No. {number}", number=pair.number)])
        return Seated(seats, pair.name, joined([players_of(pair), team_or_unit(snapshot, pair)]))
    place_of = dict(zip(match.entrants, place_names(snapshot, match), strict=True))
    places = [joined([place_of[player.number], text("No. {number}", number=player.number)]) for player in entrants]
    name = joint_name(snapshot, [player.number for player in entrants])
    units = dict.fromkeys(player.unit for player in entrants)
    return Seated(joined(places, "  /  "), name, joined(units, " / "))


def _for_three_games(slip: Slip, game: Game) -> Slip:
    """Turn a slip into one for a best of three at one sitting, with a row for each game in place of the deals."""
    titles: list[Words] = [joined([side, game.measures.final]) for side in SIDE_NAMES.values()]
    titles.append(text("Winner"))
    columns = [GAME, *(Column(title, "box") for title in titles)]
    names: list[Words] = [game_place(1), game_place(2), joined([game_place(3), text("only at 1–1")])]
    rows: list[list[Cell]] = [[name, *empty_cells(len(titles))] for name in names]
    small_print = text("Best of three: the first to win two games wins. If a game ends level, call the referee.")
    return replace(slip, deals=Table(columns, rows), final=text("Games won"), question="", small_print=small_print)


def _blank_slip(game: Game, individuals: Sequence[str] = ()) -> Slip:
    """Make a slip that has no table yet. In a game without sides, each player has a column under their name or seat."""
    wording = game.paper.slip_text()
    titles = list(wording.columns)
    sides = [Seated(name) for name in SIDE_NAMES.values()]
    if not game.partnered:
        titles += individuals or [seat_number_name(seat) for seat in range(1, game.seats + 1)]
        sides = []
    rows: list[list[Cell]] = []
    for index in range(wording.deals or _USUAL_ROWS):
        printed: Sequence[Cell] = ()
        if index < len(wording.printed):
            printed = wording.printed[index]
        rows.append([index + 1, *printed, *empty_cells(len(titles) - len(printed))])
    deals = Table([Column(text("Deal")), *(Column(title, "box") for title in titles)], rows)
    if not sides:
        finals = [text_in("slip", "Final"), *empty_cells(len(titles))]
        deals = replace(deals, rows=[*rows, finals], breaks=frozenset({len(rows)}))
    return Slip(
        table=None,
        round=text("Round {round}", round="____"),
        sides=sides,
        deals=deals,
        final=game.measures.finals,
        question=wording.question,
        signatures=signatures_at(game),
        small_print=wording.small_print,
    )
