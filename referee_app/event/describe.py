"""Results, pairings and attendance in words."""

from collections.abc import Collection, Sequence

from referee_app.event.outcome import OpenTie
from referee_app.event.scores_in_words import short_score, sitting_score
from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.formats.stage import titles_of
from referee_app.games.results import DECIDERS, Outcome
from referee_app.games.seats import INDEX, OTHER, SEAT_NAMES, SHORT_SIDES, SIDE_NAMES, SIDES, Seat, Side
from referee_app.language.i18n import Text, Words, counted, joined, listed, text
from referee_app.language.widths import display_width
from referee_app.play.entrants import Entrant, Substitution
from referee_app.play.field import Field
from referee_app.play.meetings import Meeting, ScoredMatch
from referee_app.play.phone_entries import PhoneEntries, Signer
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound
from referee_app.tournament.reasons import reason_text

_MOST_TABLES = 12
_MOST_NAMES = 6
_SHORT_NAME = 12


def event_name(snapshot: Snapshot) -> Words:
    """Return the event's name with its division's, or something to call it by if it has none."""
    event = snapshot.event
    if event.name and event.division:
        return joined([event.name, event.division])
    if event.name:
        return event.name
    if not event.is_tournament and not snapshot.individual:
        return versus(snapshot, snapshot.rounds[0].stored.matches[0])
    return snapshot.game.words.event_title


def versus(snapshot: Snapshot, match: Match) -> Words:
    """Say who is at a table: one side against the other, or all the individuals."""
    if snapshot.individual:
        return listed(side_names(snapshot, match))
    north_south, east_west = side_names(snapshot, match)
    return text("{ns} v {ew}", ns=north_south, ew=east_west)


def seat_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Return what the arithmetic calls each seat, in playing order.

    Pairs go by their seats. Single players go by name, or by seat or number if the name is long.
    """
    if not snapshot.individual and not match.has_single_partners:
        return list(SEAT_NAMES.values())
    stand_ins: list[Words] = list(SEAT_NAMES.values())
    if snapshot.individual:
        stand_ins = [text("No. {number}", number=number) for number in match.entrants]
    names: list[Words] = []
    for number, stand_in in zip(match.entrants, stand_ins, strict=True):
        name = entrant_name(snapshot, number)
        if _is_short(name):
            names.append(name)
        else:
            names.append(stand_in)
    return names


def seat_with_player(snapshot: Snapshot, match: Match, seat: Seat) -> Words:
    """Name a seat in a game of two sides, with its player if single players make the sides."""
    if not match.has_single_partners:
        return SEAT_NAMES[seat]
    return joined([SEAT_NAMES[seat], entrant_name(snapshot, match.entrant_at(seat))], " ")


def _is_short(name: str) -> bool:
    return display_width(name) <= _SHORT_NAME


def short_side_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Return a name for each side that fits a narrow column."""
    if snapshot.individual:
        return seat_names(snapshot, match)
    names = side_names(snapshot, match)
    if all(map(_is_short, names)):
        return list(names)
    return list(SHORT_SIDES.values())


def side_names(snapshot: Snapshot, match: Match) -> list[str]:
    """Name each side of a table: a pair, two partners as "Ann / Bo", or each of the individuals."""
    return [joint_name(snapshot, entrants) for entrants in sides_of(snapshot, match)]


def joint_name(snapshot: Snapshot, entrants: Sequence[int]) -> str:
    return " / ".join(entrant_name(snapshot, number) for number in entrants)


def entrant_name(snapshot: Snapshot, number: int) -> str:
    """Name an entrant at a table. At a club night, namesakes also get their unit, or else their number."""
    name = snapshot.name(number)
    if name not in snapshot.namesakes or not snapshot.event.is_club_night:
        return name
    unit = snapshot.entrants[number].unit
    units = [namesake.unit for namesake in snapshot.namesakes[name]]
    if unit and _is_short(unit) and units.count(unit) == 1:
        return f"{name} ({unit})"
    return f"{name} ({number})"


