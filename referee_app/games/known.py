"""Which games there are."""

from referee_app.games.baifen import FORM_NAMES, Baifen, BaifenDeal
from referee_app.games.cardpoints import CardPoints
from referee_app.games.friends.entries import FriendsEntry
from referee_app.games.friends.game import Friends
from referee_app.games.game import Game
from referee_app.games.gongzhu import GongZhu, GongZhuDeal
from referee_app.games.shangyou import Shangyou, ShangyouDeal
from referee_app.games.tractor.entries import TractorEntry
from referee_app.games.tractor.fines import Fine
from referee_app.games.tractor.game import Tractor
from referee_app.language.i18n import text
from referee_app.language.refusal import Refusal, quoted

AnyGame = Tractor | CardPoints | Friends | GongZhu | Baifen | Shangyou
AnyEntry = TractorEntry | FriendsEntry | GongZhuDeal | BaifenDeal | ShangyouDeal
AnyFine = Fine

# What a new event or match can be of. The first is the usual one.
GAMES: dict[str, Game] = {
    "tractor": Tractor(),
    "cardpoints": CardPoints(),
    "duplicate": CardPoints(compare="totals"),
    "friends": Friends(),
    "gongzhu": GongZhu(),
    "gongzhu-pairs": GongZhu(partners=True),
    **{f"baifen-{form.replace('_', '-')}": Baifen(form=form) for form in FORM_NAMES},
    "shangyou": Shangyou(),
}


def game_named(name: str) -> Game:
    if name not in GAMES:
        why = text("There is no game “{name}”. The games are {names}.", name=quoted(name), names=", ".join(GAMES))
        raise Refusal(why)
    return GAMES[name]
