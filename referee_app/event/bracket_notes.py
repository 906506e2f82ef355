"""What is said beside a meeting of a knock-out: its place in a crossing, and its score in games."""

from referee_app.event.scores_in_words import games_text
from referee_app.event.snapshot import Snapshot
from referee_app.formats.bracket import Node
from referee_app.language.i18n import Words, joined, text
from referee_app.play.meetings import Meeting
from referee_app.play.scored import ScoredRound
from referee_app.play.sittings import Sitting


def crossing_text(snapshot: Snapshot, played: ScoredRound, meeting: Meeting) -> Words:
    """Return a meeting's place in a fixed crossing, such as "A1 v B2". Only the first round of the tree has one."""
    stage = snapshot.stages[played.stage]
    if stage.bracket is None or (played.stored.tree_round or 1) > 1:
        return ""
    seats = stage.words.crossing_seats()
    first, second = meeting.sides
    if first not in seats or second not in seats:
        return ""
    return text("{ns} v {ew}", ns=seats[first], ew=seats[second])


def series_text(snapshot: Snapshot, played: ScoredRound, meeting: Meeting) -> Words:
    """Return the score in games after a meeting, if it is one game of a best of three that takes several rounds."""
    bracket = snapshot.stages[played.stage].bracket
    if bracket is None or meeting.outcome is None:
        return ""
    node = bracket.node_of(played, meeting.table)
    if node is None or node.best_of == 1:
        return ""
    winners = [game.winner for game in node.games if game.round <= played.number]
    first, second = meeting.sides
    return games_text((winners.count(first), winners.count(second)))


def games_of(node: Node) -> list[Meeting]:
    """Return a node's meetings, or of one that is played at one sitting the games that count so far."""
    games: list[Meeting] = []
    for meeting in node.games:
        if isinstance(meeting, Sitting):
            games += meeting.games[: meeting.game_in_play.game_number]
        else:
            games.append(meeting)
    return games


def is_a_series(node: Node) -> bool:
    """Say whether a node is a best of three in which a game has ended. A walkover has no score in games."""
    finished = [game.outcome for game in games_of(node) if game.outcome]
    if not finished or (len(games_of(node)) == 1 and finished[0].forfeit):
        return False
    return node.best_of > 1 or any(isinstance(meeting, Sitting) for meeting in node.games)


def final_series_text(snapshot: Snapshot) -> Words:
    """Say how the event's final was won, if it was a best of three."""
    bracket = snapshot.stages[-1].bracket
    if bracket is None or not snapshot.stages[-1].rounds:
        return ""
    final = bracket.final
    if final is None or final.winner is None or final.loser is None or not is_a_series(final):
        return ""
    winners = [game.winner for game in games_of(final)]
    won = winners.count(final.winner)
    lost = winners.count(final.loser)
    if won <= lost:
        # It was cut short, so the games do not explain who won.
        return ""
    return text(
        "In the final, {winner} beat {loser} by {score} in games.",
        winner=snapshot.field.name(final.winner),
        loser=snapshot.field.name(final.loser),
        score=joined([won, lost], "–"),
    )
