"""Why one competitor stands above another: the criterion that decides, and the matches behind its figures."""

from typing import NamedTuple

from referee_app.event.names import competitor_name
from referee_app.event.snapshot import Snapshot
from referee_app.formats.bracket import Bracket
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, joined, listed, sentences, text
from referee_app.play.where import round_name
from referee_app.reports.columns import POINTS, strong
from referee_app.reports.results.company import mean_text
from referee_app.reports.results.encounters import encounters_in
from referee_app.reports.results.parting import result_in, stages_that_part
from referee_app.reports.results.standings_notes import absence_notes, mean_notes
from referee_app.tournament.records import ABSENT
from referee_app.tournament.standings import Comparison, Standing, compare
from referee_app.tournament.tiebreaks import BY_ROUND, Criterion, Value, tiebreaks
from referee_app.values.tables import Cell, Column, Table, signed


class Why(NamedTuple):
    """The `verdict` gives the reason in sentences, and the `table` has both competitors' rounds side by side."""

    verdict: Words
    table: Table


def why_above(snapshot: Snapshot, stage: ScoredStage, first: int, second: int) -> Why:
    """Explain the order of two competitors of one group. Either may be given first."""
    higher, lower = (standing for standing in stage.ranking.standings() if standing.number in (first, second))
    # The messages call the higher one {a} and the lower one {b}.
    names = {"a": competitor_name(snapshot, higher.number), "b": competitor_name(snapshot, lower.number)}
    verdict: Words
    if higher.disqualified != lower.disqualified:
        verdict = text("{a} is above {b}: {b} was disqualified, and so ranks last.", **names)
    elif higher.annulled != lower.annulled:
        verdict = text("{a} is above {b}: {b} left before half-way, and so ranks last.", **names)
    elif stage.bracket:
        by_progress = _by_progress(stage.bracket, higher, lower, names)
        verdict = sentences([by_progress, *_earlier_results(snapshot, stage, higher, lower)])
    else:
        return _by_criteria(snapshot, stage, higher, lower, names)
    return Why(verdict, _rounds_table(snapshot, stage, higher, lower, None))


def _by_criteria(
    snapshot: Snapshot, stage: ScoredStage, higher: Standing, lower: Standing, names: dict[str, str]
) -> Why:
    """Explain an order that comes from match points and tie-breaks."""
    group = [standing for standing in stage.ranking.standings() if standing.group == higher.group]
    comparisons = compare(stage.ranking.tallies(higher.group), group, higher.number, lower.number)
    last = comparisons[-1]
    if last.values[0] != last.values[1]:
        parts = _deciding_criterion(snapshot, last, names)
        parts += _equal_criteria(snapshot, comparisons[:-1])
        tabled = last
    else:
        parts = [_beyond_the_criteria(higher, names), *_equal_criteria(snapshot, comparisons)]
        tabled = comparisons[0]
    if stage.settings.is_league and (higher.count("pending") or lower.count("pending")):
        played = {"ours": higher.played, "theirs": lower.played}
        parts.append(text("{a} has played {ours} and {b} {theirs}; the rest count nothing yet.", **names, **played))
    parts += mean_notes(snapshot)
    if higher.count(*ABSENT) or lower.count(*ABSENT):
        parts += absence_notes(snapshot, stage)
    return Why(sentences(parts), _rounds_table(snapshot, stage, higher, lower, tabled))


def _deciding_criterion(snapshot: Snapshot, comparison: Comparison, names: dict[str, str]) -> list[Words]:
    criterion = comparison.criterion
    ours, theirs = (_value_text(snapshot, criterion, value) for value in comparison.values)
    facts = {**names, "criterion": _criterion_name(snapshot, criterion), "ours": ours, "theirs": theirs}
    parts: list[Words] = [text("{a} is above {b} on {criterion}: {ours} against {theirs}.", **facts)]
    if criterion not in ("points", "level_diff"):
        tiebreak = tiebreaks(snapshot.measures)[criterion]
        parts.append(text("{place}: {why}", place=tiebreak.title, why=tiebreak.help))
    if snapshot.event.teams and criterion in ("latest_level", "levels_gained"):
        parts.append(text("For a team, that is its pairs' “{total}”, added up.", total=snapshot.measures.total))
    return parts


def _beyond_the_criteria(higher: Standing, names: dict[str, str]) -> Words:
    """Explain the order of two that no tie-break parts."""
    if higher.decision and not higher.decision.shared:
        return text("{a} is above {b} by the referee's decision ({reason}).", **names, reason=higher.decision.reason)
    return text("{a} and {b} share a rank, and are listed by lot.", **names)


def _equal_criteria(snapshot: Snapshot, comparisons: list[Comparison]) -> list[Words]:
    """List the criteria that were tried and did not part the two."""
    equal_on = []
    for comparison in comparisons:
        if comparison.applies:
            value = _value_text(snapshot, comparison.criterion, comparison.values[0])
            equal_on.append(joined([_criterion_name(snapshot, comparison.criterion), value], " "))
    parts: list[Words] = []
    if equal_on:
        parts.append(text("They are equal on: {criteria}.", criteria=listed(equal_on)))
    if not all(comparison.applies for comparison in comparisons):
        parts.append(text("Head to head does not apply: those tied have not all met."))
    return parts


