"""What an entrant that has nothing to play right now is waiting for: the next round, the next stage, or its place."""

from itertools import takewhile
from typing import NamedTuple

from referee_app.event.describe import coming_round_name, stage_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.bracket import Bracket, Node
from referee_app.formats.knockout_names import THIRD
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, counted, sentences, text
from referee_app.phones.hall_view import HallView
from referee_app.phones.seating import company_sentence, table_and_place

_OUT = text("You are out")


class Prospect(NamedTuple):
    """A prospect has a `title` only where the entrant's day is over, which matters more than its last result."""

    words: Words
    title: Words = ""


def prospect_of(hall: HallView, entrant: int) -> Prospect:
    """Say what comes next for an entrant. The event must have published a round."""
    snapshot = hall.snapshot
    competitor = snapshot.competitor_of(entrant)
    stage = snapshot.stages[snapshot.stage_index]
    if not competitor:
        return Prospect(text("You are in no team yet. Please see the referee."))
    if snapshot.over:
        return Prospect(_final_place(hall, competitor), text("The event is over"))
    if snapshot.has_left(entrant):
        return Prospect(text("If that is a mistake, please see the referee."), text("You have left the event"))
    if competitor not in stage.members:
        return _outside_the_stage(hall, stage, competitor)
    if snapshot.league and snapshot.open_matches():
        return _in_the_league(hall, entrant)
    meeting = stage.rounds[-1].meeting_of.get(competitor)
    if meeting and meeting.outcome is None:
        return Prospect(_once_the_round_ends(snapshot))
    if stage.bracket:
        knocked_out = _knocked_out(hall, stage, stage.bracket, competitor)
        if knocked_out:
            return knocked_out
    if len(stage.rounds) < stage.length:
        return Prospect(sentences([_next_round(hall, stage, entrant), _when_it_begins(snapshot)]))
    return _after_the_stage(hall, stage, competitor)


def _in_the_league(hall: HallView, entrant: int) -> Prospect:
    snapshot = hall.snapshot
    own = snapshot.open_matches(entrant)
    if own:
        return Prospect(counted("You have {n} more match to play.", "You have {n} more matches to play.", len(own)))
    others = counted(
        "The league ends once its last match is in.",
        "The league ends once its last {n} matches are in.",
        len(snapshot.open_matches()),
    )
    return Prospect(sentences([place_so_far(hall, snapshot.competitor_of(entrant)), others]))


def planned_seat(hall: HallView, player: int) -> Words:
    """Say where a player of a club night is to be in the next round, or nothing if that is not known yet."""
    snapshot = hall.snapshot
    if not hall.coming_rounds:
        return ""
    coming = hall.coming_rounds[0]
    if player in snapshot.not_checked_in:
        return text("You are not checked in yet. Please see the referee.")
    if player in coming.resting:
        return text("You sit out round {round}.", round=coming.number)
    if player not in coming.match_of:
        return ""
    match = coming.match_of[player]
    seat = text(
        "Planned for round {round}: {place}.", round=coming.number, place=table_and_place(snapshot, match, player)
    )
    return sentences([seat, company_sentence(snapshot, match, player)])


def place_after_last_round(snapshot: Snapshot, player: int) -> Words:
    """Give a player's rank after the stage's last finished round. It does not swing while other tables come in."""
    stage = snapshot.stages[snapshot.stage_index]
    finished = list(takewhile(lambda played: not played.missing, stage.rounds))
    if not finished or snapshot.over:
        return ""
    standings = snapshot.standings(stage.index, len(finished))
    for row in standings:
        if row.number == player:
            return text(
                "After round {round} you are in place {n} of {players}.",
                round=finished[-1].number,
                n=row.rank,
                players=len(standings),
            )
    return ""


