"""Invented events for the tests and the benchmark."""

import random

from referee_app.event.as_json.document import from_document
from referee_app.event.snapshot import Snapshot


def document(pairs=4, rounds=(), rules="tournament-3", **stage):
    """Pair n has lot n. `rounds` are lists of matches, as `played` makes them."""
    entrants = [
        {"number": n, "lot": n, "name": f"队{n}", "players": [f"甲{n}", f"乙{n}"], "unit": f"单位{n % 3}"}
        for n in range(1, pairs + 1)
    ]
    listed = [each if isinstance(each, dict) else {"matches": each} for each in rounds]
    stages = [{"system": "swiss", "rounds": listed, **stage}]
    return {"format": 3, "name": "测试杯", "rules": rules, "entrants": entrants, "stages": stages}


def club_night(players=8, *stages, **more):
    """Player n has lot n. Each stage is a mixer's settings, whose `rounds` are lists of matches or whole rounds."""
    entrants = [{"number": n, "lot": n, "name": f"牌手{n}"} for n in range(1, players + 1)]
    mixers = []
    for stage in stages or [{}]:
        rounds = [each if isinstance(each, dict) else {"matches": each} for each in stage.get("rounds", ())]
        mixers.append({"system": "mixer", **stage, "rounds": rounds})
    return {
        "format": 3,
        "name": "牌友之夜",
        "rules": "standard-2",
        "seed": 7,
        "entrants": entrants,
        "stages": mixers,
        **more,
    }


def event(*args, **kwargs):
    return from_document(document(*args, **kwargs))


def snapshot(*args, **kwargs):
    return Snapshot(event(*args, **kwargs))


def played(ns, ew, score=None, **more):
    """`score` is "8:2", or who forfeited, or None for a match without a result."""
    if score:
        more["result"] = {"levels": score.split(":")} if ":" in score else {"forfeit": score}
    return {"ns": ns, "ew": ew, **more}


def dealt_event(pairs, rounds, open_rounds=0):
    """Six deals in every match and no rematch; then rounds that are paired but not begun."""
    chance, ring, listed = random.Random(1), list(range(1, pairs + 1)), []
    for number in range(rounds + open_rounds):
        matches = [played(ring[table], ring[-1 - table], first_dealer="N") for table in range(pairs // 2)]
        for match in matches if number < rounds else ():
            match |= {"closed": True, "deals": [{"points": chance.randrange(60, 200, 5)} for _ in range(6)]}
        listed.append(matches)
        ring.insert(1, ring.pop())
    return event(pairs, listed, planned_rounds=rounds + open_rounds + 1)


def with_final(pairs, rounds=(), final=None, **first):
    """A first stage, then a knock-out with the settings in `final`."""
    listed = document(pairs, rounds, **first)
    listed["stages"].append({"system": "knockout", **(final or {})})
    return from_document(listed)


def table_of_individuals(game, players, rules="standard-2", name="牌手{}", **match):
    """A mixer's first round, in which everybody sits at one table. `match` has the table's own keys."""
    seats = list(range(1, players + 1))
    entrants = [{"number": n, "lot": n, "name": name.format(n)} for n in seats]
    stage = {"system": "mixer", "planned_rounds": 2, "rounds": [{"matches": [{"seats": seats, **match}]}]}
    return from_document({"format": 3, "game": game, "rules": rules, "entrants": entrants, "stages": [stage]})
