"""How a match or a meeting ended, and who has yet to confirm it, in words."""

from referee_app.event.names import side_name, side_names, versus
from referee_app.event.scores_in_words import short_score, sitting_score
from referee_app.event.snapshot import Snapshot
from referee_app.games.results import DECIDERS, Outcome
from referee_app.games.seats import OTHER, SIDES
from referee_app.language.i18n import Text, Words, counted, joined, listed, text
from referee_app.play.meetings import Meeting, ScoredMatch
from referee_app.play.phone_entries import PhoneEntries, Signer
from referee_app.play.rounds import Match


def winner_text(snapshot: Snapshot, match: Match, outcome: Outcome) -> Text:
    if outcome.winner is None and outcome.forfeit:
        if len(match.entrants) > len(SIDES):
            return text("neither side came")
        return text("neither pair came")
    if snapshot.individual and outcome.figures:
        return _leaders_text(snapshot, match, outcome.figures)
    if outcome.winner is None:
        return text("a draw")
    winner = side_name(snapshot, match, outcome.winner)
    if outcome.forfeit:
        absent = side_name(snapshot, match, OTHER[outcome.winner])
        return text("{absent} did not come; {name} wins", absent=absent, name=winner)
    ended_level = outcome.figures and outcome.figures[0] == outcome.figures[1]
    if ended_level and match.result and match.result.decided_by:
        return text("{name} wins {how}", name=winner, how=DECIDERS[match.result.decided_by])
    return text("{name} wins", name=winner)


def outcome_text(snapshot: Snapshot, match: Match, outcome: Outcome | None) -> Words:
    if outcome is None:
        return text("no result")
    if outcome.games:
        return joined([sitting_score(snapshot.game, outcome), winner_text(snapshot, match, outcome)])
    if not outcome.figures or snapshot.individual:
        return winner_text(snapshot, match, outcome)
    return joined([snapshot.game.words.score_line(outcome.figures), winner_text(snapshot, match, outcome)])


def _leaders_text(snapshot: Snapshot, match: Match, totals: tuple[int, ...]) -> Text:
    names = side_names(snapshot, match)
    leaders = [name for name, total in zip(names, totals, strict=True) if total == max(totals)]
    if len(leaders) == 1:
        return text("{name} wins", name=leaders[0])
    return text("{names} share first place", names=listed(leaders))


def figures_text(snapshot: Snapshot, match: Match, outcome: Outcome | None) -> Words:
    """Describe an outcome for those who must agree to it. Among individuals, that takes everybody's figure."""
    if not (snapshot.individual and outcome and outcome.figures):
        return outcome_text(snapshot, match, outcome)
    figures = map(snapshot.game.words.figure_text, outcome.figures)
    return listed(joined(named, " ") for named in zip(side_names(snapshot, match), figures, strict=True))


def signer_name(snapshot: Snapshot, scored: ScoredMatch, signer: Signer) -> str:
    return side_names(snapshot, scored.match)[scored.signers.index(signer)]


def awaited_signers(snapshot: Snapshot, scored: ScoredMatch) -> Words:
    """Say who has yet to confirm a sheet: by name where nobody else would do, and otherwise how many."""
    unsigned = [signer for signer in scored.signers if signer not in scored.confirmed]
    lacking = scored.quorum - len(scored.confirmed)
    if lacking == len(unsigned):
        return listed(signer_name(snapshot, scored, signer) for signer in unsigned)
    phones = scored.match.phones or PhoneEntries()
    objectors = [signer_name(snapshot, scored, signer) for signer in unsigned if signer in phones.objectors]
    others = lacking - len(objectors)
    if others <= 0:
        return listed(objectors)
    if objectors:
        return text("{names} and {n} more", names=listed(objectors), n=others)
    if scored.confirmed:
        return counted("{n} more player", "{n} more players", others)
    return counted("{n} player", "{n} players", others)


def confirmation_text(snapshot: Snapshot, scored: ScoredMatch) -> Words:
    """Say what the table's phones are waiting for, or nothing if they have neither ended the match nor disagreed."""
    if not (scored.disputed_by or scored.awaits_confirmation):
        return ""
    result = figures_text(snapshot, scored.match, scored.unconfirmed_outcome)
    if scored.disputed_by:
        name = signer_name(snapshot, scored, scored.disputed_by)
        return text("The table's sheet gives {result}, and {name} disagrees.", result=result, name=name)
    return text(
        "The table's sheet gives {result}. {names} must still confirm, unless you accept it.",
        result=result,
        names=awaited_signers(snapshot, scored),
    )


def meeting_score(meeting: Meeting) -> Words:
    """Return a meeting's score, such as 9:5, or nothing until it has ended."""
    outcome = meeting.outcome
    if outcome is None:
        return ""
    if outcome.figures is None:
        return short_score(meeting.tables[0].game, outcome)
    return joined(map(meeting.figure_text, outcome.figures), ":")


def meeting_text(snapshot: Snapshot, meeting: Meeting) -> Words:
    """Say who meets whom, with the score between the two sides once there is one."""
    match = meeting.tables[0].match
    if snapshot.individual:
        return versus(snapshot, match)
    if snapshot.competing.AT_SEVERAL_TABLES:
        first, second = map(snapshot.field.name, meeting.sides)
    else:
        first, second = side_names(snapshot, match)
    if meeting.outcome:
        return joined([first, meeting_score(meeting), second], " ")
    return text("{ns} v {ew}", ns=first, ew=second)
