"""Finding friends has Tractor's rulings, with a hand for each player, and its own scoring to look up."""

from referee_app.games.friends.paper import FRIENDS, penalties_table
from referee_app.games.friends.words import FriendsWords
from referee_app.games.question import Rulings, Topic
from referee_app.games.tractor.questions import TractorJudge
from referee_app.games.tractor.reference import topic_of_capture, topics_of_conduct, topics_of_play
from referee_app.games.tractor.rules_text import bands_text
from referee_app.language.i18n import sentences, text


class FriendsJudge(TractorJudge):
    def __init__(self, words: FriendsWords) -> None:
        super().__init__(words.rules)
        self._words = words

    def rulings(self, *, draws: bool = True) -> Rulings:
        words = self._words
        end = text("The match ends when anybody passes the last level, or at time, once the deal in hand is finished.")
        topics = [
            Topic(FRIENDS, sentences([words.dealing_text(), *words.sides_text()])),
            *topics_of_play(self.rules),
            Topic(text("Points and levels"), bands_text(self.rules)),
            topic_of_capture(self.rules),
            Topic(text("The end of a match"), end),
            *topics_of_conduct(penalties_table(words.rules)),
        ]
        return super().rulings(draws=draws)._replace(topics=topics)