def games_text(snapshot: Snapshot, entrant: int) -> Words:
    """Return the score in games of a best of three, the entrant's own first. Any other match has no such words."""
    played = snapshot.current
    if played is None or entrant not in played.table_of:
        return ""
    scored = played.tables[played.table_of[entrant]]
    if scored.best_of > 1:
        side = scored.sides.index(entrant)
        return _best_of_three_text(scored.score_in_games[side], scored.score_in_games[1 - side])
    bracket = snapshot.stages[played.stage].bracket
    if not bracket:
        return ""
    node = bracket.node_of(played, played.table_of[entrant])
    if node is None or node.best_of == 1:
        return ""
    competitor = snapshot.competitor_of(entrant)
    winners = [game.winner for game in node.games if game.winner]
    won = winners.count(competitor)
    return _best_of_three_text(won, len(winners) - won)


def _best_of_three_text(won: int, lost: int) -> Words:
    return text("Best of three: you have won {won} and lost {lost}.", won=won, lost=lost)


def _final_place(hall: HallView, competitor: int) -> Words:
    final = hall.final_places.get(competitor)
    if final is None:
        return text("You have no final place.")
    if hall.open_tie and competitor in hall.open_tie.pairs:
        return text("You are tied for place {n}, and the referee will decide.", n=final.place)
    in_that_place = [other for other in hall.final_places.values() if other.place == final.place]
    if len(in_that_place) > 1:
        parts = [text("You share place {n}.", n=final.place)]
    else:
        parts = [text("You finished in place {n}.", n=final.place)]
    if final.award:
        parts.append(text("You have won: {award}.", award=final.award.name))
    parts.append(text("Thank you for playing."))
    return sentences(parts)


def place_so_far(hall: HallView, competitor: int) -> Words:
    place = hall.places_so_far.get(competitor)
    if not place:
        return ""
    return text("As things stand, you are in place {n}.", n=place)


def _plays_again_in(snapshot: Snapshot, stage: ScoredStage) -> Words:
    """Name the next stage that takes everybody, if there is one."""
    for later in snapshot.stages[stage.index + 1 :]:
        if not later.selects:
            return text(
                "You play again in the next stage that is for everybody ({stage}).", stage=stage_name(snapshot, later)
            )
    return ""


def _outside_the_stage(hall: HallView, stage: ScoredStage, competitor: int) -> Prospect:
    plays_again = _plays_again_in(hall.snapshot, stage)
    if plays_again:
        return Prospect(plays_again)
    if not any(competitor in earlier.members for earlier in stage.earlier):
        return Prospect(text("You are not in the draw. Please see the referee."))
    missed = text("You did not go on to the next stage ({stage}).", stage=stage_name(hall.snapshot, stage))
    return Prospect(sentences([missed, place_so_far(hall, competitor)]), _OUT)


def _knocked_out(hall: HallView, stage: ScoredStage, bracket: Bracket, competitor: int) -> Prospect | None:
    """Return None for a competitor that has a match to come, or that is unbeaten where the knock-out stops."""
    node = bracket.furthest()[competitor]
    goes_on = node.winner == competitor and node.place == 1 and node.tree_round < bracket.depth
    if not node.decided or goes_on or _awaits_third_place(stage, bracket, node):
        return None
    if node.tree_round == bracket.depth:
        return Prospect(_place_from_the_last_match(node, competitor), text("You have finished"))
    went_out = text("You lost in this round: {round}.", round=bracket.name(node.tree_round, node.place))
    round_is_over = all(other.decided for other in bracket.nodes_in(node.tree_round))
    if round_is_over:
        place = place_so_far(hall, competitor)
    else:
        place = text("Your place will show here once this round is over.")
    return Prospect(sentences([went_out, place]), _OUT)


def _place_from_the_last_match(node: Node, competitor: int) -> Words:
    """A bracket's last matches decide their places by themselves, without waiting for the other tables."""
    if not node.winner:
        return text("Neither side came.")
    if node.winner == competitor:
        return text("You finished in place {n}.", n=node.place)
    return text("You finished in place {n}.", n=node.place + 1)


