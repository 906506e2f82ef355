"""What the outcome at one table gives a side, or a player who scores alone."""

from referee_app.games.results import Outcome, games_won
from referee_app.games.seats import INDEX, SIDES
from referee_app.tournament.records import Against, Kind, Record


def kind_of(outcome: Outcome | None, side: int) -> Kind:
    """Return what an outcome is for one side, which is 0 for North-South and 1 for East-West."""
    if outcome is None:
        return "pending"
    won = outcome.winner == SIDES[side]
    if outcome.forfeit:
        if outcome.winner is None:
            return "double_forfeit"
        return "forfeit_win" if won else "forfeit_loss"
    if outcome.winner is None:
        return "draw"
    return "win" if won else "loss"


def table_record(outcome: Outcome | None, pairs: tuple[int, ...], side: int) -> Record:
    """Return what one table gave the pair on that side. A forfeit's difference is for the round to fill in."""
    kind = kind_of(outcome, side)
    opponent = pairs[1 - side]
    if outcome is None or outcome.forfeit:
        return Record(kind, opponent)
    difference = outcome.difference
    if side == INDEX["ew"]:
        difference = -difference
    totals = outcome.totals
    games = None
    if outcome.games:
        won = games_won(outcome.games)
        games = (won[side], won[1 - side])
    has_figures = outcome.figures is not None
    return Record(kind, opponent, difference, totals[side], totals[1 - side], has_figures=has_figures, games=games)


def individual_record(outcome: Outcome | None, seat: int) -> Record:
    """Return what a table of individuals gave the player in that seat. To lead it alone is to win it."""
    if outcome is None or outcome.figures is None:
        return Record("pending")
    own = outcome.figures[seat]
    others = [figure for other_seat, figure in enumerate(outcome.figures) if other_seat != seat]
    against = Against(
        beat=len([figure for figure in others if figure < own]),
        equalled=others.count(own),
        trailed=len([figure for figure in others if figure > own]),
    )
    kind: Kind = "win"
    if against.trailed:
        kind = "loss"
    elif against.equalled:
        kind = "draw"
    return Record(kind, difference=own, reached=own, conceded=max(others), against=against)
