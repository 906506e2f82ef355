"""Events that hold what must not be passed round. Every reason that the referee typed begins with SECRET."""

from msgspec.structs import replace

from referee_app.event.as_json.document import from_document
from referee_app.event.model import with_round
from referee_app.event.snapshot import Snapshot
from referee_app.tournament.standings import Decision
from tests.invented import document, played
from tests.reports.events import entered, play

SECRET = "SECRET"
# These are the app's own words for why a penalty was given.
OFFENCES = ("(concealed failure to follow", "failed throw, 2 cards", "conduct, 20 points", "beaten by")
# These are the boards' totals at the three tables that have finished.
BOARD_SCORES = ("135", "165", "175", "185", "145", "195")


def with_penalties():
    """Return a finished Swiss round with every kind of penalty, a correction, and a tie for first place."""
    conduct = {"side": "attackers", "kind": "conduct", "points": 20, "note": "SECRET-note"}
    warning = {"side": "declarers", "kind": "conduct", "points": 0, "note": "SECRET-warning"}
    deals = [
        {"points": 60, "penalties": [conduct]},
        {"void": True, "reason": "SECRET-void", "penalties": [warning]},
        {"award": "attackers", "reason": "concealment", "note": "SECRET-award"},
        {"adjust": "ns", "levels": 1, "reason": "SECRET-adjust"},
    ]
    expelled = {"disqualify": "ew", "reason": "SECRET-cheating", "approved_by": "SECRET-approver"}
    fine = {"number": 1, "side": "ew", "kind": "throw", "cards": 2, "level": "2", "trump": "S"}
    matches = [
        played(1, 2, first_dealer="N", deals=deals, closed=True),
        played(3, 4, first_dealer="N", deals=[expelled]),
        played(5, 6, "A:2", fines=[fine | {"evidence": {"beaten_by": "HK"}}]),
        played(7, 8, "A:2"),
    ]
    listed = document(8, [matches], planned_rounds=1, decisions=[{"order": [7, 5], "reason": "SECRET-tie"}])
    words = {"zh": "SECRET-what", "en": "SECRET-what"}
    correction = {"at": "2026-05-01T10:00:00+08:00", "what": words, "was": words, "now": words}
    listed |= {"format": 2, "corrections": [correction | {"reason": "SECRET-correction"}]}
    listed["awards"] = [{"name": "First prize", "count": 1}]
    return Snapshot(from_document(listed))


def with_a_level_final():
    """Return a final between two teams that ended level, and that the referee decided."""
    now = play(entered(2, {"system": "knockout"}, team_of=2), "8:2")
    final = now.rounds[-1]
    decided = replace(final.stored, decisions=(Decision((2, 1), "SECRET-final"),))
    return Snapshot(with_round(now.event, final, decided))


def duplicate_round(others=((135, 165), (175, 185), (145, 195)), last_table=None):
    """Return four teams in duplicate. One meeting is over, and the other waits for its second table."""
    teams = entered(4, {"system": "round_robin"}, team_of=2, compare="totals")
    return play(teams, [*others, last_table])
