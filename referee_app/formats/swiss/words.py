"""What the referee of a Swiss is warned of: rematches, pairs of one unit, and second byes."""

from collections.abc import Iterator

from referee_app.formats.groups.words import GroupWords
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.i18n import Words, text
from referee_app.language.spelling import plain
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import ScoredRound


class SwissWords(GroupWords):
    settings: Swiss

    def flags(self, played: ScoredRound, scored: ScoredMatch) -> dict[str, Words]:
        met_in = self._rematch(played, played.meeting_at(scored.match.table).sides)
        if met_in is None:
            return {}
        if played.terms.competing.AT_SEVERAL_TABLES:
            return {"rematch": text("A rematch: these teams met in round {round}.", round=met_in)}
        return {"rematch": text("A rematch: these pairs met in round {round}.", round=met_in)}

    def _rematch(self, played: ScoredRound, sides: tuple[int, ...]) -> int | None:
        """Return the latest earlier round that counts here in which the two played, if rematches are avoided."""
        if self.settings.rematches == "allow":
            return None
        for _, earlier in reversed(self.stage.ranking.counted):
            if earlier.number >= played.number:
                continue
            # The seats are looked at first, so that only a meeting of these two is scored.
            meeting = earlier.meeting_of.get(sides[0])
            if meeting and sides[1] in meeting.sides and meeting.records[sides[0]].played:
                return earlier.number
        return None

    def seating_warnings(self, played: ScoredRound) -> Iterator[Words]:
        yield from self._meeting_warnings(played)
        yield from self._bye_warnings(played)
        sizes = [len(played.seated.intersection(group)) for group in self.stage.groups]
        has_few_opponents = any(2 < size < 2 * self.stage.full_length for size in sizes)
        if played.index == 0 and has_few_opponents and self.settings.rematches == "avoid":
            yield text(
                "With so few pairs for these rounds, rematches may be unavoidable. "
                "A round robin has none: see Rules → Tournament."
            )

    def _meeting_warnings(self, played: ScoredRound) -> Iterator[Words]:
        keeps_units_apart = played.index < self.settings.unit_rounds
        for meeting in played.meetings:
            first, second = map(self.field.entrant, meeting.sides)
            met_in = self._rematch(played, meeting.sides)
            if met_in:
                yield text("{a} and {b} already met in round {round}.", a=first.name, b=second.name, round=met_in)
            if keeps_units_apart and first.unit and plain(first.unit) == plain(second.unit):
                yield text("{a} and {b} are of one unit.", a=first.name, b=second.name)

    def _bye_warnings(self, played: ScoredRound) -> Iterator[Words]:
        earlier_rounds = self.stage.rounds[: played.index]
        for number in played.stored.byes:
            if any(number in earlier.stored.byes for earlier in earlier_rounds):
                yield text("{name} has had a bye before.", name=self.field.name(number))
        byes = played.stored.byes
        if any(len(self.stage.in_group_with(number, byes)) > 1 for number in byes):
            if self.stage.grouped:
                yield text("More than one pair of a group has a bye.")
            else:
                yield text("More than one pair has a bye.")
