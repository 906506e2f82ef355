"""A stage's words: what its rounds and meetings are called, and what the referee is warned of."""

from collections.abc import Iterator, Mapping

from referee_app.formats.roles.role import Role
from referee_app.language.i18n import Words, text
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound


class StageWords(Role):
    """Nothing here decides anything. Where a format has nothing to add to a round's number, the words are empty."""

    def round_role(self, played: ScoredRound) -> Words:
        """Return what a round is for, such as "Semi-finals"."""
        return ""

    def role(self, played: ScoredRound | None, sides: tuple[int, ...], place: int) -> Words:
        """Return what a meeting is for, such as "Group A". `played` is None for a round that is not paired yet."""
        if played is None:
            return ""
        return self.round_role(played)

    def coming_round_name(self) -> Words:
        """Name the stage's first round that is not published, for use within a sentence."""
        return text("round {round}", round=self.field.next_round)

    def seat_names(self) -> Mapping[int, Words]:
        """Return what those who would be in the draw are called until it is made, such as "Seed 3"."""
        if self.stage.previous is None:
            return {}
        return {number: text("Seed {n}", n=seed) for seed, number in enumerate(self.stage.qualifying.entering, 1)}

    def crossing_seats(self) -> Mapping[int, Words]:
        """Return each competitor's group and place, such as "A1", if the stage is a fixed crossing."""
        return {}

    def seeding(self) -> Mapping[int, Words]:
        """Say what put each competitor where it is in the draw, if that was earned: "Seed 3", or "A1" in a crossing."""
        return {number: text("Seed {n}", n=seed) for seed, number in enumerate(self.stage.qualifying.entering, 1)}

    def reached(self) -> Mapping[int, Words]:
        """Say how far each competitor has got, if that is what the stage ranks by."""
        return {}

    def flags(self, played: ScoredRound, scored: ScoredMatch) -> dict[str, Words]:
        """Return by code what a referee should look at in a match, and only its stage can see."""
        return {}

    def seating_notes(self, played: ScoredRound) -> dict[int, list[Words]]:
        """Return what is worth knowing about each table's seats, beyond the reasons that are stored with it."""
        return {}

    def seating_warnings(self, played: ScoredRound) -> Iterator[Words]:
        """Yield what speaks against the way in which a round is seated."""
        return iter(())
