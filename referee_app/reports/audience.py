"""What may be passed round: on the web page, in pictures, on paper, on the projector and on the phones' board.

Those are all made from `for_the_hall(snapshot)`, which no longer holds what the hall must not see. A report
therefore needs no care of its own, and a new one cannot give anything away. Only the referee's record (the window,
the workbook, and the printouts that `selection` marks as a record) is made from the whole event.
"""

from msgspec.structs import replace

from referee_app.event.model import Event, Wording, with_round
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Game
from referee_app.language.i18n import Words, text
from referee_app.play.rounds import Match, Round
from referee_app.play.scored import ScoredRound
from referee_app.tournament.standings import Decision

SCORES_WAIT = text("Scores to follow")


def for_the_hall(snapshot: Snapshot) -> Snapshot:
    """Return the event without reasons and corrections, and without the scores of boards that are still in play.

    The result is only for showing. It must never be stored.
    """
    event = _without_reasons(snapshot.event)
    playing = _rounds_of_boards_in_play(snapshot)
    if not playing:
        return Snapshot(event, snapshot)
    for played in playing:
        stored = event.stages[played.stage].rounds[played.index]
        blank = replace(stored, matches=tuple(_without_scores(match) for match in stored.matches))
        event = with_round(event, played, blank)
    return _ScoresWaiting(event, snapshot, playing)


def _rounds_of_boards_in_play(snapshot: Snapshot) -> list[ScoredRound]:
    """Several meetings may share one set of boards, so a meeting that is over still waits for the rest of its round."""
    if not snapshot.game.duplicate:
        return []
    return [played for played in snapshot.open_rounds if played.missing]


def boards_in_play(snapshot: Snapshot) -> ScoredRound | None:
    """Return the first round of duplicate whose boards some table has yet to play, if there is one."""
    return next(iter(_rounds_of_boards_in_play(snapshot)), None)


def scores_wait(snapshot: Snapshot, played: ScoredRound) -> bool:
    """Say whether this snapshot is for the hall and leaves out that round's scores."""
    return isinstance(snapshot, _ScoresWaiting) and played.number in snapshot.waiting_rounds


def why_scores_wait(snapshot: Snapshot, played: ScoredRound) -> Words:
    """Return the words for the heading of a sheet whose scores are left out, and nothing for any other sheet."""
    if scores_wait(snapshot, played):
        return SCORES_WAIT
    return ""


class _ScoresWaiting(Snapshot):
    """A round in play looks unplayed here, except that it still knows which tables are out."""

    def __init__(self, event: Event, whole: Snapshot, playing: list[ScoredRound]) -> None:
        super().__init__(event, whole)
        self.waiting_rounds = {played.number for played in playing}
        for played in playing:
            self.round(played.number).missing = played.missing


def _without_scores(match: Match) -> Match:
    # A forfeit says nothing about the boards.
    forfeit = None
    if match.result and match.result.forfeit:
        forfeit = match.result
    return replace(match, entries=(), fines=(), closed=False, phones=None, result=forfeit)


def _without_reasons(event: Event) -> Event:
    stages = []
    for stage in event.stages:
        rounds = tuple(_round_without_reasons(event.game, played) for played in stage.rounds)
        stages.append(replace(stage, rounds=rounds, decisions=_decisions_without_reasons(stage.decisions)))
    return replace(event, stages=tuple(stages), corrections=())


def _round_without_reasons(game: Game, played: Round) -> Round:
    matches = tuple(_match_without_reasons(game, match) for match in played.matches)
    stripped = replace(played, matches=matches, decisions=_decisions_without_reasons(played.decisions))
    if stripped == played:
        # A snapshot keeps the arithmetic of a round that is the very same object.
        return played
    return stripped


def _match_without_reasons(game: Game, match: Match) -> Match:
    stripped: Match = game.discipline.without_reasons(match)
    if not match.later_games:
        return stripped
    return replace(stripped, later_games=tuple(map(game.discipline.without_reasons, match.later_games)))


def _decisions_without_reasons(decisions: tuple[Decision, ...]) -> tuple[Decision, ...]:
    """A tie may have been decided by somebody's conduct, so the hall is told only that there is a reason."""
    if not decisions:
        return ()
    on_record = Wording.of(text("the reason is in the referee's record"))
    return tuple(replace(decision, reason=on_record) for decision in decisions)
