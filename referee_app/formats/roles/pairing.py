"""A stage's pairing: how it is drawn, how many rounds it takes, and who meets whom in each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee_app.formats.bracket import Bracket
from referee_app.formats.roles.role import Role
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Text, Words
from referee_app.play.rounds import Draw, Round
from referee_app.play.scored import ScoredRound
from referee_app.tournament.contenders import Contender


class FreePlace(NamedTuple):
    """A place in a draw that a late competitor can take, with the stage as it would then be."""

    title: Text
    advice: Words
    stage: Stage


class StagePairing(Role):
    """Every format gives `count_rounds` and `next_round`. The rest suits a stage that is paired as it goes.

    Nothing here stores anything. A round is returned with one match of competitors for each meeting, and the desk
    spreads those over tables and numbers them.
    """

    # The rounds

    def count_rounds(self) -> int:
        """Return how many rounds the stage takes at most. The stage keeps the answer as its `full_length`."""
        raise NotImplementedError

    def next_round(self) -> Round:
        """Return the stage's first round that is not published, with its meetings in the order of their tables."""
        raise NotImplementedError

    def round_at(self, index: int) -> Round | None:
        """Return a future round's meetings, or None if they depend on results still to come."""
        return None

    def round_key(self, played: ScoredRound) -> int:
        """Return the key under which the settings may give a round a time of its own."""
        return played.index + 1

    def contenders(self) -> list[Contender]:
        """Return all that the next round's pairing depends on, or nothing if it follows from a draw."""
        return []

    def other_grounds(self) -> object:
        """Return whatever decides the next round besides its `contenders`. If this changes, a draft is paired again."""
        return None

    # The draw

    def new_draw(self) -> Draw:
        """Return the draw that the stage would have if it began now. One that is open to everybody needs none."""
        if self.stage.selects:
            return Draw(seeds=tuple(self.stage.qualifying.entering))
        return Draw()

    def drawn_groups(self) -> Sequence[Sequence[int]]:
        """Return the groups that the stage's draw makes. The stage keeps them as its `groups`."""
        if not self.stage.selects:
            return [self.field.by_lot]
        # Somebody who is not in the draw may have been seated by hand.
        numbers = list(self.stage.draw.seeds)
        for played in self.stage.rounds:
            numbers += sorted(played.seated)
        return [list(dict.fromkeys(numbers))]

    def new_bracket(self, earlier: Bracket | None) -> Bracket | None:
        """Return the stage's bracket, if it has one, reusing what is unchanged in that of an `earlier` snapshot."""
        return None

    @property
    def seeds_decide_opponents(self) -> bool:
        """Whether the order in which the stage before passes its best on decides who meets whom here."""
        return self.stage.selects and len(self.stage.qualifying.entering) > 2

    @property
    def seeds_across_groups(self) -> bool:
        """Whether that order matters between those who took the same place in different groups."""
        return True

    # What the referee may still change

    def may_pair_freely(self, played: ScoredRound) -> bool:
        """Say whether this round of a drawn stage may be paired otherwise while the draw stays as it is."""
        return False

    def fixed_settings(self) -> set[str]:
        """Return the names of the settings that published rounds were drawn by, which can no longer change."""
        if self.stage.rounds:
            return {"size"}
        return set()

    def free_places(self, number: int) -> Iterator[FreePlace]:
        """Yield the places that a late competitor can take without moving anybody else."""
        return iter(())

    def added_places(self, number: int) -> Iterator[FreePlace]:
        """Yield the places that can be made for a late competitor, at the price of more rounds."""
        return iter(())

    # JSON that was written by hand

    def worked_out(self, rounds: Sequence[ScoredRound]) -> list[Round]:
        """Return rounds from JSON with what it may leave out, such as the draw. This stage has no rounds yet."""
        stored = [played.stored for played in rounds]
        if stored[0].draw is None:
            stored[0] = replace(stored[0], draw=self._draw_of([played.paired for played in rounds]))
        return stored

    def _draw_of(self, rounds: Sequence[Round]) -> Draw:
        """Return a draw that these rounds could have come from."""
        return self.stage.draw
