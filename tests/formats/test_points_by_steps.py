"""Points that go by the level reached, and not by the difference."""

from referee_app.event.as_json.document import from_document
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import warnings_about
from referee_app.formats.notice import notice
from referee_app.language.i18n import render
from tests.desk.playing import points
from tests.invented import document, played, snapshot

BY_STEPS = {"level_points": 0.5, "level_points_on": "steps"}


def test_both_sides_get_points_for_their_own_rise():
    now = snapshot(4, [[played(1, 2, "9:5"), played(3, 4, "A:A")]], level_cap=10, **BY_STEPS)
    assert points(now) == {1: 5.5, 2: 1.5, 3: 6, 4: 6}
    (said,) = notice(now.event.stages, 4, now.game, now.competing)
    assert "Each level that a side has risen adds 0.5, win or lose. The rise counts up to 10." in render(said, "en")


def test_staying_away_pays_no_better_than_losing_without_a_rise():
    now = snapshot(5, [[played(1, 2, "A+:2"), played(3, 4, "ew")]], match_points=[2, 0, -1], **BY_STEPS)
    assert [points(now)[number] for number in (2, 4, 5)] == [-1, -1, -1]


def test_a_side_that_loses_from_ahead_gets_no_more_than_the_winner():
    deals = [{"adjust": "ns", "levels": 12}, {"disqualify": "ns", "stays": True}]
    assert points(snapshot(2, [[played(1, 2, deals=deals)]], **BY_STEPS)) == {1: 2.5, 2: 4.5}


def test_it_has_no_effect_in_a_game_without_levels():
    match = played(1, 2, result={"scores": [300, 200]})
    now = Snapshot(from_document(document(2, [[match]], **BY_STEPS) | {"game": "cardpoints"}))
    assert points(now) == {1: 52, 2: -50}
    assert [warning.code for warning in warnings_about(now)] == ["idle_setting"]
