"""The entries that are not ordinary deals: a void deal, an awarded one, and a player who is moved."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from referee_app.desk.scoring.scores import AtTable
from referee_app.games.friends.entries import FriendsAward, FriendsEntry, FriendsVoid, PlayerAdjustment
from referee_app.games.friends.game import friends_of
from referee_app.games.friends.paper import FRIENDS
from referee_app.games.friends.sheet import Position, play
from referee_app.games.tractor.checks import accounted_for
from referee_app.games.tractor.explain import penalty_text
from referee_app.games.words import Names
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.ui.games.tractor.special_entries import AWARDS, moves_choice
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.widgets.basics import Callout, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Field
from referee_app.ui.kit.widgets.layouts import Part, column, row

Intervention = FriendsVoid | FriendsAward | PlayerAdjustment
INTERVENTIONS: dict[type, Words] = {
    FriendsVoid: text("Void deal"),
    FriendsAward: text("Award the deal"),
    PlayerAdjustment: text("Move a player's level"),
}
_FRIENDS_ACROSS = 4


class InterventionDialog(Dialog):
    """The dialog starts from the `given` entry, and hands the finished one to `store`.

    `store` returns False if the referee backed out.
    """

    def __init__(
        self,
        parent: QWidget,
        at: AtTable,
        position: Position,
        names: Names,
        given: Intervention,
        store: Callable[[FriendsEntry], bool],
    ) -> None:
        super().__init__(parent, INTERVENTIONS[type(given)], text("Record"), width=600)
        self._game = friends_of(at.game)
        self._position = position
        self._names = names
        self._given = given
        # Nobody has a partner whom they could let take the bottom.
        self.award = Choice({kind: words for kind, words in AWARDS.items() if kind[1] != "wrong_dealer"})
        players = dict(enumerate(names, 1))
        self.friends = {
            player: QCheckBox(caption(name)) for player, name in players.items() if player != position.dealer
        }
        self.player = Choice(players)
        self.levels = moves_choice(len(self._game.rules.ladder), getattr(given, "levels", 1))
        self.reason = Field()
        self.fields = {"reason": self.reason}
        self.preview = Callout()
        self.add(*self._parts(), self.preview)
        for choice in (self.award, self.player, self.levels):
            choice.currentIndexChanged.connect(self._update)
        for friend in self.friends.values():
            friend.toggled.connect(self._update)
        self.attempt = lambda: store(self._accounted_for())
        self._update()

    def _parts(self) -> list[Part]:
        given = self._given
        if isinstance(given, PlayerAdjustment):
            self.player.put(given.adjust)
            self.levels.put(given.levels)
            self.reason.setText(given.reason)
            move = row((labelled(text("Player"), self.player), 3), (labelled(text("Up or down"), self.levels), 1))
            return [move, labelled(text("Reason"), self.reason)]
        parts: list[Part]
        if isinstance(given, FriendsVoid):
            self.reason.setText(given.reason)
            advice = Label(text("After a misdeal, or when nobody declares."), "muted")
            parts = [advice, labelled(text("Reason (optional)"), self.reason)]
        else:
            self.award.put((given.award, given.reason or "other"))
            self.reason.setText(given.note)
            own_words = labelled(text("In your own words (only for the referee's record)"), self.reason)
            parts = [labelled(text("What happened"), self.award), own_words, self._friends_part(given)]
        if given.penalties:
            fines = listed(map(penalty_text, given.penalties))
            parts.append(Label(text("These stay on record: {fines}", fines=fines), "muted", wrap=True))
        return parts

    def _friends_part(self, given: FriendsAward) -> Part:
        grid = QGridLayout()
        for index, (player, friend) in enumerate(self.friends.items()):
            friend.setChecked(player in given.friends)
            grid.addWidget(friend, *divmod(index, _FRIENDS_ACROSS))
        return column(Label(FRIENDS, "caption"), grid, gap=2)

    def _entry(self) -> Intervention:
        reason = tidy(self.reason.text())
        if isinstance(self._given, PlayerAdjustment):
            return PlayerAdjustment(self.player.get(), self.levels.get(), reason)
        if isinstance(self._given, FriendsVoid):
            return replace(self._given, reason=reason)
        role, why = self.award.get()
        friends = tuple(player for player, friend in self.friends.items() if friend.isChecked())
        return replace(self._given, award=role, reason=why, note=reason, friends=friends)

    def _accounted_for(self) -> Intervention:
        """Return the entry, but refuse one that lacks the reason that goes on record."""
        entry = self._entry()
        if isinstance(entry, FriendsAward):
            accounted_for(entry)
        if isinstance(entry, PlayerAdjustment) and not entry.reason:
            raise Refusal(text("Give the reason: it goes on record."), "reason")
        return entry

    def _update(self) -> None:
        entry = self._entry()
        try:
            self._game.check_entry(entry)
        except Refusal as refusal:
            self.preview.tell(refusal.why, "bad")
            return
        row = play(self._game.table_rules, self._position, entry)
        self.preview.tell(self._game.words.consequence(row, self._names), "good" if row.counts else "warn")