def competitor_name(snapshot: Snapshot, number: int) -> str:
    """Name a team, or an entrant as at a table."""
    if snapshot.event.teams:
        return snapshot.field.name(number)
    return entrant_name(snapshot, number)


def side_name(snapshot: Snapshot, match: Match, side: Side) -> str:
    """Name North-South or East-West, in a game of two sides."""
    return side_names(snapshot, match)[INDEX[side]]


def sides_of(snapshot: Snapshot, match: Match) -> list[tuple[int, ...]]:
    """Return the entrants of each side. At a table of individuals, whatever its size, each player is a side."""
    if snapshot.individual:
        return [(number,) for number in match.entrants]
    return match.sides_in(snapshot.game)


def place_names(snapshot: Snapshot, match: Match) -> list[Words]:
    """Say where each of a table's entrants sits: a pair at "N-S", a partner at "North", an individual at "Seat 3"."""
    if snapshot.individual:
        return [seat_number_name(seat) for seat in range(1, len(match.entrants) + 1)]
    if len(match.entrants) == len(SEAT_NAMES):
        return list(SEAT_NAMES.values())
    return list(SHORT_SIDES.values())


def side_places(snapshot: Snapshot, match: Match) -> list[Words]:
    """Say where each side of a table sits: at "North-South", or as an individual at "Seat 3"."""
    if snapshot.individual:
        return place_names(snapshot, match)
    return list(SIDE_NAMES.values())


def seat_number_name(seat: int) -> Text:
    """Name a seat at a table of individuals, where the seats count from 1 in playing order."""
    return text("Seat {n}", n=seat)


def partners_of(snapshot: Snapshot, match: Match, entrant: int) -> list[int]:
    """Return the other entrants on an entrant's side. Only a player in a game of two sides has any."""
    own_side = next(side for side in sides_of(snapshot, match) if entrant in side)
    return [number for number in own_side if number != entrant]


def opponents_text(snapshot: Snapshot, match: Match, entrant: int) -> Words:
    """Name every side of a table but the entrant's own."""
    sides = zip(sides_of(snapshot, match), side_names(snapshot, match), strict=True)
    others = [name for side, name in sides if entrant not in side]
    if len(others) == 1:
        return others[0]
    return listed(others)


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


def tables_text(tables: list[int]) -> Words:
    """List table numbers, with runs of three or more written as ranges: 2, 5–9."""
    runs: list[list[int]] = []
    for table in tables:
        if runs and table == runs[-1][-1] + 1:
            runs[-1].append(table)
        else:
            runs.append([table])
    parts: list[object] = []
    for run in runs:
        if len(run) > 2:
            parts.append(f"{run[0]}–{run[-1]}")
        else:
            parts += run
    return _first_few(parts, _MOST_TABLES)


def _first_few(items: Sequence[object], most: int) -> Words:
    if len(items) > most:
        return listed([*items[:most], "…"])
    return listed(items)


def few_names(field: Field, pairs: Collection[int]) -> Words:
    """List the first few of these competitors by name."""
    return _first_few([field.name(number) for number in sorted(pairs)], _MOST_NAMES)


def pairing_reasons(snapshot: Snapshot, match: Match) -> list[Text]:
    first_named = snapshot.field.name(snapshot.competitor_of(match.entrants[0]))
    return [reason_text(reason, first_named, snapshot.field.name) for reason in match.reasons]


def bye_reasons(snapshot: Snapshot, played: ScoredRound, bye: int | None = None) -> list[Text]:
    """Say why the byes went where they did. For one `bye`, only what is said of its own group is given."""
    reasons = played.stored.bye_reasons
    if bye is not None:
        stage = snapshot.stages[played.stage]
        reasons = tuple(reason for reason in reasons if stage.in_group_with(bye, [reason.pair]))
    return [reason_text(reason, "", snapshot.field.name) for reason in reasons]


