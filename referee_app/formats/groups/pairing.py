"""Drawing a stage's groups."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee_app.formats.groups.settings import GroupStage
from referee_app.formats.roles.pairing import StagePairing
from referee_app.language.spelling import plain
from referee_app.play.rounds import Draw
from referee_app.tournament.lots import by_chance
from referee_app.tournament.round_robin import fill_groups, fill_tiers


class GroupPairing(StagePairing):
    """This fills the groups, and leaves it to each format to say who meets whom within them."""

    settings: GroupStage

    def new_draw(self) -> Draw:
        if not self.settings.draws_groups:
            return super().new_draw()
        seeded = self.stage.qualifying.entering
        group_count = self.settings.group_count(len(seeded))
        if self.settings.tiered:
            return Draw(groups=tuple(map(tuple, fill_tiers(seeded, group_count))))
        if self.settings.fill == "lot":
            seeded = by_chance(f"{self.field.seed}:{self.stage.index}", seeded)
        units = {number: plain(self.field.entrant(number).unit) for number in seeded}
        return Draw(groups=tuple(map(tuple, fill_groups(seeded, group_count, units))))

    def drawn_groups(self) -> Sequence[Sequence[int]]:
        if not self.settings.draws_groups:
            return super().drawn_groups()
        return self.stage.draw.groups

    @property
    def seeds_decide_opponents(self) -> bool:
        if not self.settings.draws_groups:
            return super().seeds_decide_opponents
        return super().seeds_decide_opponents and self.stage.grouped and self.settings.fill != "lot"

    def fixed_settings(self) -> set[str]:
        if self.stage.rounds:
            return {"groups", "size", "fill"}
        return set()


def draw_with(draw: Draw, number: int, group: int) -> Draw:
    """Return the draw with a late competitor at the end of a group."""
    groups = list(draw.groups)
    groups[group] = (*groups[group], number)
    return replace(draw, groups=tuple(groups))
