"""What the referee is told about a mixer's seats: partners who meet again, and a second turn at sitting out."""

from collections.abc import Iterator

from referee_app.formats.mixer.pairing import rounds_before, seatings_before
from referee_app.formats.roles.words import StageWords
from referee_app.language.i18n import Words, text
from referee_app.play.scored import ScoredRound
from referee_app.tournament.mixing.history import rounds_sat_out
from referee_app.tournament.mixing.tables import partnerships


class MixerWords(StageWords):
    def seating_warnings(self, played: ScoredRound) -> Iterator[Words]:
        """The app's own seats repeat only what they must, so only tables that were set by hand are warned of."""
        set_by_hand = {match.table for match in played.stored.matches if match.reasons}
        for table, repeats in self.seating_notes(played).items():
            if table in set_by_hand:
                yield from repeats
        yield from self._sitting_out_again(played)

    def seating_notes(self, played: ScoredRound) -> dict[int, list[Words]]:
        """Say for each table which of its partners have been partners before."""
        if not self.field.game.partnered:
            return {}
        last_partnered: dict[frozenset[int], int] = {}
        for earlier in rounds_before(self.stage, played):
            for match in earlier.stored.matches:
                last_partnered |= dict.fromkeys(partnerships(match.entrants), earlier.number)
        notes: dict[int, list[Words]] = {}
        for match in played.stored.matches:
            for side in partnerships(match.entrants):
                if side in last_partnered:
                    a, b = map(self.field.name, sorted(side))
                    note = text("{a} and {b} were partners in round {round}.", a=a, b=b, round=last_partnered[side])
                    notes.setdefault(match.table, []).append(note)
        return notes

    def _sitting_out_again(self, played: ScoredRound) -> Iterator[Words]:
        """Warn of whoever sits out once more, while somebody plays who has sat out less."""
        if not (played.stored.byes and played.tables):
            return
        sat_out = rounds_sat_out(list(played.seated), seatings_before(self.stage, played))
        least = min(sat_out[number] for number in played.table_of)
        for number in played.stored.byes:
            rested = [earlier.number for earlier in rounds_before(self.stage, played) if number in earlier.stored.byes]
            if rested and sat_out[number] > least:
                yield text("{name} already sat out round {round}.", name=self.field.name(number), round=rested[-1])
