"""What a knock-out's rounds and matches are called as it is played, and what its referee is warned of."""

from collections import Counter
from collections.abc import Mapping

from referee_app.formats.bracket import Bracket, Node
from referee_app.formats.knockout.crossing import crossed_slots, origins
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.knockout_names import THIRD, TITLES, place_title, round_in_a_sentence
from referee_app.formats.roles.words import StageWords
from referee_app.formats.scored import bracket_of
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound
from referee_app.play.where import group_letter


class KnockoutWords(StageWords):
    settings: Knockout

    def round_role(self, played: ScoredRound) -> Words:
        bracket = bracket_of(self.stage)
        tree_round = played.stored.tree_round or 1
        place = 1
        if self._only_placing_matches_go_on(tree_round):
            place = min((meeting.place for meeting in played.meetings), default=1)
        parts = [bracket.name(tree_round, place)]
        if bracket.rounds_in(tree_round) > 1:
            tree_rounds_so_far = [stored.tree_round for stored in self.settings.rounds[: played.index + 1]]
            parts.append(text("game {n}", n=tree_rounds_so_far.count(tree_round)))
        return joined(parts)

    def _only_placing_matches_go_on(self, tree_round: int) -> bool:
        """Say whether a tree round takes several rounds for the sake of its placing matches alone."""
        bracket = bracket_of(self.stage)
        return bracket.rounds_in(tree_round) > 1 and bracket.series.rounds(bracket.can_win[tree_round]) == 1

    def role(self, played: ScoredRound | None, sides: tuple[int, ...], place: int) -> Words:
        if played and (place > 1 or self._only_placing_matches_go_on(played.stored.tree_round or 1)):
            return bracket_of(self.stage).name(played.stored.tree_round or 1, place)
        return super().role(played, sides, place)

    def coming_round_name(self) -> Words:
        field_size = self.stage.qualifying.foreseen_field
        if field_size:
            return _game_name(
                self.settings.key(field_size, 1), 1, self.settings.series(field_size).most_rounds(field_size)
            )
        if len(self.stage.draw.seeds) < 2:
            return super().coming_round_name()
        bracket = bracket_of(self.stage)
        tree_round = bracket.open_round or bracket.last
        games_paired = max((len(node.games) for node in bracket.nodes_in(tree_round) if not node.decided), default=0)
        if bracket.rounds_left_in(tree_round) == 0:
            tree_round = min(tree_round + 1, bracket.last)
            games_paired = 0
        if self._only_placing_matches_go_on(tree_round):
            if games_paired:
                return text("game {n} of {round}", n=games_paired + 1, round=text("the placing matches"))
            return round_in_a_sentence(bracket.key(tree_round))
        return _game_name(bracket.key(tree_round), games_paired + 1, bracket.rounds_in(tree_round))

    def seat_names(self) -> Mapping[int, Words]:
        if self.settings.pairing == "redrawn":
            return dict.fromkeys(super().seat_names(), text("By lot"))
        return self.crossing_seats() or super().seat_names()

    def crossing_seats(self) -> Mapping[int, Words]:
        if not (self.settings.crossing and crossed_slots(self.stage)):
            return {}
        qualifiers = origins(self.stage) or {}
        return {number: f"{group_letter(group)}{place}" for number, (place, group) in qualifiers.items()}

    def seeding(self) -> Mapping[int, Words]:
        if self.settings.pairing == "redrawn":
            return {}
        seeds = {number: text("Seed {n}", n=seed) for seed, number in enumerate(self.stage.draw.seeds, 1)}
        return self.crossing_seats() or seeds

    def reached(self) -> Mapping[int, Words]:
        bracket = bracket_of(self.stage)
        reached = {number: _how_far(bracket, node, number) for number, node in bracket.furthest().items()}
        disqualified = [row.number for row in self.stage.ranking.standings() if row.disqualified]
        if disqualified and bracket.final and bracket.final.decided:
            # The others move up, and the titles go with the places.
            reached |= self._titles_by_rank()
        for number in disqualified:
            reached[number] = text("Disqualified")
        return reached

    def _titles_by_rank(self) -> dict[int, Words]:
        """Return the title of each competitor that has one of the first places to itself."""
        rows = self.stage.ranking.standings()
        holders = Counter(row.rank for row in rows)
        last_titled = max(len(TITLES), self.settings.last_place)
        return {row.number: place_title(row.rank) for row in rows if row.rank <= last_titled and holders[row.rank] == 1}

    def flags(self, played: ScoredRound, scored: ScoredMatch) -> dict[str, Words]:
        if played.stored.draft:
            return {}
        node = bracket_of(self.stage).node_of(played, scored.match.table)
        if node is None:
            return {}
        if scored.needs_winner:
            figures = self.field.game.measures.figures
            why = text("The {figures} are equal. Enter them as the result, with who goes on.", figures=figures)
            return {"needs_winner": why}
        if node.played_by_others:
            names = listed(self.field.name(number) for number in node.due if number)
            why = text("By the corrected results this match would be {names}. It stands as it was played.", names=names)
            return {"bracket_disagrees": why}
        return {}


def _game_name(key: int, game: int, best_of: int) -> Words:
    name = round_in_a_sentence(key)
    if best_of == 1:
        return name
    return text("game {n} of {round}", n=game, round=name)


def _how_far(bracket: Bracket, node: Node, number: int) -> Words:
    """Say how far a competitor has got, given its latest node."""
    if node.place == THIRD and not node.games:
        semi_finals = bracket.depth - 1
        return bracket.name(semi_finals)
    if node.winner and node.tree_round == bracket.depth:
        if number == node.winner:
            return place_title(node.place)
        return place_title(node.place + 1)
    if node.place == 1 and node.tree_round == bracket.last and number == node.winner:
        return text("Unbeaten")
    return bracket.name(node.tree_round, node.place)
