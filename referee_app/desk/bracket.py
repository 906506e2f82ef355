"""Keeping a knock-out whole: a corrected winner moves on."""

from itertools import count

from msgspec.structs import replace

from referee_app.desk.change import with_round
from referee_app.desk.drafting import tie_match
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.event.stages import ScoredStage
from referee_app.tournament.knockout import Tie


def with_winners_moved_on(snapshot: Snapshot, *, replay: bool = False) -> Snapshot:
    """Seat the right pairs in later matches that are unplayed; with `replay`, clear played ones too."""
    levels = {played.stored.level or 0 for played in snapshot.knockout.rounds} if snapshot.knockout else set()
    for level in sorted(levels - {0, 1}):
        if (stage := snapshot.knockout) and (event := _reseated(snapshot, stage, level, replay)):
            snapshot = Snapshot(event, snapshot)
    return _without_needless_games(snapshot) if levels else snapshot


def _without_needless_games(snapshot: Snapshot) -> Snapshot:
    """A correction can end a best of three sooner, or open it again. A last round that is left empty goes too."""
    assert snapshot.knockout is not None
    tree = snapshot.knockout.tree
    games = [game for level in range(1, tree.depth + 1) for tie in tree.ties_at(level) for game in tree.needless(tie)]
    for game in sorted(games, key=lambda game: -game.round):
        played = snapshot.round(game.round)
        if not played.tables[game.table].match.started:
            matches = tuple(match for match in played.stored.matches if match.table != game.table)
            stored = replace(played.stored, matches=matches) if matches or played is not snapshot.rounds[-1] else None
            snapshot = Snapshot(with_round(snapshot.event, played, stored), snapshot)
    return snapshot


def played_astray(snapshot: Snapshot) -> list[Tie]:
    """Matches that were played by other pairs than the results now send there."""
    tree = snapshot.knockout.tree if snapshot.knockout and snapshot.knockout.rounds else None
    return [tie for level in range(1, tree.depth + 1) for tie in tree.ties_at(level) if tie.astray] if tree else []


def _reseated(snapshot: Snapshot, stage: ScoredStage, level: int, replay: bool) -> Event | None:
    def begun(tie: Tie) -> bool:
        return any(snapshot.match(game.round, game.table).match.started for game in tie.games)

    ties = stage.tree.ties_at(level)
    staying = {
        number for tie in ties if tie.games and not (tie.astray and (replay or not begun(tie))) for number in tie.pairs
    }
    moving = [tie for tie in ties if tie.known and (not tie.games or not staying >= set(tie.pairs))]
    # A pair that a played match holds on to cannot also be seated in the other match of the final's round.
    while blocked := [tie for tie in moving if staying & set(tie.due)]:
        moving = [tie for tie in moving if tie not in blocked]
        staying |= {number for tie in blocked if tie.games for number in tie.pairs}
    event = None
    for game, played in enumerate(played for played in stage.rounds if played.stored.level == level):
        freed = {id(tie): each.table for tie in moving for each in tie.games if each.round == played.number}
        matches = {match.table: match for match in played.stored.matches if match.table not in freed.values()}
        for tie in moving:
            # A pair whose deciding game came after this round is paired in a later one.
            in_time = tie.games or all(
                each.round < played.number for fed in stage.tree.feeders(tie) for each in fed.games
            )
            if in_time and (match := tie_match(stage, tie, tie.due)) and game < (stage.settings.best_of + 1) // 2:
                table = freed.get(id(tie)) or next(n for n in count(1) if n not in matches and n not in freed.values())
                matches[table] = replace(match, table=table)
        seated = {number for match in matches.values() for number in (match.ns, match.ew)}
        alone = (number for tie in ties if tie.known and None in tie.due and game == 0 for number in tie.due)
        byes = tuple(number for number in alone if number and number not in seated)
        stored = replace(played.stored, matches=tuple(matches[table] for table in sorted(matches)), byes=byes)
        if stored.matches != played.stored.matches or (freed and stored != played.stored):
            event = with_round(event or snapshot.event, played, stored)
    return event