def _awaits_third_place(stage: ScoredStage, bracket: Bracket, node: Node) -> bool:
    """Where opponents are found round by round, the third-place match is not in the bracket until it is paired."""
    is_a_semi_final = node.tree_round == bracket.depth - 1
    final_is_still_to_draw = bracket.last == bracket.depth and bracket.drawn < bracket.last
    third_place_is_played = (stage.settings.places_played or 0) > THIRD
    semi_finals = [other for other in bracket.nodes_in(node.tree_round) if None not in other.competitors]
    return is_a_semi_final and final_is_still_to_draw and third_place_is_played and len(semi_finals) == 2


def _next_round(hall: HallView, stage: ScoredStage, entrant: int) -> Words:
    snapshot = hall.snapshot
    competitor = snapshot.competitor_of(entrant)
    coming = snapshot.next_round
    if snapshot.attendance(snapshot.entrant(entrant), coming) == "absent":
        return text("You are down to miss round {round}.", round=coming)
    if stage.bracket:
        return _next_in_the_bracket(snapshot, stage.bracket, competitor)
    unforeseen = text("Next is {round}.", round=coming_round_name(snapshot))
    if snapshot.event.is_club_night:
        return planned_seat(hall, entrant) or unforeseen
    scheduled = stage.pairing.round_at(len(stage.rounds))
    if scheduled is None:
        return unforeseen
    for match in scheduled.matches:
        if competitor in match.entrants:
            (opponent,) = set(match.entrants) - {competitor}
            return text("In round {round} you meet {name}.", round=coming, name=snapshot.field.name(opponent))
    return text("You sit out round {round}.", round=coming)


def _next_in_the_bracket(snapshot: Snapshot, bracket: Bracket, competitor: int) -> Words:
    node = bracket.furthest()[competitor]
    if node.decided:
        if node.winner != competitor:
            return text("Next for you: {match}.", match=bracket.name(bracket.depth, THIRD))
        if node.tree_round == bracket.last:
            return text("You are unbeaten, and have no more matches in this stage.")
        return text("Next for you: {match}.", match=bracket.name(node.tree_round + 1))
    if node.games:
        return text("Next is game {n}.", n=len(node.games) + 1)
    match = bracket.name(node.tree_round, node.place)
    for opponent in node.competitors:
        if opponent and opponent != competitor:
            return text("Next for you: {match}, against {name}.", match=match, name=snapshot.field.name(opponent))
    return text("Next for you: {match}.", match=match)


def _after_the_stage(hall: HallView, stage: ScoredStage, competitor: int) -> Prospect:
    snapshot = hall.snapshot
    if stage is snapshot.stages[-1]:
        words = sentences([place_so_far(hall, competitor), _once_the_round_ends(snapshot)])
        return Prospect(words, text("You have finished"))
    following = snapshot.stages[stage.index + 1]
    name = stage_name(snapshot, following)
    if not stage.finished:
        return Prospect(sentences([text("This stage ends with this round."), _once_the_round_ends(snapshot)]))
    if hall.open_tie and competitor in hall.open_tie.pairs:
        return Prospect(text("You are tied for the last place in the next stage, and the referee will decide."))
    if not following.selects or competitor in following.qualifying.entering:
        return Prospect(
            sentences([text("You go on to the next stage ({stage}).", stage=name), _when_it_begins(snapshot)])
        )
    return _outside_the_stage(hall, following, competitor)


def _tables_playing(snapshot: Snapshot) -> int:
    if snapshot.current is None:
        return 0
    return len(snapshot.current.missing)


def _once_the_round_ends(snapshot: Snapshot) -> Words:
    playing = _tables_playing(snapshot)
    if not playing:
        return text("The referee has a decision to make first.")
    return counted(
        "More will show here once the last table has finished.",
        "More will show here once the last {n} tables have finished.",
        playing,
    )


def _when_it_begins(snapshot: Snapshot) -> Words:
    playing = _tables_playing(snapshot)
    if not playing:
        return text("It begins as soon as the referee has published it, and your table will show here.")
    return counted(
        "It begins once the last table has finished.", "It begins once the last {n} tables have finished.", playing
    )
