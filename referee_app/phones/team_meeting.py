"""A team's whole meeting as it stands, for the page of one of its pairs. The pair's own team always comes first."""

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.event.scores_in_words import record_score
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.phones.lists import figures_to_show
from referee_app.phones.pages import Context
from referee_app.phones.seating import table_number
from referee_app.play.meetings import ScoredMatch
from referee_app.play.teams import TeamMeeting
from referee_app.reports.audience import SCORES_WAIT, boards_in_play
from referee_app.reports.report import MARKS


def team_meeting(snapshot: Snapshot, sheet: OwnSheet, pair: int) -> Context | None:
    """Return None unless the pair plays for a team."""
    meeting = snapshot.round(sheet.at.round).meeting_at(sheet.at.table)
    if not isinstance(meeting, TeamMeeting):
        return None
    our_side = meeting.sides.index(snapshot.competitor_of(pair))
    their_side = 1 - our_side
    scores_wait = boards_in_play(snapshot) is not None

    tables = []
    for scored in meeting.tables:
        pairs = meeting.pairs_at(scored)
        ours = pairs[our_side]
        theirs = pairs[their_side]
        figures = []
        if scored is sheet.scored or not scores_wait:
            figures = _figures_of(scored, ours, theirs)
        tables.append(
            {
                "number": table_number(snapshot, scored),
                "pairs": text("{ns} v {ew}", ns=sheet.at.then.name(ours), ew=sheet.at.then.name(theirs)),
                "state": _table_state(scored, ours),
                "score": scored.game.words.score_line(figures),
            }
        )

    standing: Words = SCORES_WAIT
    if not scores_wait:
        standing = _standing(snapshot, meeting, our_side, their_side)
    our_team = snapshot.field.name(meeting.sides[our_side])
    their_team = snapshot.field.name(meeting.sides[their_side])
    return {"title": text("{ns} v {ew}", ns=our_team, ew=their_team), "standing": standing, "tables": tables}


def _figures_of(scored: ScoredMatch, ours: int, theirs: int) -> list[int]:
    figures = figures_to_show(scored)
    if not figures:
        return []
    return [figures[scored.sides.index(ours)], figures[scored.sides.index(theirs)]]


def _table_state(scored: ScoredMatch, ours: int) -> Words:
    if scored.outcome and scored.outcome.figures is None:
        record = scored.records[ours]
        return joined([MARKS[record.kind], record_score(scored.game, record) if record.played else ""], " ")
    if scored.ended:
        return text("Finished")
    return text("In play")


def _standing(snapshot: Snapshot, meeting: TeamMeeting, our_side: int, their_side: int) -> Words:
    score = joined([meeting.score_name, f"{meeting.score[our_side]}:{meeting.score[their_side]}"], " ")
    finished = sum(1 for scored in meeting.tables if scored.ended)
    if not finished:
        return text("No table has finished yet.")
    if finished < len(meeting.tables):
        return text("{score} so far, from {n} of {tables} tables.", score=score, n=finished, tables=len(meeting.tables))
    if meeting.outcome is None:
        return joined([score, text("level: the referee decides")])
    if meeting.winner is None:
        if meeting.forfeit:
            return text("neither team came")
        return joined([score, text("a draw")])
    name = snapshot.field.name(meeting.winner)
    if meeting.forfeit:
        return text("{name} wins by forfeit", name=name)
    if meeting.decision:
        return joined([score, text("{name} wins by the referee's decision", name=name)])
    return joined([score, text("{name} wins", name=name)])
