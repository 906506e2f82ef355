import pytest

from referee_app.event.as_json.document import from_document, read_json
from referee_app.event.snapshot import Snapshot
from referee_app.event.warnings import loose_ends, warnings_about
from referee_app.formats.known import MORE_SHAPES, SHAPES
from referee_app.language.i18n import render
from referee_app.paths import RESOURCES
from tests.desk.playing import begun, played_out
from tests.invented import document


def idle(now):
    return [render(each.why, "en") for each in warnings_about(now) if each.code == "idle_setting"]


def with_stages(*stages, **more):
    return Snapshot(from_document(document(8) | {"stages": list(stages), **more}))


@pytest.mark.parametrize(
    ("stage", "key"),
    [
        ({"system": "swiss", "advance": 3}, "advance"),
        ({"system": "knockout", "groups": 2}, "groups"),
        ({"system": "round_robin", "best_of": 3}, "best_of"),
        ({"system": "round_robin", "unit_rounds": 1}, "unit_rounds"),
        ({"system": "round_robin", "bye_points": 1}, "bye_points"),
        ({"system": "swiss", "level_cap": 5}, "level_cap"),
        ({"system": "swiss", "team_score": "tables"}, "team_score"),
        ({"system": "knockout", "size": 4, "unit_rounds": 1}, "unit_rounds"),
        ({"system": "knockout", "tiebreaks": ["wins"]}, "tiebreaks"),
    ],
)
def test_a_setting_that_changes_nothing_is_named(stage, key):
    now = with_stages({"system": "swiss"}, stage)
    assert idle(now) == [f"Stage 2: “{key}” has no effect in this stage, and is ignored."]
    assert not loose_ends(now)


def test_tractors_rules_in_another_game_are_named():
    now = with_stages({"system": "swiss"}, game="gongzhu-pairs", rules="standard-2")
    assert idle(now) == ["“rules” has no effect in this game, and is ignored."]


def test_defaults_and_settings_that_work_are_not():
    knockout = {"system": "knockout", "groups": 1, "unit_rounds": 1, "prizes": 4, "third_place": True, "play_out": 8}
    assert not idle(with_stages(knockout))


def test_nothing_that_the_app_makes_itself_is():
    for shape in (*SHAPES.values(), *MORE_SHAPES.values()):
        assert not idle(begun(16, *shape.stages(16)))
    long_round_robin, _ = played_out(begun(8, *SHAPES["round_robin"].stages(8)))
    assert not idle(long_round_robin)
    samples = list((RESOURCES.parent / "sample_events").glob("*.json"))
    assert samples and not [why for path in samples for why in idle(Snapshot(read_json(path)))]
