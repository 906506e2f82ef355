"""The checks on stages and rounds: their settings, their draws, and who sits where."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from referee_app.event.checks.comparing import not_among, repeated
from referee_app.event.checks.matches import check_games
from referee_app.event.model import Event
from referee_app.formats.neighbours import neighbours
from referee_app.formats.stage import Stage
from referee_app.language.i18n import capitalised, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.play.clock import check_clock
from referee_app.play.competing import Competing, Teams
from referee_app.play.field import no_such_team
from referee_app.play.meetings import Terms
from referee_app.play.rounds import Match, Round
from referee_app.play.sittings import Sitting
from referee_app.play.where import round_name, stage_place, table_place
from referee_app.values import limits
from referee_app.values.limits import check_count, check_reason


def check_stages(event: Event, known: Collection[int], drawn: bool, sound: Sequence[Stage]) -> None:
    if not event.stages:
        raise Refusal(text("An event needs at least one stage."))
    check_count(len(event.stages), limits.STAGES, text("Stages"))
    rounds_in_all = sum(len(stage.rounds) for stage in event.stages)
    number = 0
    for index, stage in enumerate(event.stages):
        _check_settings(event, index)
        # Rounds that were checked under the very same settings need no second look.
        checked: Sequence[Round] = ()
        if index < len(sound) and replace(sound[index], rounds=stage.rounds) == stage:
            checked = sound[index].rounds
        terms = stage.terms(event.game, event.competing)
        is_reseated = not checked
        for position, played in enumerate(stage.rounds):
            number += 1
            if played.draft and (number != rounds_in_all or any(match.started for match in played.matches)):
                why = text("Only the last round can be a draft, and only while it has no results.")
                raise Refusal(why).at(round_name(number))
            earlier = checked[position] if position < len(checked) else None
            if earlier is not played:
                is_reseated |= _check_round(terms, known, number, played, earlier, placed=drawn or not stage.DECISIVE)
        is_unfinished = len(stage.rounds) < stage.least_rounds
        if number < rounds_in_all and is_unfinished and not _may_be_cut_short(event.stages, index):
            raise Refusal(text("A stage has rounds although the one before it is unfinished."))
        if drawn and stage.rounds and is_reseated:
            check_draw(event, index)


def _check_settings(event: Event, index: int) -> None:
    stage = event.stages[index]
    check_count(len(stage.rounds), limits.ROUNDS, text("Rounds in one stage"))
    try:
        stage.check(event.game, *neighbours(event.stages, index))
    except Refusal as refusal:
        if len(event.stages) > 1:
            raise refusal.at(stage_place(index)) from None
        raise


def _check_round(
    terms: Terms, known: Collection[int], number: int, played: Round, earlier: Round | None, *, placed: bool
) -> bool:
    """Check what differs from the `earlier`, sound state of a round, and say whether its seating does.

    Until a knock-out's round is `placed` in its bracket, it is not known which of its tables play three games.
    """
    if played.clock:
        check_clock(played.clock)
    for decision in played.decisions:
        check_reason(decision.reason)
    is_reseated = earlier is None or _seats(earlier) != _seats(played)
    if is_reseated:
        _check_seats(known, terms.competing, number, played)
    unchanged = earlier.matches if earlier and not is_reseated else ()
    _check_matches(terms, number, played, not_among(played.matches, unchanged), placed=placed)
    return is_reseated


def _may_be_cut_short(stages: Sequence[Stage], index: int) -> bool:
    """A stage for a few can run out of competitors, and the next to be played is then one for everybody."""
    following = next(later for later in range(index + 1, len(stages)) if stages[later].rounds)
    return stages[index].selects(stages[:index]) and not stages[following].selects(stages[:following])


def _seats(played: Round) -> object:
    """Return all that says who sits where, to be compared."""
    tables = [(match.table, match.entrants, match.place) for match in played.matches]
    return played.draw, played.tree_round, played.byes, tables


def check_draw(event: Event, index: int) -> None:
    """Refuse a stage that has begun, if its rounds do not follow from its draw."""
    stage = event.stages[index]
    earlier = event.stages[:index]
    if stage.selects(earlier):
        rounds = list(map(event.competing.paired, stage.rounds))
        competitors = {competitor.number for competitor in event.teams or event.entrants}
        first_round = sum(len(before.rounds) for before in earlier) + 1
        stage.check_draw(competitors, first_round, rounds)


def check_sittings(event: Event, index: int) -> None:
    """Check the tables of a stage that play several games, or claim to, now that its draw says which those are."""
    stage = event.stages[index]
    terms = stage.terms(event.game, event.competing)
    first_round = sum(len(before.rounds) for before in event.stages[:index]) + 1
    for number, played in enumerate(stage.rounds, first_round):
        matches = [match for match in played.matches if terms.sittings or match.later_games]
        _check_matches(terms, number, played, matches, placed=True)


def _check_seats(known: Collection[int], competing: Competing, number: int, played: Round) -> None:
    # The byes of teams are checked with their meetings.
    byes = () if isinstance(competing, Teams) else played.byes
    seated = [*byes, *(entrant for match in played.matches for entrant in match.entrants)]
    for table in repeated(match.table for match in played.matches):
        raise Refusal(text("There are two tables numbered {table}.", table=quoted(table))).at(round_name(number))
    for twice in repeated(seated):
        raise Refusal(text("{who} is seated twice.", who=capitalised(competing.numbered(twice)))).at(round_name(number))
    for entrant in byes:
        if entrant not in known:
            raise Refusal(competing.no_such(entrant)).at(round_name(number))
    for match in played.matches:
        for entrant in match.entrants:
            if entrant not in known:
                raise Refusal(competing.no_such(entrant)).at(table_place(number, match.table))
            if not competing.competitor_of(entrant):
                raise Refusal(text("Pair {number} is in no team.", number=entrant)).at(table_place(number, match.table))
    if isinstance(competing, Teams):
        _check_meetings(competing, number, played)


def _check_meetings(teams: Teams, number: int, played: Round) -> None:
    for team in played.byes:
        if team not in teams.pairs_of:
            raise Refusal(no_such_team(team)).at(round_name(number))
    seated = list(played.byes)
    for matches in teams.by_meeting(played.matches):
        first, second = teams.teams_at(matches[0])
        seated += [first, second]
        if first == second or len(matches) != len(teams.pairs_of[first]):
            why = text("When two teams meet, each pair of the one sits against a pair of the other.")
            raise Refusal(why).at(table_place(number, matches[0].table))
    for twice in repeated(seated):
        raise Refusal(text("Team {number} is seated twice.", number=quoted(twice))).at(round_name(number))


def _check_matches(terms: Terms, number: int, played: Round, matches: Iterable[Match], *, placed: bool) -> None:
    for match in matches:
        best_of = terms.best_of(played.tree_round, match.place)
        if match.later_games and not placed:
            best_of = Sitting.best_of
        try:
            check_games(terms, match, best_of)
        except Refusal as refusal:
            raise refusal.at(table_place(number, match.table)) from None