def _by_progress(bracket: Bracket, higher: Standing, lower: Standing, names: dict[str, str]) -> Words:
    """Explain an order in a knock-out."""
    progress = bracket.progress()
    if progress[higher.number] != progress[lower.number]:
        return _where_they_parted(bracket, higher.number, lower.number, names)
    node = bracket.furthest()[higher.number]
    share_a_rank = higher.rank == lower.rank
    if node.tree_round == bracket.last and node.winner == higher.number:
        if share_a_rank:
            return text("{a} and {b} share a rank: both are unbeaten.", **names)
        return text("{a} is above {b} by the stage before: both are unbeaten.", **names)
    title = bracket.name(node.tree_round, node.place)
    if share_a_rank:
        return text("{a} and {b} share a rank: both reached the same round ({round}).", **names, round=title)
    return text("{a} is above {b} by the stage before: both reached the same round ({round}).", **names, round=title)


def _where_they_parted(bracket: Bracket, higher: int, lower: int, names: dict[str, str]) -> Words:
    """Name the first match that the lower one lost while the higher one went on."""
    nodes_of_higher = {node.tree_round: node for node in bracket.nodes if higher in node.competitors}
    defeats_of_lower = [node for node in bracket.nodes if node.loser == lower]
    for defeat in defeats_of_lower:
        role = bracket.name(defeat.tree_round, defeat.place)
        alongside = nodes_of_higher.get(defeat.tree_round)
        if alongside is defeat:
            return text("{a} is above {b}: it won their match ({match}).", **names, match=role)
        higher_went_on = alongside is not None and alongside.winner == higher and alongside.place == defeat.place
        if higher_went_on and bracket.furthest()[lower] is not defeat:
            return text("{a} is above {b}: it went on from the round that {b} lost in ({match}).", **names, match=role)
    return text("{a} is above {b}: it got further in the knock-out.", **names)


def _earlier_results(snapshot: Snapshot, knockout: ScoredStage, higher: Standing, lower: Standing) -> list[Words]:
    """For two that got equally far in a knock-out, say how each did in the earlier stage that parts them."""
    assert knockout.bracket
    progress = knockout.bracket.progress()
    if progress[higher.number] != progress[lower.number]:
        return []
    results: list[Words] = []
    for number, stages in stages_that_part(knockout, [higher.number, lower.number]).items():
        result = result_in(snapshot, stages[0], number)
        results.append(text("{name} ({result}).", name=snapshot.field.name(number), result=result))
    return results


def _rounds_table(
    snapshot: Snapshot, stage: ScoredStage, higher: Standing, lower: Standing, comparison: Comparison | None
) -> Table:
    """Set the two competitors' rounds side by side, with what each round adds to the `comparison`, if there is one."""
    columns = [Column(text("Round"))]
    for standing in (higher, lower):
        columns.append(Column(competitor_name(snapshot, standing.number), "text"))
        if comparison:
            columns.append(_criterion_column(snapshot, comparison.criterion))

    rows: list[list[Cell]] = []
    for index, (_, played) in enumerate(stage.ranking.counted):
        encounters = encounters_in(snapshot.as_in(played.number))
        ranking = stage.ranking.rules.of_round(index)
        cells: list[Cell] = [round_name(played.number)]
        for side, standing in enumerate((higher, lower)):
            record = standing.records[index]
            if record.against:
                cells.append(joined([encounters.result(record), mean_text(ranking, record.against)]))
            else:
                encounter = encounters.cell(ranking, record, played, standing.number)
                cells.append(joined([encounter, encounter.company], " "))
            if comparison:
                cells.append(_value_text(snapshot, comparison.criterion, comparison.terms[side][index]))
        rows.append(cells)

    if comparison and comparison.criterion not in BY_ROUND:
        ours, theirs = (_value_text(snapshot, comparison.criterion, value) for value in comparison.values)
        rows.append([text("In all"), None, ours, None, theirs])
    return Table(columns, rows, breaks=frozenset({len(stage.ranking.counted)}))


def _criterion_name(snapshot: Snapshot, criterion: Criterion) -> Words:
    if criterion == "points":
        return text("match points")
    return tiebreaks(snapshot.measures)[criterion].title


def _criterion_column(snapshot: Snapshot, criterion: Criterion) -> Column:
    if criterion == "points":
        return strong(POINTS)
    return Column(_criterion_name(snapshot, criterion), strong=True)


def _value_text(snapshot: Snapshot, criterion: Criterion, value: Value | None) -> Words:
    """Write a criterion's value, or one round's term of it. A criterion that goes by round has a figure for each."""
    if value is None:
        return "–"
    if isinstance(value, tuple):
        return joined((_value_text(snapshot, criterion, term) for term in value), " ← ")
    if criterion == "latest_level":
        return snapshot.field.figure_text(int(value))
    if criterion == "level_diff" and isinstance(value, int):
        return signed(value)
    return plain_number(value)


def plain_number(value: Value) -> str:
    """Write a number with a true minus sign, and with no plus sign."""
    return str(value).replace("-", "−")
