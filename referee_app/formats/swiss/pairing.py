"""Pairing a Swiss round from the standings."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee_app.formats.groups.pairing import GroupPairing, draw_with
from referee_app.formats.roles.pairing import FreePlace
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.i18n import text
from referee_app.language.spelling import plain
from referee_app.play.rounds import Match, Round
from referee_app.play.where import group_letter
from referee_app.tournament.contenders import Contender
from referee_app.tournament.reasons import Reason, bye_reasons, table_reasons
from referee_app.tournament.standings import Standing
from referee_app.tournament.swiss import pair_swiss


class SwissPairing(GroupPairing):
    settings: Swiss

    def count_rounds(self) -> int:
        return self.settings.planned_rounds

    def next_round(self) -> Round:
        """Pair each group by itself. The first group has the first tables."""
        groups: dict[int, list[Contender]] = {}
        for contender in self.contenders():
            groups.setdefault(self.stage.group_of[contender.number], []).append(contender)
        matches = []
        byes = []
        reasons_for_byes: list[Reason] = []
        for contenders in groups.values():
            tables, bye = pair_swiss(contenders)
            for (upper, lower), reasons in zip(tables, table_reasons(contenders, tables), strict=True):
                matches.append(Match(0, (upper.number, lower.number), reasons=reasons))
            if bye:
                byes.append(bye.number)
                reasons_for_byes += bye_reasons(contenders, bye)
        return Round(byes=tuple(byes), bye_reasons=tuple(reasons_for_byes), matches=tuple(matches))

    def free_places(self, number: int) -> Iterator[FreePlace]:
        """Yield a place in each group in which a bye is waiting for an opponent, and in each of the smallest groups."""
        stage = self.stage
        if not stage.grouped or stage.finished:
            return
        last = stage.rounds[-1]
        with_a_bye = set()
        if last.missing:
            with_a_bye = {stage.group_of[bye] for bye in last.stored.byes}
        sizes = [len([member for member in group if not self.field.has_left(member)]) for group in stage.groups]
        smallest = [group for group, size in enumerate(sizes) if size == min(sizes)]
        first, *later = (played.stored for played in stage.rounds)
        advice = text("It is paired in that group from the next round on. The rounds so far count as staying away.")
        for group in dict.fromkeys([*sorted(with_a_bye), *smallest]):
            redrawn = replace(first, draw=draw_with(stage.draw, number, group))
            title = text("Join group {group}", group=group_letter(group))
            yield FreePlace(title, advice, replace(self.settings, rounds=(redrawn, *later)))

    def contenders(self) -> list[Contender]:
        """Return those present in the next round, in the order of the standings, group by group."""
        present = {entrant.number: entrant for entrant in self.field.present(self.field.next_round)}
        keeps_units_apart = len(self.stage.rounds) < self.settings.unit_rounds
        contenders = []
        for standing in self.stage.ranking.standings():
            if standing.number not in present:
                continue
            unit = plain(present[standing.number].unit) if keeps_units_apart else ""
            contenders.append(Contender(standing.number, self._to_avoid(standing), unit, standing.count("bye")))
        return contenders

    def _to_avoid(self, standing: Standing) -> dict[int, int]:
        """Return the opponents that a competitor should not meet again, each with the round in which it played them."""
        if self.settings.rematches == "allow":
            return {}
        met = {}
        for (_, played), record in zip(self.stage.ranking.counted, standing.records, strict=True):
            if record.played and record.opponent:
                met[record.opponent] = played.number
        return met
