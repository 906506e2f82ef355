"""The event, its rounds, its pairings and its ties in words."""

from collections.abc import Collection, Sequence

from referee_app.event.names import versus
from referee_app.event.outcome import OpenTie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.neighbours import titles_of
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Text, Words, joined, listed, text
from referee_app.play.entrants import Entrant, Substitution
from referee_app.play.field import Field
from referee_app.play.rounds import Match
from referee_app.play.scored import ScoredRound
from referee_app.tournament.reasons import reason_text

_MOST_TABLES = 12
_MOST_NAMES = 6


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
    titles = titles_of(snapshot.event.stages, snapshot.game)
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


def lot_title(snapshot: Snapshot) -> Words:
    """Return the heading for the lots, which are seeds if they follow the season's table."""
    if snapshot.event.seeded:
        return text("Seed")
    return text("Lot")
