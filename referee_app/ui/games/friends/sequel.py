"""The table at which a ruling of finding friends is made."""

from referee_app.desk.scoring.scores import AtTable
from referee_app.games.friends.game import sheet_of
from referee_app.games.tractor.family import rules_of
from referee_app.ui.games.common.sequel import Sequel


class TableSequel(Sequel):
    """The table gives the number of hands and the level.

    A fine is typed with its deal, because the offender's side is not known until the friends have shown themselves.
    """

    AT_A_TABLE = True

    def take_up_deal(self, at: AtTable) -> str:
        return sheet_of(at.scored.sheet).position.level_in_play(rules_of(at.game))
