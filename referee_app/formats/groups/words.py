"""What a meeting in a group is called."""

from referee_app.formats.roles.words import StageWords
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.play.scored import ScoredRound
from referee_app.play.where import group_letter


class GroupWords(StageWords):
    def role(self, played: ScoredRound | None, sides: tuple[int, ...], place: int) -> Words:
        """A meeting goes by its group, where there are several."""
        return group_name(self.stage, sides[0])


def group_name(stage: ScoredStage, number: int) -> Words:
    """Name a competitor's group, or return no words unless the stage has several."""
    if not stage.grouped or len(stage.groups) == 1 or number not in stage.group_of:
        return ""
    return text("Group {group}", group=group_letter(stage.group_of[number]))
