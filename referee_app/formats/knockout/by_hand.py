"""Working out what JSON that was written by hand may leave out of a knock-out: its draw, tree rounds and places."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee_app.formats.bracket import Bracket
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.knockout_names import THIRD
from referee_app.formats.scored import ScoredStage
from referee_app.play.rounds import Draw, Round
from referee_app.play.scored import ScoredRound
from referee_app.play.team_round import scored_round
from referee_app.tournament.seeding import depth_for, meeting_round, seed_order


def draw_that_fits(stage: ScoredStage, first_round: Round, *, in_tree: bool) -> Draw:
    """Return the draw that the seeds give, if the first round follows it.

    If it was paired otherwise, each of its matches and byes is placed by its better competitor.
    """
    meetings = [match.entrants for match in first_round.matches]
    if not meetings or _follows(stage.draw, meetings):
        return stage.draw
    playing = {number for sides in meetings for number in sides}
    byes = first_round.byes or [number for number in stage.qualifying.entering if number not in playing]
    order = stage.qualifying.earlier_order
    nodes = [sorted(sides, key=lambda number: order[number]) for sides in meetings]
    nodes += [[number] for number in byes]
    nodes.sort(key=lambda node: order[node[0]])

    from_the_top: Sequence[int] = range(len(nodes))
    if in_tree and len(nodes) > 1:
        from_the_top = seed_order(depth_for(len(nodes)))
    slots: list[int | None] = []
    for index in from_the_top:
        node = nodes[index] if index < len(nodes) else []
        empty_seats = [None] * (2 - len(node))
        slots += [*node, *empty_seats]
    seeds = sorted((number for number in slots if number is not None), key=lambda number: order[number])
    return Draw(seeds=tuple(seeds), slots=tuple(slots))


def _follows(draw: Draw, meetings: Sequence[tuple[int, ...]]) -> bool:
    """Say whether these are the meetings of the draw's first round, at whichever tables and seats."""
    nodes = zip(draw.slots[::2], draw.slots[1::2], strict=True)
    due = [sorted((upper, lower)) for upper, lower in nodes if upper and lower]
    return sorted(due) == sorted(sorted(sides) for sides in meetings)


def with_tree_rounds(settings: Knockout, given: Sequence[ScoredRound], drawn: Sequence[Round]) -> list[Round]:
    """Fill in each round's tree round and places. `drawn` are the `given` rounds as stored, now with their draw."""
    draw = drawn[0].draw or Draw()
    done: list[ScoredRound] = []
    sittings = settings.sittings(len(draw.seeds))
    for played, stored in zip(given, drawn, strict=True):
        if not (settings.members_of(draw) and set(draw.seeds).issuperset(played.meeting_of)):
            # The rest is left as it is, and the checks will say what is wrong with it.
            break
        if stored.tree_round is None and stored.matches:
            paired = replace(played.paired, draw=stored.draw)
            placed = _placed(paired, settings.bracket(draw, done), in_tree=settings.pairing == "tree")
            stored = played.at_tables(placed)
        terms = played.terms._replace(sittings=sittings)
        done.append(scored_round(terms, stored, played.place, played, played.previous))
    return [*(played.stored for played in done), *drawn[len(done) :]]


def _placed(paired: Round, bracket: Bracket, *, in_tree: bool) -> Round:
    """Return a round with its tree round and the place that each meeting is for, from the bracket of those before."""
    if in_tree:
        first, second = paired.matches[0].entrants
        tree_round = meeting_round(bracket.slot_of[first], bracket.slot_of[second])
    else:
        tree_round = bracket.open_round or bracket.last
    furthest = bracket.furthest()
    matches = []
    for match in paired.matches:
        node = furthest[match.entrants[0]]
        place = 1
        if node.tree_round == tree_round:
            place = node.place
        elif not in_tree and tree_round == bracket.depth and bracket.unbeaten().isdisjoint(match.entrants):
            place = THIRD
        matches.append(replace(match, place=max(match.place, place)))
    return replace(paired, tree_round=tree_round, matches=tuple(matches))
