"""A stage in play: who is in it and how far it has got. Its roles pair it, rank it, fill it and put it in words."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from referee_app.formats.bracket import Bracket
from referee_app.formats.roles.pairing import StagePairing
from referee_app.formats.roles.qualifying import StageQualifying
from referee_app.formats.roles.ranking import StageRanking
from referee_app.formats.roles.words import StageWords
from referee_app.formats.stage import Stage
from referee_app.play.field import Field
from referee_app.play.rounds import Draw
from referee_app.play.scored import ScoredRound


class Roles(NamedTuple):
    """The classes that do a format's four jobs. Only its pairing must be its own."""

    pairing: type[StagePairing]
    ranking: type[StageRanking] = StageRanking
    qualifying: type[StageQualifying] = StageQualifying
    words: type[StageWords] = StageWords


class ScoredStage:
    """A stored stage with what follows from it. This class is the same for every format, and only its roles differ.

    `rounds` are those that it has published. `previous` is the stage before it, and `earlier` has all those before it.
    """

    def __init__(self, settings: Stage, roles: Roles, field: Field, earlier: Sequence["ScoredStage"]) -> None:
        self.settings = settings
        self.field = field
        self.earlier = list(earlier)
        self.index = len(earlier)
        self.previous = earlier[-1] if earlier else None
        self.selects = settings.selects([stage.settings for stage in earlier])
        self.rounds = [played for played in field.published if played.stage == self.index]
        # This is handed on from snapshot to snapshot, so that a new bracket can reuse the nodes that are unchanged.
        self.latest_bracket: Bracket | None = None
        self.pairing = roles.pairing(self)
        self.ranking = roles.ranking(self)
        self.qualifying = roles.qualifying(self)
        self.words = roles.words(self)

    # Who is in it

    @cached_property
    def draw(self) -> Draw:
        """The draw that its first round holds. Until that is paired, it is the one that the standings would give."""
        stored_rounds = self.settings.rounds
        if stored_rounds and stored_rounds[0].draw:
            return stored_rounds[0].draw
        return self.pairing.new_draw()

    @cached_property
    def groups(self) -> Sequence[Sequence[int]]:
        """The competitors that are ranked together, each group in the order that parts equals. Most stages have one."""
        return self.pairing.drawn_groups()

    @cached_property
    def members(self) -> set[int]:
        return {number for group in self.groups for number in group}

    @cached_property
    def group_of(self) -> dict[int, int]:
        """The index of each member's group, by the member's number."""
        return {number: index for index, group in enumerate(self.groups) for number in group}

    def in_group_with(self, number: int, others: Iterable[int]) -> list[int]:
        """Return those of the `others` that are in this competitor's group, or all of them if it has none."""
        if not self.grouped or number not in self.group_of:
            return list(others)
        return [other for other in others if self.group_of.get(other) == self.group_of[number]]

    @property
    def grouped(self) -> bool:
        """Whether it is set to be played in several groups."""
        return self.settings.from_each_group is not None

    @property
    def all_play_all(self) -> bool:
        """Whether each meets every other of its group, so that its results make a square table."""
        return self.settings.DRAWN and bool(self.draw.groups)

    @cached_property
    def bracket(self) -> Bracket | None:
        """Its bracket, if its format has one."""
        self.latest_bracket = self.pairing.new_bracket(self.latest_bracket)
        return self.latest_bracket

    # How long it is

    @cached_property
    def first_round(self) -> int:
        """The number that its first round has, or is likely to have, in the whole event."""
        if self.rounds:
            return self.rounds[0].number
        if self.previous is None:
            return 1
        return self.previous.first_round + self.previous.length

    @cached_property
    def full_length(self) -> int:
        """How many rounds it has at most, if enough competitors stay to play them."""
        return self.pairing.count_rounds()

    @property
    def length(self) -> int:
        """How many rounds it has at most."""
        if self.cut_short:
            return len(self.rounds)
        return self.full_length

    @property
    def likely_length(self) -> int:
        """Its `length`, but forecast where that would need a draw from standings that the next slip will change."""
        field_size = self.qualifying.foreseen_field
        if field_size is None:
            return self.length
        rounds, _ = self.settings.likely_rounds(field_size)
        return rounds

    def minutes(self, played: ScoredRound) -> int | None:
        """Return the time allowed for one of its rounds, or None if there is no limit."""
        return self.settings.minutes_in(self.pairing.round_key(played), len(self.members))

    # Whether it is over

    @property
    def finished(self) -> bool:
        if any(played.missing or played.undecided for played in self.rounds):
            return False
        return len(self.rounds) == self.full_length or self.cut_short

    @cached_property
    def cut_short(self) -> bool:
        """Whether it ends before its rounds are played, because too few competitors are left to play them.

        This is worked out, not stored, so bringing a competitor back lets the stage go on.
        """
        if not self.rounds:
            return self._cannot_begin()
        # A drawn stage plays on, with forfeits for those who have left.
        if self.settings.DRAWN or len(self.rounds) >= self.full_length:
            return False
        if self._is_left_behind():
            return True
        return not self.rounds[-1].missing and self._too_few_stay()

    def _cannot_begin(self) -> bool:
        if self.previous is None or not self.previous.finished:
            return False
        if self._is_left_behind() or (self.selects and self.previous.cut_short):
            return True
        if self.settings.DRAWN:
            return len(self.qualifying.entering) < 2
        return self._too_few_stay()

    def _is_left_behind(self) -> bool:
        """Say whether a later stage has published a round."""
        return bool(self.field.published) and self.field.published[-1].stage > self.index

    def _too_few_stay(self) -> bool:
        fewest = self.settings.fewest_to_play(self.field.game)
        for group in self.groups:
            staying = (number for number in group if not self.field.has_left(number))
            if len(list(islice(staying, fewest))) == fewest:
                return False
        return True


def bracket_of(stage: ScoredStage) -> Bracket:
    """Return the bracket of a stage that is known to have one."""
    assert stage.bracket is not None
    return stage.bracket
