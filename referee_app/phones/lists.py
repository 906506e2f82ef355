"""The lists and figures that an entrant's page, the steps of an entry and the board have in common."""

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.event.names import side_places, sides_of
from referee_app.event.scores_in_words import record_score
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.phones.hall_view import HallView
from referee_app.phones.pages import Context
from referee_app.phones.seating import company_of, is_of_a_league, round_as_due, where_in
from referee_app.phones.voice import voice_of
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.play.where import round_name
from referee_app.reports.columns import SITS_OUT
from referee_app.reports.common import players_of
from referee_app.reports.report import MARKS
from referee_app.tournament.records import Kind


def scoreboard(sheet: OwnSheet, scored: ScoredMatch) -> Context:
    """Return every side of the table, with its figure in `scored`, which may be a preview of the sheet's match."""
    figures = figures_to_show(scored, from_the_start=sheet.guide is not None)
    then = sheet.at.then
    places = side_places(then, scored.match)
    sides = []
    for side, entrants in enumerate(sides_of(then, scored.match)):
        figure: Words = "–"
        if figures:
            figure = scored.game.words.figure_text(figures[side])
        seats = [places[side]]
        if side == sheet.side:
            seats.append(voice_of(sheet).own)
        sides.append(
            {
                "seats": joined(seats),
                "name": sheet.names[side],
                "players": listed(players_of(then.entrant(number)) for number in entrants),
                "figure": figure,
                "own": side == sheet.side,
            }
        )
    return {"sides": sides, "as_a_list": not scored.game.partnered}


def figures_to_show(scored: ScoredMatch, *, from_the_start: bool = False) -> tuple[int, ...] | None:
    """Return the sides' figures. A forfeit has none, and nor has an empty sheet unless it is shown `from_the_start`."""
    if scored.outcome:
        return scored.outcome.figures
    if from_the_start or scored.game_in_play.match.started:
        return scored.game_in_play.figures_so_far
    return None


def entries_of(sheet: OwnSheet) -> list[Context]:
    """List the sheet's entries, the latest first."""
    entries = []
    for index in reversed(range(len(sheet.at.match.entries))):
        effect: Words = ""
        if sheet.guide:
            effect = sheet.guide.effect(sheet.shown.sheet, index, sheet.names)
        entries.append({"number": index + 1, "facts": sheet.entry_text(index), "effect": effect})
    return entries


def rounds_of(snapshot: Snapshot, entrant: int) -> list[Context]:
    """List the rounds that an entrant was in, the latest first: where it sat, with whom, and how that ended."""
    rounds = []
    for played in reversed(snapshot.published):
        if entrant in played.table_of:
            rounds.append(_match_in(snapshot, played, entrant))
        elif entrant in played.attending and not is_of_a_league(snapshot, played):
            rounds.append(_without_a_table(snapshot, played.number))
    return rounds


def results_of(snapshot: Snapshot, entrant: int) -> list[Context]:
    return [line for line in rounds_of(snapshot, entrant) if line["kind"] != "pending"]


def rounds_to_come(hall: HallView, player: int) -> list[Context]:
    """List where a player of a club night is to sit in the rounds that are not published yet, the next first."""
    snapshot = hall.snapshot
    rounds = []
    for coming in hall.coming_rounds:
        if player in coming.match_of:
            match = coming.match_of[player]
            where = where_in(snapshot, coming.number, match, player)
            rounds.append(_line(company_of(snapshot, match, player), where))
        elif player in coming.resting:
            rounds.append(_without_a_table(snapshot, coming.number))
    return rounds


def _line(others: Words, where: Words, result: Words = "", kind: Kind = "pending") -> Context:
    return {"others": others, "where": where, "result": result, "kind": kind}


def _without_a_table(snapshot: Snapshot, round_number: int) -> Context:
    others = text("Bye")
    if snapshot.event.is_club_night:
        others = SITS_OUT
    return _line(others, round_name(round_number), kind="bye")


def _match_in(snapshot: Snapshot, played: ScoredRound, entrant: int) -> Context:
    scored = played.tables[played.table_of[entrant]]
    record = scored.records[entrant]
    then = snapshot.as_in(played.number)
    others = company_of(then, scored.match, entrant)
    where = where_in(then, played.number, scored.match, entrant)
    if is_of_a_league(snapshot, played):
        where = round_name(played.number)
        if not scored.ended:
            where = round_as_due(played)
    if record.against is None:
        return _line(others, where, _result_for(scored, entrant), record.kind)
    place = text("place {n} at the table", n=record.against.trailed + 1)
    return _line(others, joined([where, place]), scored.figure_text(record.reached), record.kind)


def _result_for(scored: ScoredMatch, entrant: int) -> Words:
    if not scored.outcome:
        return ""
    record = scored.records[entrant]
    parts: list[Words] = [MARKS[record.kind]]
    if record.played:
        parts.append(record_score(scored.game, record))
    return joined(parts, " ")
