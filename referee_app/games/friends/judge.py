"""Finding friends has Tractor's rulings, with a hand for each player, and its own scoring to look up."""

from referee_app.games.friends.paper import FRIENDS, penalties_table
from referee_app.games.friends.words import FriendsWords
from referee_app.games.question import Rulings, Topic
from referee_app.games.tractor.questions import TractorJudge
from referee_app.games.tractor.reference import topics_of_conduct, topics_of_play
from referee_app.language.i18n import sentences


class FriendsJudge(TractorJudge):
    def __init__(self, words: FriendsWords) -> None:
        super().__init__(words.rules)
        self._words = words

    def rulings(self, *, draws: bool = True) -> Rulings:
        scoring = Topic(FRIENDS, sentences(self._words.rules_text()))
        topics = [scoring, *topics_of_play(self.rules), *topics_of_conduct(penalties_table(self._words.rules))]
        return super().rulings(draws=draws)._replace(topics=topics)
