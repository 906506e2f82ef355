"""Which games there are, and the checks that all of them get."""

from referee_app import limits
from referee_app.games.baifen import FORM_NAMES, Baifen, BaifenDeal
from referee_app.games.game import Game, GameDeal
from referee_app.games.gongzhu import GongZhu, GongZhuDeal
from referee_app.games.shangyou import Shangyou, ShangyouDeal
from referee_app.i18n import text
from referee_app.refusal import Refusal, quoted
from referee_app.scoring.entries import Result
from referee_app.scoring.outcome import leader
from referee_app.scoring.seats import SIDES

AnyGame = GongZhu | Baifen | Shangyou
AnyDeal = GongZhuDeal | BaifenDeal | ShangyouDeal
GAMES: dict[str, AnyGame] = {
    "gongzhu": GongZhu(),
    "gongzhu-pairs": GongZhu(partners=True),
    **{f"baifen-{form.replace('_', '-')}": Baifen(form=form) for form in FORM_NAMES},
    "shangyou": Shangyou(),
}
MOST_SCORE = 999_999


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal(
            text("There is no game “{name}”. The games are {names}.", name=quoted(name), names=", ".join(GAMES))
        )
    return GAMES[name]


def check_game_deal(game: Game, deal: GameDeal) -> None:
    if not isinstance(deal, game.DEAL):
        raise Refusal(text("This deal is of another game."))
    game.check_deal(deal)


def check_scores(game: Game, result: Result, decisive: bool) -> None:
    if not game.partnered:
        raise Refusal(text("A table of individual players is scored deal by deal."))
    if result.levels or (result.scores is None) == (result.forfeit is None) or (result.forfeit and result.winner):
        raise Refusal(text("A result is either two scores or a forfeit."))
    if result.scores:
        for side, score in zip(SIDES, result.scores, strict=True):
            limits.check_range(score, -MOST_SCORE if game.GOES_BELOW_ZERO else 0, MOST_SCORE, text("A score"), side)
        ahead = leader(result.scores)
        if decisive and ahead is None and result.winner is None:
            raise Refusal(text("Equal scores are no draw here: say who won."), "winner")
        if result.winner not in (None, ahead) and not (decisive and ahead is None):
            raise Refusal(text("The higher score wins, and equal scores are a draw except in a knock-out."), "winner")
