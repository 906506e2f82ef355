"""What a meeting in a group is called."""

from referee_app.formats.roles.words import StageWords
from referee_app.language.i18n import Words, text
from referee_app.play.scored import ScoredRound
from referee_app.play.where import group_letter


class GroupWords(StageWords):
    def role(self, played: ScoredRound | None, sides: tuple[int, ...], place: int) -> Words:
        """A meeting goes by its group, where there are several."""
        if not self.stage.grouped or len(self.stage.groups) == 1 or sides[0] not in self.stage.group_of:
            return ""
        return text("Group {group}", group=group_letter(self.stage.group_of[sides[0]]))
