"""A bracket: a graph with the competitors and results that it has so far."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee_app.formats.graph import BracketSeat, Graph, Plan
from referee_app.formats.knockout_names import THIRD, round_key, round_title
from referee_app.formats.series import Series
from referee_app.language.i18n import Words, text
from referee_app.play.meetings import Meeting
from referee_app.play.rounds import Draw, Match
from referee_app.play.scored import ScoredRound

# Among competitors who are sure of the same place, these say who is ahead.
_LOST = 0
_WON = 1
_STILL_PLAYING = 2


class Progress(NamedTuple):
    """How far a competitor has got. Places are negative here, so that the greater of two is the one that is ahead."""

    sure_place: int
    state: int
    best_place: int


def _winner_of(games: Sequence[Meeting], best_of: int) -> int | None:
    """Return whoever has won more than half of `best_of` games, if anybody has."""
    winners = [game.winner for game in games]
    for number in winners:
        if number and 2 * winners.count(number) > best_of:
            return number
    return None


class Node:
    """One pairing of a bracket, whose `games` are one meeting or those of a best of three. It never changes.

    A best of three that is played at one sitting is one meeting, so its node is the `best_of` 1.
    `due` are the two that the results so far send here. None there means nobody, or that it is not `known` yet.
    Its `competitors` are those who actually sit here, which differs if a correction came after the match.
    """

    __slots__ = ("best_of", "competitors", "decided", "due", "games", "known", "place", "seats", "tree_round", "winner")

    def __init__(
        self,
        plan: Plan,
        due: tuple[int | None, ...],
        known: bool,
        competitors: tuple[int | None, ...],
        games: Sequence[Meeting],
        best_of: int,
    ) -> None:
        self.tree_round, self.place, self.seats = plan
        self.due = due
        self.known = known
        self.competitors = competitors
        self.games = games
        self.best_of = best_of
        self.winner: int | None = None
        self.decided = False
        if games:
            self.winner = _winner_of(games, best_of)
            # A game that ends without a winner ends it too.
            self.decided = self.winner is not None or any(game.outcome and game.winner is None for game in games)
        elif known and None in due:
            # Whoever has no opponent goes on.
            self.winner = due[0] or due[1]
            self.decided = True

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        first, second = self.competitors
        return second if first == self.winner else first

    @property
    def live(self) -> bool:
        """Whether somebody can go on from it."""
        return self.winner is not None or not self.decided

    @property
    def played_by_others(self) -> bool:
        """Whether it was paired with other competitors than the results now send here."""
        return bool(self.games) and self.known and self.competitors != self.due

    @property
    def unpaired(self) -> bool:
        """Whether it needs a game that is in no round yet."""
        return self.known and not self.decided and all(game.outcome for game in self.games)


class Bracket:
    """The `nodes` of a knock-out, in the order of its graph's plans.

    Three numbers count tree rounds: `drawn` those that the graph has, `last` those that will be played, and `depth`
    those that it would take to reach a final. `can_win` says how many can still win as each of them begins.

    An `earlier` bracket of the same stage lends the nodes that have not changed since, which spares most of the work
    after each entry.
    """

    def __init__(
        self,
        graph: Graph,
        draw: Draw,
        rounds: Iterable[ScoredRound],
        series: Series,
        stop_after: int | None,
        earlier: "Bracket | None" = None,
    ) -> None:
        self.graph = graph
        self.draw = draw
        if earlier and (earlier.graph is not graph or earlier.draw != draw):
            earlier = None
        self.slot_of = {number: slot for slot, number in enumerate(draw.slots) if number}
        self.nodes: list[Node] = []
        self.series = series
        self.can_win = {1: len(draw.seeds)}
        self._nodes_by_round: dict[int, list[Node]] = defaultdict(list)
        self._index_by_game: dict[tuple[int | None, Meeting], int | None] = {}
        self._add_nodes(self._games_by_node(rounds, earlier), earlier)

        self.drawn = graph.plans[-1].tree_round
        can_win = len(self.leading(self.drawn))
        self.depth = self.drawn
        while can_win > 1:
            self.depth += 1
            if stop_after is None or self.depth <= stop_after:
                self.can_win[self.depth] = can_win
            can_win = (can_win + 1) // 2
        self.last = min(self.depth, stop_after or self.depth)

    def _games_by_node(
        self, rounds: Iterable[ScoredRound], earlier: "Bracket | None"
    ) -> dict[int | None, list[Meeting]]:
        already_placed = earlier._index_by_game if earlier else {}
        games: dict[int | None, list[Meeting]] = defaultdict(list)
        for played in rounds:
            for meeting in played.meetings:
                game = (played.stored.tree_round, meeting)
                index = already_placed.get(game)
                if index is None:
                    index = self._index_of(played, meeting)
                self._index_by_game[game] = index
                games[index].append(meeting)
        return games

    def _index_of(self, played: ScoredRound, meeting: Meeting) -> int | None:
        first, second = meeting.sides
        return self.graph.node_for(played.stored.tree_round, meeting.place, self.slot_of[first], self.slot_of[second])

    def rounds_in(self, tree_round: int) -> int:
        """Return how many rounds a tree round takes at most."""
        if tree_round not in self.can_win:
            return 1
        return self.series.most_rounds(self.can_win[tree_round])

    def _add_nodes(self, games_by_node: dict[int | None, list[Meeting]], earlier: "Bracket | None") -> None:
        fed_by_a_change: set[int] = set()
        for index, plan in enumerate(self.graph.plans):
            tree_round = plan.tree_round
            if tree_round not in self.can_win:
                self.can_win[tree_round] = len(self.leading(tree_round - 1))
            best_of = self.series.rounds(self.can_win[tree_round], plan.place)
            games = games_by_node.get(index, [])
            node = earlier.nodes[index] if earlier else None
            if not node or index in fed_by_a_change or node.games != games or node.best_of != best_of:
                node = self._new_node(plan, games, best_of)
                fed_by_a_change.update(self.graph.feeds[index])
            self.nodes.append(node)
            self._nodes_by_round[tree_round].append(node)

    def _new_node(self, plan: Plan, games: list[Meeting], best_of: int) -> Node:
        first, first_known = self._arriving(plan.seats[0])
        second, second_known = self._arriving(plan.seats[1])
        due = (first, second)
        competitors: tuple[int | None, ...] = due
        if games:
            in_seat_order = sorted(games[0].sides, key=lambda number: self.graph.side_of(plan, self.slot_of[number]))
            competitors = tuple(in_seat_order)
        return Node(plan, due, first_known and second_known, competitors, games, best_of)

    def _arriving(self, seat: BracketSeat) -> tuple[int | None, bool]:
        """Return who comes to a seat, if anybody, and whether that is known yet."""
        if seat.source == "seed":
            return self.draw.slots[seat.origin], True
        if seat.source == "nobody":
            return None, True
        feeder = self.nodes[seat.origin]
        if seat.source == "winner":
            return feeder.winner, feeder.decided
        return feeder.loser, feeder.decided

    def key(self, tree_round: int) -> int:
        """Return the key by which a tree round is named and timed."""
        return round_key(self.depth, tree_round, self.last)

    def name(self, tree_round: int, place: int = 1) -> Words:
        """Return the name of the matches of a tree round that are for that place."""
        if place == 1:
            return round_title(self.key(tree_round))
        if place == THIRD:
            return text("Third-place match")
        last = place - 1 + 2 * self._places_shared_after(tree_round)
        return text("For places {first}–{last}", first=place, last=last)

    def _places_shared_after(self, tree_round: int) -> int:
        """Return how many places are still open to a winner of that round. As many again go to its losers."""
        return int(2 ** (self.depth - tree_round))

    def node_of(self, played: ScoredRound, table: int) -> Node | None:
        index = self._index_of(played, played.meeting_at(table))
        if index is None:
            return None
        return self.nodes[index]

    def nodes_in(self, tree_round: int) -> list[Node]:
        return self._nodes_by_round.get(tree_round, [])

    def leading(self, tree_round: int) -> list[Node]:
        """Return the nodes of a tree round from which first place can still be won."""
        return [node for node in self.nodes_in(tree_round) if node.place == 1 and node.live]

    @property
    def final(self) -> Node | None:
        """The node that decides first place, once the graph reaches that far.

        Where rounds are paired one by one, lines in which nobody is left reach the last round too, and are passed over.
        """
        finals = [node for node in self.nodes_in(self.depth) if node.place == 1]
        return max(finals, key=lambda node: (node.live, bool(node.games)), default=None)

    def feeders(self, node: Node) -> list[Node]:
        """Return the nodes whose winners or losers come to this one."""
        return [self.nodes[seat.origin] for seat in node.seats if seat.is_fed]

    def match_for(self, node: Node, competitors: Sequence[int | None]) -> Match | None:
        """Return a match of these two at a node, with the higher seed North-South, or None if either is missing."""
        seated = [number for number in competitors if number]
        if len(seated) != 2:
            return None
        return Match(0, tuple(sorted(seated, key=self.draw.seeds.index)), place=node.place)

    @property
    def open_round(self) -> int | None:
        """The tree round that is being played or comes next, or None once all is decided.

        It goes back only where a correction has left a best of three without its deciding game.
        """
        latest_begun = max((node.tree_round for node in self.nodes if node.games), default=1)
        for node in self.nodes:
            if not node.decided and (node.tree_round >= latest_begun or node.unpaired):
                return node.tree_round
        if self.drawn < self.last:
            return self.drawn + 1
        return None

    def needless(self, node: Node) -> list[Meeting]:
        """Return a node's games without a result that come after the deciding one, or before it is known who plays."""
        if any(self._is_open_again(feeder) for feeder in self.feeders(node)):
            return [game for game in node.games if not game.outcome]
        for count in range(1, len(node.games)):
            if _winner_of(node.games[:count], node.best_of):
                return [game for game in node.games[count:] if not game.outcome]
        return []

    def _is_open_again(self, node: Node) -> bool:
        """Say whether a node needs a further game, or has games that wait for an earlier node which does."""
        if node.known:
            return node.unpaired
        return bool(self.needless(node))

    @property
    def rounds_left(self) -> int:
        """How many more rounds it takes at most, beyond those that are paired."""
        open_round = self.open_round
        if open_round is None:
            return 0
        in_later_rounds = sum(self.rounds_in(later) for later in range(open_round + 1, self.last + 1))
        return self.rounds_left_in(open_round) + in_later_rounds

    def rounds_left_in(self, tree_round: int) -> int:
        """Return how many more rounds one tree round takes at most, beyond those that are paired."""
        undecided = [node for node in self.nodes_in(tree_round) if not node.decided]
        if not undecided:
            return self.rounds_in(tree_round)
        return max(0, *(node.best_of - len(node.games) for node in undecided))

    def furthest(self) -> dict[int, Node]:
        """Return each competitor's latest node."""
        furthest = {}
        for node in self.nodes:
            for number in node.competitors:
                if number:
                    furthest[number] = node
        return furthest

    def unbeaten(self) -> set[int]:
        """Return the competitors who can still take first place."""
        unbeaten = set()
        for number, node in self.furthest().items():
            if node.place == 1 and (number == node.winner or not node.decided):
                unbeaten.add(number)
        return unbeaten

    def progress(self) -> dict[int, Progress]:
        """Return how far each has got: by the place that it is sure of, and then by whether it is still playing."""
        progress = {}
        for number, node in self.furthest().items():
            shared = self._places_shared_after(node.tree_round)
            worst_for_the_winner = node.place - 1 + shared
            worst_for_the_loser = worst_for_the_winner + shared
            if not node.decided:
                progress[number] = Progress(-worst_for_the_loser, _STILL_PLAYING, -node.place)
            elif number == node.winner:
                progress[number] = Progress(-worst_for_the_winner, _WON, 0)
            else:
                progress[number] = Progress(-worst_for_the_loser, _LOST, 0)
        return progress
