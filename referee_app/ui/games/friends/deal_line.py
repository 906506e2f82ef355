"""Entry deal by deal: the friends' keys, Enter, and then the points as in Tractor."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal

from referee_app.games.friends.checks import check_friend
from referee_app.games.friends.entries import FriendsDeal, FriendsVoid
from referee_app.games.friends.game import friends_of, sheet_of
from referee_app.games.friends.sheet import FriendsRules, Position, ScoredEntry, play
from referee_app.games.friends.words import FriendsWords
from referee_app.games.seats import Role
from referee_app.games.tractor.explain import arithmetic
from referee_app.language.i18n import Words, counted, joined, text
from referee_app.language.refusal import Refusal
from referee_app.ui.games.common.player_keys import player_with_key
from referee_app.ui.games.friends.board import Draft
from referee_app.ui.games.friends.declarers_field import DeclarersField
from referee_app.ui.games.friends.names import short_names
from referee_app.ui.games.tractor.points_line import PointsLine
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.fields import BACKSPACE, ENTER, UP

_NO_DEALER = text("Who dealt first? Press that player's key, or click the name.")


class FriendsLine(PointsLine):
    KEPT = (*PointsLine.KEPT, "first_dealer", "friends", "_shows_recorded")

    # This carries the `Draft` of what is typed.
    drafted = Signal(object)

    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        # The first dealer is picked here only on a sheet that has none yet.
        self.first_dealer: int | None = None
        self.friends: tuple[int, ...] = ()
        # While a recorded deal's friends are shown, the first key replaces them.
        self._shows_recorded = False
        self.draft = Draft()
        self.declarers = DeclarersField(self._on_declarers_key)
        self.declarers.focused.connect(self._show_hint)
        self.fields |= {"friends": self.declarers, "dealer": self.declarers}
        self._lay_out(self.earlier_warnings, self.declarers)

    @property
    def rules(self) -> FriendsRules:
        return friends_of(self.at.game).table_rules

    @property
    def _words(self) -> FriendsWords:
        return friends_of(self.at.game).words

    @property
    def _names(self) -> list[str]:
        return short_names(self.at, self.entry_index)

    @property
    def position(self) -> Position:
        """This is where the match stands before the deal being typed, with the first dealer as picked so far."""
        sheet = sheet_of(self.at.scored.sheet)
        position = sheet.position
        if self.index is not None:
            position = sheet.rows[self.index].before
        return replace(position, dealer=position.dealer or self.first_dealer)

    def _entrants_in(self, role: Role) -> Sequence[int]:
        so_far = play(self.rules, self.position, FriendsVoid(True, friends=self.friends))
        return [self.at.match.entrants[player - 1] for player in so_far.players_in(role)]

    def take_focus(self) -> None:
        self.declarers.setFocus()

    def _put(self, index: int | None) -> None:
        super()._put(index)
        self.first_dealer = None
        self.friends = ()
        self._shows_recorded = index is not None
        if index is not None:
            self.friends = self.at.match.entries[index].friends

    def _blank(self) -> bool:
        return super()._blank() and not self.friends and self.first_dealer is None

    def click(self, player: int) -> None:
        """Pick a player whose tile was clicked, or take back one who was picked."""
        self._shows_recorded = False
        if player in self.friends:
            self.friends = tuple(friend for friend in self.friends if friend != player)
            self._update()
        elif player == self.first_dealer and not self.friends:
            self._take_back()
        else:
            self._pick(player)

    def _pick(self, player: int) -> None:
        """Make the player the first dealer if there is none yet, and otherwise a friend, unless that cannot be."""
        dealer = self.position.dealer
        if dealer is None:
            self.first_dealer = player
            self._update()
            return
        earlier = self.friends
        if self._shows_recorded:
            earlier = ()
        try:
            check_friend(self.rules, dealer, earlier, player, self._names[player - 1])
        except Refusal as refusal:
            self.preview.tell(refusal.why, "bad")
            return
        self.friends = (*earlier, player)
        self._shows_recorded = False
        self._update()

    def _take_back(self) -> None:
        self._shows_recorded = False
        if self.friends:
            self.friends = self.friends[:-1]
        else:
            self.first_dealer = None
        self._update()

    def _on_declarers_key(self, key: str) -> bool:
        player = player_with_key(key, self.rules.players)
        if player:
            self._pick(player)
        elif key.isdigit():
            why = text("No player has the key {key}. After the friends, press Enter and type the points.", key=key)
            self.preview.tell(why, "bad")
        elif key == BACKSPACE:
            self._take_back()
        elif key == ENTER:
            # A key that was refused has changed nothing, so its message need not follow to the points.
            self._update()
            self.points.take_focus()
        elif key == UP:
            self.wants_list.emit()
        else:
            return self.on_key(key)
        return True

    def on_key(self, key: str) -> bool:
        if key == BACKSPACE and self.points.hasFocus() and not self.points.text():
            self.declarers.setFocus()
            return True
        return super().on_key(key)

    def _deal(self) -> FriendsDeal:
        if self.position.dealer is None:
            raise Refusal(_NO_DEALER, "dealer")
        return FriendsDeal(**asdict(super()._deal()), friends=self.friends, dealer=self.first_dealer)

    def _update(self) -> None:
        if sheet_of(self.at.scored.sheet).position.dealer:
            # Somebody else may have begun the sheet while a first dealer was picked here.
            self.first_dealer = None
        super()._update()
        self._show_declarers()
        row = self._show_preview()
        self.draft = Draft()
        if self.has_typing():
            self.draft = Draft(self.position.dealer, self.friends)
        if row and self.index is None:
            self.draft = self.draft._replace(steps=row.after.steps)
        self.drafted.emit(self.draft)

    def _show_declarers(self) -> None:
        names = self._names
        dealer = self.position.dealer
        if dealer is None:
            self.declarers.show_declarers("", [], text("press a player's key"))
            return
        free = self.rules.most_friends - len(self.friends)
        advice: Words = ""
        if not self.friends:
            advice = counted("press the friend's key", "press up to {n} players' keys", free)
        elif free:
            advice = text("{n} short", n=free)
        self.declarers.show_declarers(names[dealer - 1], [names[friend - 1] for friend in self.friends], advice)

    def _show_preview(self) -> ScoredEntry | None:
        """Say what the deal comes to, and return it as scored, or else say what is still missing."""
        if super()._blank():
            self.preview.tell(self._resting())
            return None
        try:
            deal = self._deal()
            sheet = self.at.with_entry(deal, self.entry_index, mend=self.mending).sheet
        except Refusal as refusal:
            # Half-typed figures pass through impossible values, so nothing is red before Enter.
            self.preview.tell(refusal.why)
            return None
        row = sheet_of(sheet).rows[self.entry_index]
        doubts = [self._late(), self.penalty.doubt(self.rules)]
        words = joined([arithmetic(self.rules, deal), self._words.consequence(row, self._names), *doubts])
        if row.counts and not any(doubts):
            self.preview.tell(words, "good")
        else:
            self.preview.tell(words, "warn")
        return row

    def _resting(self) -> Words:
        if self.index is not None and not self.mending:
            return text("Type the deal that goes before entry {number}.", number=self.index + 1)
        over = self._over()
        if over:
            return over
        if self.position.dealer is None:
            return _NO_DEALER
        return self._words.what_next(self.position, self._names)

    def _hint(self) -> Words:
        if self.window().focusWidget() is self.declarers:
            return text(
                "Each friend's key, then [Enter] for the points · [Backspace] takes one back · [↑] earlier deals"
            )
        return super()._hint()

    def submit(self) -> None:
        if not self.has_typing():
            self.finished.emit()
        elif self.store(lambda: self.placed(self._deal())):
            self.stored()
