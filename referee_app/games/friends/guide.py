"""A phone asks for a deal of finding friends: who dealt first, who joined the dealer, and then as in Tractor."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import asdict

from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.friends.sheet import FriendsSheet, fold
from referee_app.games.friends.words import FriendsWords, declarers_text, named
from referee_app.games.game import Facts
from referee_app.games.guide import Answers, Ask, Drafted, Option
from referee_app.games.tractor.deal_questions import DealQuestions, Unanswered
from referee_app.games.tractor.explain import arithmetic, penalty_text
from referee_app.games.words import Names
from referee_app.language.i18n import Words, text

# This answers the question for the next friend when the side is short. Players count from 1.
_NOBODY = 0


@dataclass(frozen=True)
class FriendsGuide:
    words: FriendsWords

    @property
    def finals(self) -> Sequence[int]:
        return range(len(self.words.rules.ladder) + 1)

    def step(self, facts: Facts, sides: Names, answers: Answers) -> Ask | Drafted:
        rules = self.words.rules
        position = fold(rules, facts.entries).position
        questions = DealQuestions(rules, answers, may_hook=position.may_hook(rules))
        players = range(1, len(sides) + 1)
        try:
            ask = Ask(text("Who dealt first?"), across=2)
            dealer = position.dealer or questions.choose("dealer", ask, _buttons(players, sides))
            friends = self._friends(questions, dealer, sides)
            declarers = declarers_text(dealer, friends, sides)
            attackers = named([player for player in players if player not in (dealer, *friends)], sides)
            deal = questions.deal({"declarers": declarers, "attackers": attackers})
        except Unanswered as unanswered:
            return unanswered.ask

        options = [*questions.changes(deal), Option(text("Change the friends"), questions.without("friend"))]
        first_dealer = None
        if position.dealer is None:
            first_dealer = dealer
            options.append(Option(text("Change the dealer"), questions.without("dealer", "friend")))
        entry = FriendsDeal(**asdict(deal), friends=tuple(friends), dealer=first_dealer)
        remarks = [declarers, *map(penalty_text, deal.penalties)]
        # In this game the first dealer is part of the entry, and not of the match.
        return Drafted(entry, None, arithmetic(rules, entry), remarks, options)

    def _friends(self, questions: DealQuestions, dealer: int, names: Names) -> list[int]:
        """Ask for one friend at a time, until the side is full or nobody else has joined it."""
        friends: list[int] = []
        while len(friends) < self.words.rules.most_friends:
            if friends:
                ask = Ask(text("Who else joined?"), across=2, hint=declarers_text(dealer, friends, names))
                nobody = text("Nobody else")
            else:
                ask = Ask(text("Who joined {dealer}?", dealer=names[dealer - 1]), across=2)
                nobody = text("Nobody")
            others = [player for player in range(1, len(names) + 1) if player not in (dealer, *friends)]
            friend = questions.choose(f"friend{len(friends)}", ask, _buttons(others, names) | {_NOBODY: (nobody, "")})
            if friend == _NOBODY:
                break
            friends.append(friend)
        return friends

    def effect(self, sheet: FriendsSheet, index: int, sides: Names) -> Words:
        return self.words.effect(sheet.rows[index], sides)

    def what_next(self, sheet: FriendsSheet, sides: Names) -> Words:
        if sheet.position.dealer is None:
            return ""
        return self.words.what_next(sheet.position, sides)


def _buttons(players: Sequence[int], names: Names) -> dict[int, tuple[Words, Words]]:
    return {player: (names[player - 1], text("Seat {n}", n=player)) for player in players}
