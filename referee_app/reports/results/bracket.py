"""A bracket as a drawn tree, with any trees for the lower places below it."""

from dataclasses import replace

from referee_app.event.bracket_notes import games_of, is_a_series
from referee_app.event.describe import stage_name
from referee_app.event.scores_in_words import FORFEIT, LOST, WON
from referee_app.event.snapshot import Snapshot
from referee_app.formats.bracket import Bracket, Node
from referee_app.formats.graph import BracketSeat
from referee_app.formats.knockout_names import THIRD
from referee_app.formats.scored import ScoredStage
from referee_app.games.results import DECIDERS
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.meetings import Meeting
from referee_app.play.teams import TeamMeeting
from referee_app.reports.common import report, team_score_notes
from referee_app.reports.report import Fork, Report, Tree, TreeLine
from referee_app.reports.results.bracket_outline import BracketOutline
from referee_app.reports.results.draw import awaits_qualifiers, draw_status, names_in_draw, seeding_in_draw

# Names stand this many rows apart, so that a winner's line fits between two of them.
_ROWS_A_NAME = 2


def bracket_report(snapshot: Snapshot, index: int | None = None) -> Report:
    """Draw the bracket of the stage at `index`, by default the one that matters now."""
    stage = snapshot.bracket_stage
    if index is not None:
        stage = snapshot.stages[index]
    if stage is None or stage.bracket is None:
        raise Refusal(text("This event has no bracket."))
    if len(stage.draw.seeds) < 2:
        raise Refusal(text("Needs at least two pairs"))
    name = text("Bracket")
    if len(snapshot.bracket_stages) > 1:
        name = text("Bracket: {stage}", stage=stage_name(snapshot, stage))
    drawing = _Drawing(snapshot, stage, stage.bracket)
    tree = drawing.draw()
    notes = [*_legend(snapshot, stage, stage.bracket), *drawing.notes]
    return replace(report(snapshot, name, draw_status(snapshot, stage), [], notes), bracket=tree)


def _legend(snapshot: Snapshot, stage: ScoredStage, bracket: Bracket) -> list[Words]:
    if awaits_qualifiers(stage):
        return [text("The seats are filled once the stage before is over.")]
    figure = snapshot.competing.figure_name(snapshot.game)
    notes = [
        text("Before each name stands its number, and after it the {figure}.", figure=figure),
        *team_score_notes(snapshot, stage),
    ]
    if any(bracket.series.most_games(can_win) > 1 for can_win in bracket.can_win.values()):
        notes.append(text("In a best of three, the games won come first, and the single games in brackets."))
    if bracket.drawn < bracket.last:
        notes.append(text("Each later round is added once it is paired."))
    return notes


