"""An event that was begun under format 1 or 2 keeps its rules. Any other, and any made like it, takes today's."""

import gzip
import json
import shutil
from copy import deepcopy
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee_app.cli import main
from referee_app.desk.files.opening import read_event, read_pattern
from referee_app.desk.files.set_ups import read_set_up
from referee_app.desk.people.entrants import add_pair
from referee_app.desk.running import rounds
from referee_app.event.as_json.document import from_document, to_document
from referee_app.event.snapshot import Snapshot
from referee_app.language.refusal import Refusal
from referee_app.storage.rows import checksum
from tests.invented import document, played
from tests.storage.test_store import FORMATS, sql

OLD, NEW = ("level_diff", "latest_level"), ("level_diff", "head_to_head", "levels_gained")
FORFEITED = [[played(1, 4, "8:2"), played(2, 3, "ew")]]


def rules_of(event):
    return [(stage.absence, stage.tiebreaks) for stage in event.stages]


@pytest.mark.parametrize("version", [1, 2])
def test_a_begun_event_has_its_old_rules_written_out_in_every_stage(version):
    listed = document(4, FORFEITED, system="round_robin") | {"format": version}
    listed["stages"].append({"system": "round_robin", "size": 2})
    event = from_document(listed)
    assert rules_of(event) == [("forfeit_diff", OLD)] * 2
    assert {row.number: row.level_diff for row in Snapshot(event).standings(0)}[3] == 0
    assert from_document(to_document(event)) == event


@pytest.mark.parametrize("listed_rounds", [[], [{"draft": True, "matches": [played(1, 4), played(2, 3)]}]])
def test_one_that_has_published_nothing_takes_todays_defaults_for_what_it_leaves_out(listed_rounds):
    def read(**stage):
        return rules_of(from_document(document(4, listed_rounds, system="round_robin", **stage) | {"format": 2}))

    assert read() == [("heaviest_defeat", NEW)]
    assert read(tiebreaks=OLD) == [("heaviest_defeat", OLD)]


def test_units_are_not_kept_apart_in_a_knock_out_that_began_without():
    def read(listed_rounds):
        return from_document(document(4, listed_rounds, system="knockout", unit_rounds=1) | {"format": 2})

    assert (read(FORFEITED).stages[0].unit_rounds, read([]).stages[0].unit_rounds) == (0, 1)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("listed_rounds", [[], [[played(1, 2, "8:2"), played(3, 4, "5:2")]]])
def test_the_groups_of_an_old_swiss_are_reset_when_its_json_is_read(version, listed_rounds):
    def read(**stage):
        return from_document(document(4, deepcopy(listed_rounds), advance=3, **stage) | {"format": version})

    assert read(groups=2) == read()
    assert to_document(read(groups=2))["stages"][0]["advance"] == 3
    with pytest.raises(Refusal, match="Groups"):
        read(groups=0)


def rewrite_first_stage(path, version, keys):
    """Give the first stage of an old file these keys of another format, where that version kept them."""
    facts = json.loads(sql(path, "SELECT facts FROM stages WHERE stage = 0")[0][0])
    written = json.dumps(facts | (keys if version == 1 else {"unused": keys}))
    sql(path, f"UPDATE stages SET facts = '{written}' WHERE stage = 0")
    if version == 2:
        sql(path, f"UPDATE stages SET checksum = {checksum('stages', (0,), written)} WHERE stage = 0")


@pytest.mark.parametrize("version", [1, 2])
def test_the_groups_of_an_old_swiss_are_reset_by_the_upgrade(version, tmp_path, open_desk):
    path = Path(shutil.copy(FORMATS / f"format-{version}.tractor", tmp_path))
    as_played = read_event(path).stages[0]
    rewrite_first_stage(path, version, {"groups": 2, "advance": 3})
    desk = open_desk(path)
    desk.do(add_pair(desk.snapshot, "迟到"))
    assert read_event(path).stages[0] == replace(as_played, advance=3)


@pytest.mark.parametrize("ending", [".json", ".tractor"])
def test_a_new_event_like_an_old_one_takes_todays_rules(ending, tmp_path):
    old, new = tmp_path / f"old{ending}", tmp_path / "new.tractor"
    content = gzip.decompress((FORMATS / "histories" / f"groups-knockout{ending}.gz").read_bytes())
    old.write_bytes(json.dumps(json.loads(content)["export"]).encode() if ending == ".json" else content)
    assert rules_of(read_event(old)) == [("forfeit_diff", OLD)] * 2
    assert main(["new", str(new), "--like", str(old)]) == 0
    todays = [("heaviest_defeat", NEW), ("heaviest_defeat", OLD)]
    assert rules_of(read_event(new)) == rules_of(read_set_up(old)) == todays


def test_a_new_event_like_one_of_today_keeps_what_that_one_chose(tmp_path):
    path = tmp_path / "chosen.json"
    path.write_text(json.dumps(document(system="round_robin", absence="forfeit_diff", tiebreaks=OLD)), encoding="utf-8")
    assert rules_of(read_pattern(path)) == [("forfeit_diff", OLD)]


@pytest.fixture(params=["format-1", "format-2"])
def old(request, tmp_path):
    return Path(shutil.copy(FORMATS / f"{request.param}.tractor", tmp_path))


def test_a_stored_event_keeps_its_rules_through_undo_and_a_new_first_round(old, open_desk):
    desk = open_desk(old)
    while desk.snapshot.rounds:
        desk.undo()
    desk.do(rounds.publish_round(desk.snapshot))
    assert {stage.absence for stage in read_event(old).stages} == {"forfeit_diff"}


def test_a_stored_event_takes_todays_rules_only_if_no_round_can_come_back(old):
    sql(old, "DELETE FROM matches")
    sql(old, "DELETE FROM rounds")
    assert {stage.absence for stage in read_event(old).stages} == {"forfeit_diff"}
    sql(old, "DELETE FROM journal")
    assert {stage.absence for stage in read_event(old).stages} == {"heaviest_defeat"}


@pytest.mark.parametrize("table", ["stages", "journal"])
def test_damage_to_a_file_of_format_2_is_not_upgraded_away(table, tmp_path):
    path = Path(shutil.copy(FORMATS / "format-2.tractor", tmp_path))
    sql(path, f"UPDATE {table} SET checksum = checksum + 8")
    with pytest.raises(Refusal, match="damaged"):
        read_event(path)