def pair_notes(field: Field, entrant: Entrant) -> Words:
    """Say what is out of the ordinary about an entrant, which is mostly nothing."""
    parts: list[Words] = []
    if entrant.number in field.expelled:
        parts.append(text("Disqualified in round {round}", round=field.expelled[entrant.number]))
    if entrant.withdrawn_from is not None:
        parts.append(text("Withdrawn from round {round}", round=entrant.withdrawn_from))
    if entrant.absent:
        parts.append(text("Absent in round {round}", round=listed(entrant.absent)))
    if entrant.number in field.not_checked_in:
        parts.append(text("Not checked in"))
    if entrant.fixed_table:
        parts.append(text("Stays at table {table}", table=entrant.fixed_table))
    parts += [_substitution_text(field, substitution) for substitution in entrant.substitutions]
    return joined(parts) if parts else ""


def _substitution_text(field: Field, substitution: Substitution) -> Text:
    joins = substitution.joins.name
    leaves = substitution.leaves.name
    if field.game.partnered:
        return text("{joins} for {leaves} from round {round}", joins=joins, leaves=leaves, round=substitution.round)
    return text("{joins} takes over from {leaves} after deal {n}", joins=joins, leaves=leaves, n=substitution.entry)


def round_role(snapshot: Snapshot, played: ScoredRound) -> Words:
    """Return what a round of a bracket is called, such as the semi-finals. Other rounds have no such name."""
    return snapshot.stages[played.stage].words.round_role(played)


def match_role(snapshot: Snapshot, played: ScoredRound, match: Match) -> Words:
    """Return a match's group, or what it is in the bracket. In a Swiss it has no role."""
    return snapshot.stages[played.stage].words.role(
        played, tuple(map(snapshot.competitor_of, match.entrants)), match.place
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


def coming_round_name(snapshot: Snapshot) -> Words:
    """Return the name of the round that is to be paired next."""
    for stage in snapshot.stages[snapshot.stage_index :]:
        if len(stage.rounds) < stage.likely_length:
            return stage.words.coming_round_name()
    return snapshot.stages[-1].words.coming_round_name()


def pairing_step(snapshot: Snapshot) -> Text:
    """Name the step that makes the next round's draft."""
    if snapshot.event.is_club_night:
        return text("Seat {what}", what=coming_round_name(snapshot))
    return text("Pair {what}", what=coming_round_name(snapshot))


def stage_name(snapshot: Snapshot, stage: ScoredStage) -> Words:
    """Return a stage's title, with its number if another stage has the same title."""
    titles = titles_of(snapshot.event.stages)
    title = titles[stage.index]
    if titles.count(title) > 1:
        return joined([title, stage.index + 1], " ")
    return title


def table_of_tie(snapshot: Snapshot, tie: OpenTie) -> int | None:
    """Return the table at which a tie arose, if it is about who goes on from one table of the heats."""
    stage = snapshot.stages[tie.stage]
    if not (tie.at_cut and stage.settings.from_each_table and stage.rounds):
        return None
    tables = {stage.rounds[-1].table_of.get(number) for number in tie.pairs}
    if len(tables) > 1:
        return None
    return tables.pop()


def tie_text(snapshot: Snapshot, tie: OpenTie) -> Text:
    names = few_names(snapshot.field, tie.pairs)
    if tie.round:
        return text(
            "{names} are level in round {round}, and one must go on. Use “Decide the tie” in the window.",
            names=names,
            round=tie.round,
        )
    table = table_of_tie(snapshot, tie)
    if table:
        return text(
            "{names} did equally well at table {table}, and not all can go on. Use “Decide the tie” in the window.",
            names=names,
            table=table,
        )
    if tie.at_cut:
        return text(
            "{names} are equal on every tie-break, and not all can go on. Use “Decide the tie” in the window.",
            names=names,
        )
    return text(
        "{names} are equal on every tie-break, for a place with a prize. Use “Decide the tie” in the window.",
        names=names,
    )