class _Drawing:
    """This lays a bracket out on a grid, from the top down. One with a bye begins in the column where it first plays.

    Tree round 1 is in column 0. While it draws, it gathers `notes` on the matches that ended level.
    """

    def __init__(self, snapshot: Snapshot, stage: ScoredStage, bracket: Bracket) -> None:
        self._snapshot = snapshot
        self._stage = stage
        self._bracket = bracket
        self._reached = stage.words.reached()
        self._names = names_in_draw(snapshot, stage)
        self._is_drawn = not awaits_qualifiers(stage)
        self._seeding = seeding_in_draw(snapshot, stage)
        self._tables_a_meeting = len(snapshot.field.entrants_of(stage.draw.seeds[0]))
        self._outline = BracketOutline(snapshot, bracket, self._tables_a_meeting)
        self._lines: list[TreeLine] = []
        self._forks: list[Fork] = []
        self._splits: dict[int, int] = {}
        self._next_row = 0
        self.notes: list[Words] = []

    def draw(self) -> Tree:
        bracket = self._bracket
        titles = [self._title(tree_round) for tree_round in range(1, bracket.drawn + 1)]
        titles.append(self._last_title())
        captions = []
        for root in self._outline.roots():
            if self._next_row > 0:
                self._splits[self._next_row] = len(titles)
                if root.place == THIRD:
                    # The match for third place belongs with the semi-finals that feed it.
                    self._splits[self._next_row] = bracket.depth - 1
            if root.place > 1:
                first_round = self._outline.first_round(root)
                caption = joined(
                    [bracket.name(first_round, root.place), self._unless_as_titled(first_round, root.place)]
                )
                captions.append(TreeLine(first_round - 1, self._take_row(), None, caption))
            winner_row = self._draw_node(root)
            self._lines.append(self._winner_line(root, winner_row))
        return Tree(titles, self._lines, self._forks, captions, self._next_row - 1, self._splits)

    def _take_row(self) -> int:
        row = self._next_row
        self._next_row += _ROWS_A_NAME
        return row

    def _title(self, tree_round: int) -> Words:
        parts = [self._bracket.name(tree_round)]
        if self._best_of(tree_round, 1) > 1:
            parts.append(text("best of three"))
        return joined(parts)

    def _unless_as_titled(self, tree_round: int, place: int) -> Words:
        """Say what a placing match is the best of, where the title of its column says otherwise."""
        best_of = self._best_of(tree_round, place)
        if best_of == self._best_of(tree_round, 1):
            return ""
        if best_of == 1:
            return text("one game")
        return text("best of three")

    def _best_of(self, tree_round: int, place: int) -> int:
        return self._bracket.series.games(self._bracket.can_win[tree_round], place)

    def _last_title(self) -> Words:
        """Return the title of the column that holds the winners of the last round drawn."""
        bracket = self._bracket
        if bracket.drawn < bracket.last:
            return self._title(bracket.drawn + 1)
        if bracket.last == bracket.depth:
            return text("Final places")
        if self._stage is self._snapshot.stages[-1]:
            return text("Unbeaten")
        return text("Go on")

    def _draw_node(self, node: Node) -> int:
        """Draw a node and all whose winners lead to it. Return the row in which its own winner goes on."""
        rows: list[int] = []
        for seat, number in zip(node.seats, node.competitors, strict=True):
            if seat not in self._outline.seats[node]:
                continue
            if rows and node.place == 1:
                self._splits[self._next_row] = node.tree_round
            feeder = self._outline.drawn_feeder(seat)
            if feeder:
                row = self._draw_node(feeder)
            else:
                row = self._take_row()
            rows.append(row)
            if number is None:
                self._lines.append(self._vacant_line(node, seat, row))
            else:
                self._lines.append(self._competitor_line(node, seat, number, row))
        middle = (rows[0] + rows[-1]) // 2
        self._forks.append(Fork(node.tree_round - 1, rows[0], rows[-1], middle))
        return middle

    def _vacant_line(self, node: Node, seat: BracketSeat, row: int) -> TreeLine:
        name: Words = "–"
        if not node.known:
            name = self._who_will_come(seat)
        return TreeLine(node.tree_round - 1, row, None, name, vacant=True)

    def _competitor_line(self, node: Node, seat: BracketSeat, number: int, row: int) -> TreeLine:
        name = self._name(node, number)
        number_shown = None
        seeded: Words = ""
        if number == node.loser and self._gives_loser_a_title(node):
            name = joined([self._reached[number], name])
        elif self._is_drawn:
            number_shown = number
            enters_here = seat.source != "loser" and not self._outline.drawn_feeder(seat)
            if enters_here:
                seeded = self._seeding.get(number, "")

        scores: Words = text("Bye")
        if self._outline.is_match(node):
            scores = self._scores(node, number)
        where = None
        if node.games:
            where = (node.games[-1].round, node.games[-1].table)
        won = number == node.winner
        return TreeLine(node.tree_round - 1, row, number_shown, name, scores, won, where, seeded=seeded)

    def _winner_line(self, root: Node, row: int) -> TreeLine:
        """Return the line with which a tree ends."""
        if root.winner:
            title = None
            if root.tree_round == self._bracket.depth:
                title = self._reached[root.winner]
            return TreeLine(root.tree_round, row, None, joined([title, self._name(root, root.winner)]), won=True)
        name = ""
        if root.decided:
            name = "–"
        return TreeLine(root.tree_round, row, None, name, vacant=True)

    def _gives_loser_a_title(self, node: Node) -> bool:
        is_for_a_lower_place = node.tree_round == self._bracket.depth and node.place > THIRD
        return node is self._bracket.final or is_for_a_lower_place

    def _name(self, node: Node, number: int) -> Words:
        """Return a competitor's name as it was when it played at this node."""
        if node.games:
            return self._snapshot.as_in(node.games[-1].round).field.name(number)
        return self._names[number]

    def _who_will_come(self, seat: BracketSeat) -> Words:
        """Name the table whose winner or loser will take a seat, if that is known."""
        feeder = self._bracket.nodes[seat.origin]
        feeder_seats = self._outline.seats[feeder]
        if len(feeder_seats) == 1:
            # The feeder is a bye, so look at the node before it.
            return self._who_will_come(feeder_seats[0])
        first_table = self._outline.tables.get(feeder)
        if first_table is None or feeder.decided:
            return ""
        count = self._tables_a_meeting
        tables = str(first_table)
        if count > 1:
            tables = f"{first_table}–{first_table + count - 1}"
        if seat.source == "winner":
            return counted("Winner of table {table}", "Winner of tables {table}", count, table=tables)
        return counted("Loser of table {table}", "Loser of tables {table}", count, table=tables)

    def _scores(self, node: Node, number: int) -> Words:
        """Return a competitor's figure. In a best of three, give the games that it has won and then each one's."""
        games = games_of(node)
        figures = joined([self._score(node, game, number, in_series=len(games) > 1) for game in games], "/")
        if not is_a_series(node):
            return figures
        finished = [game for game in games if game.outcome]
        won = len([game for game in finished if game.winner == number])
        if not any(game.outcome and (game.outcome.figures or game.outcome.forfeit) for game in finished):
            return str(won)
        return joined([f"{won} (", figures, ")"], "")

    def _score(self, node: Node, meeting: Meeting, number: int, *, in_series: bool) -> Words:
        """Return a competitor's figure in one meeting. If it won from a level score, add a note that says how."""
        if isinstance(meeting, TeamMeeting) and meeting.needs_winner:
            return str(meeting.score[0])
        outcome = meeting.outcome
        if outcome is None:
            return ""
        if outcome.forfeit:
            if meeting.winner != number:
                return FORFEIT
            if in_series or node.best_of > 1:
                # In a series, each game keeps its position.
                return "✓"
            return ""
        if outcome.figures is None:
            return WON if meeting.winner == number else LOST
        how = _how_decided(meeting)
        if how and meeting.winner == number:
            when = self._bracket.name(node.tree_round, node.place)
            self.notes.append(text("{round}: {name} wins {how}.", round=when, name=self._name(node, number), how=how))
        return meeting.figure_text(outcome.figures[meeting.sides.index(number)])


def _how_decided(meeting: Meeting) -> Words | None:
    """Say how a meeting that ended level got its winner."""
    if isinstance(meeting, TeamMeeting):
        if meeting.decision:
            return text("by the referee's decision ({reason})", reason=meeting.decision.reason)
        return None
    result = meeting.tables[0].match.result
    if result and result.decided_by:
        return DECIDERS[result.decided_by]
    return None
