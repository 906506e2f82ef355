"""Invented club nights of every kind, with deals at each table."""

from functools import cache
from random import Random

from msgspec.structs import replace

from referee_app.desk.running.qualifying import decide_tie
from referee_app.desk.running.rounds import publish_round
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Award, with_round
from referee_app.event.outcome import open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.formats.mixer.settings import Mixer
from referee_app.games.baifen import BaifenDeal
from referee_app.games.friends.entries import FriendsDeal
from referee_app.games.gongzhu import GongZhuDeal
from referee_app.games.known import GAMES
from referee_app.games.shangyou import ShangyouDeal
from referee_app.games.tractor.entries import Deal, Penalty
from referee_app.play.entrants import Entrant
from tests.invented import event

NAMES = [
    *("王芳", "李建国", "张伟", "刘洋", "陈静", "杨秀英", "赵磊", "黄敏", "周杰", "吴桂兰"),
    *("徐丽", "孙强", "欧阳明华", "张伟", "马超", "朱红", "胡军", "郭玉梅", "何平", "高峰"),
]
UNITS = ("财务处", "后勤处", "图书馆")
_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"


def club_night(game, players, *stages, seats=None, names=NAMES):
    chosen = GAMES[game]
    if seats:
        chosen = chosen.with_seats(seats)
    entrants = [Entrant(n, names[n - 1], unit=UNITS[n % 3], lot=n) for n in range(1, players + 1)]
    made = replace(
        event(0),
        name="周五牌友之夜",
        game=chosen,
        entrants=tuple(entrants),
        stages=stages or (Mixer(planned_rounds=3),),
        awards=(Award("一等奖", 1), Award("二等奖", 2)),
        unit_ranking="points",
    )
    check_event(made)
    return Snapshot(made)


def _deal(game, chance, index):
    players = chance.sample(range(1, game.seats + 1), game.seats)
    points = 5 * chance.randrange(20)
    if game.name == "shangyou":
        return ShangyouDeal(tuple(players))
    if game.name == "friends":
        if index == 0:
            return FriendsDeal(2 * points, dealer=players[0], friends=(players[1],))
        # A later dealer follows from the deal before, and so cannot be told from a friend here.
        return FriendsDeal(2 * points, friends=())
    if game.name == "gongzhu":
        return GongZhuDeal(tuple(chance.sample([_HEARTS, "AH 10C", "QS", "JD"], 4)))
    if game.name == "baifen" and game.form == "forty":
        return BaifenDeal(players[0], points)
    if game.name == "baifen":
        return BaifenDeal(players[0], points, bid=60, partner=players[1] if game.calls_a_friend else None)
    return Deal(2 * points, penalties=(Penalty("attackers", "conduct", points=5),))


def with_entries(now, entries_at):
    """Publish a round, and close each table with the entries that `entries_at` gives for it."""
    now = Snapshot(publish_round(now).event)
    matches = []
    for scored in now.current.tables.values():
        first_dealer = "N" if scored.game.HAS_PENALTIES and scored.game.partnered else None
        matches.append(replace(scored.match, entries=entries_at(scored), closed=True, first_dealer=first_dealer))
    played = with_round(now.event, now.current, replace(now.current.stored, matches=tuple(matches)))
    check_event(played)
    return Snapshot(played)


def dealt(now, rounds, seed=1):
    chance = Random(seed)
    for _ in range(rounds):
        now = with_entries(now, lambda scored: tuple(_deal(scored.game, chance, index) for index in range(3)))
    return now


def published(now):
    return Snapshot(publish_round(now).event)


def _with_ties_decided(now):
    tie = open_tie(now)
    while tie:
        now = Snapshot(decide_tie(now, tie.stage, tie.pairs, "抽签").event)
        tie = open_tie(now)
    return now


_TWO_ROUNDS = (Mixer(planned_rounds=2),)
_BY_STANDING = (Mixer(planned_rounds=2, seating="standing"),)
_HEATS = (Mixer(planned_rounds=1, advance=2), Mixer(planned_rounds=1))
# Each kind has its game, its number of players and its stages, which take two rounds in all.
KINDS = {
    "tractor": ("tractor", 14, _TWO_ROUNDS),
    "tractor in heats": ("tractor", 9, _HEATS),
    "card points": ("cardpoints", 9, _BY_STANDING),
    "gong zhu in partnerships": ("gongzhu-pairs", 8, _TWO_ROUNDS),
    "baifen in partnerships": ("baifen-forty", 5, _TWO_ROUNDS),
    "gong zhu": ("gongzhu", 10, _BY_STANDING),
    "baifen with a friend": ("baifen-open-friend", 9, _HEATS),
    "baifen for three": ("baifen-three-players", 7, _TWO_ROUNDS),
    "finding friends": ("friends", 13, _TWO_ROUNDS),
    "finding friends in heats": ("friends", 18, _HEATS),
    "shangyou": ("shangyou", 14, _TWO_ROUNDS),
}


@cache
def moments(kind):
    """Return a club night before play, with round 1 in play, after that round, and at its end."""
    game, players, stages = KINDS[kind]
    before = club_night(game, players, *stages)
    halfway = dealt(before, 1)
    over = _with_ties_decided(dealt(_with_ties_decided(halfway), 1, seed=2))
    return before, published(before), halfway, over
