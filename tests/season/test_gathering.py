"""A season and its events' real files."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event, read_event
from referee_app.desk.scoring.scores import AtTable
from referee_app.desk.seasons import gathering
from referee_app.desk.seasons.gathering import notes_on_events, refreshed, with_events_added
from referee_app.event.as_json.document import from_document
from referee_app.event.outcome import final_places
from referee_app.event.snapshot import Snapshot
from referee_app.games.results import Result
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.season.file import read_season, write_season
from referee_app.season.model import Season
from referee_app.season.placings import placings_of
from referee_app.season.table import SeasonTable
from tests.invented import club_night, document, played

RELEASED = sorted((Path(__file__).parent.parent / "storage" / "formats").glob("*.tractor"))


def stored(folder, name, seed=1, score="8:2"):
    listed = document(2, [[played(1, 2, score)]], planned_rounds=1) | {"name": name, "seed": seed, "date": "2027-01-05"}
    create_event(folder / f"{name}.tractor", from_document(listed))
    return folder / f"{name}.tractor"


def gathered(folder, *paths):
    return with_events_added(Season(), folder, paths).season


def totals(season):
    return {row.member.name: row.points for row in SeasonTable(season).rows}


def said(season, unread):
    return " ".join(render(note, "en") for note in notes_on_events(season, unread))


WON_BY_THE_FIRST = {"甲1": 3, "乙1": 3, "甲2": 1, "乙2": 1}


def test_a_correction_is_taken_up_and_an_unchanged_file_is_not_read_again(tmp_path, monkeypatch):
    path = stored(tmp_path, "一月")
    season = gathered(tmp_path, path)
    with closing(Desk(path)) as desk:
        desk.do(AtTable(desk.snapshot, 1, 1).enter_result(Result(("2", "8"))), "录反了")
    season, _ = refreshed(season, tmp_path)
    assert totals(season) == {"甲2": 3, "乙2": 3, "甲1": 1, "乙1": 1}
    monkeypatch.setattr(gathering, "read_for_season", None)
    assert refreshed(season, tmp_path) == (season, {})


@pytest.mark.parametrize("harm", ["missing", "damaged", "newer", "another event", "cut short"])
def test_an_event_that_cannot_be_read_is_named_and_keeps_its_places(tmp_path, harm):
    path = stored(tmp_path, "一月")
    season = gathered(tmp_path, path)
    data = path.read_bytes()
    path.unlink()
    if harm == "damaged":
        path.write_bytes(data[:3000])
    elif harm == "newer":
        path.write_bytes(data[:63] + b"\x63" + data[64:])
    elif harm == "another event":
        stored(tmp_path, "一月", seed=2, score="2:8")
    elif harm == "cut short":
        path.write_bytes(data + bytes(4096))
        Path(f"{path}-journal").write_bytes(b"unfinished")
    before = {file: file.read_bytes() for file in tmp_path.glob("一月*")}
    season, unread = refreshed(season, tmp_path)
    assert totals(season) == WON_BY_THE_FIRST
    assert "“一月” counts as it was last read." in said(season, unread)
    assert before == {file: file.read_bytes() for file in tmp_path.glob("一月*")}


def test_an_unfinished_event_is_named_and_counts_once_it_is_over(tmp_path):
    path = stored(tmp_path, "一月", score=None)
    season = gathered(tmp_path, path)
    assert (totals(season), said(season, {})) == ({}, "“一月” is unfinished, so it is left out.")
    with closing(Desk(path)) as desk:
        desk.do(AtTable(desk.snapshot, 1, 1).enter_result(Result(("8", "2"))))
    assert totals(refreshed(season, tmp_path).season) == WON_BY_THE_FIRST


def test_a_folder_gives_its_events_once_each_and_names_a_bad_file(tmp_path):
    path = stored(tmp_path, "一月")
    stored(tmp_path, "二月", seed=2)
    os.utime(shutil.copy(path, tmp_path / "一月 - 副本.tractor"), (0, 0))
    (tmp_path / "坏的.tractor").write_bytes(b"not an event")
    (tmp_path / "名单.txt").write_text("张伟", encoding="utf-8")
    season, troubles = with_events_added(Season(), tmp_path, [tmp_path, path])
    assert [event.path for event in season.events] == ["一月.tractor", "二月.tractor"]
    assert ["副本" in render(why, "en") or "坏的" in render(why, "en") for why in troubles] == [True, True]


def test_a_season_follows_its_folder_and_an_event_that_is_added_again(tmp_path):
    (tmp_path / "old").mkdir()
    season = gathered(tmp_path / "old", stored(tmp_path / "old", "一月"))
    folder = (tmp_path / "old").rename(tmp_path / "new")
    assert refreshed(season, folder).unread == {}
    moved = (folder / "一月.tractor").rename(tmp_path / "改名.tractor")
    season, troubles = with_events_added(season, folder, [moved])
    assert (len(season.events), troubles, refreshed(season, folder).unread) == (1, [], {})


@pytest.mark.parametrize("source", RELEASED, ids=lambda path: path.stem)
def test_every_released_event_is_read_and_left_as_it_is(tmp_path, source):
    path = Path(shutil.copy(source, tmp_path))
    (event,) = gathered(tmp_path, path).events
    places = final_places(Snapshot(read_event(path)))
    assert [placing.place for placing in event.placings] == [place.place for place in places]
    assert all(placing.players or placing.unnamed for placing in event.placings)
    assert path.read_bytes() == source.read_bytes()


def test_only_those_who_played_for_a_pair_earn_its_place():
    rounds = [[played(1, 2, "8:2", sat=[[], [1, 3]])], [played(1, 2, "8:2", sat=[[], [1, 3]])]]
    listed = document(2, rounds, planned_rounds=2)
    listed["entrants"][0] |= {
        "players": ["甲1", "丙1"],
        "substitutions": [{"round": 2, "leaves": "乙1", "joins": "丙1"}],
    }
    listed["entrants"][1] |= {"players": ["甲2", "乙2", "丙2"]}
    first, second = placings_of(Snapshot(from_document(listed)))
    assert {each.name: each.partners for each in first.players} == {
        "甲1": ("乙1", "丙1"),
        "乙1": ("甲1",),
        "丙1": ("甲1",),
    }
    assert [each.name for each in second.players] == ["甲2", "丙2"]


def test_a_club_nights_player_has_each_rounds_partner():
    rounds = [[{"seats": seats, "result": {"levels": ["5", "2"]}}] for seats in ([1, 2, 3, 4], [1, 3, 2, 4])]
    first = placings_of(Snapshot(from_document(club_night(4, {"planned_rounds": 2, "rounds": rounds}))))[0]
    assert [(each.name, each.partners) for each in first.players] == [("牌手1", ("牌手3", "牌手2"))]


def test_a_pair_without_players_names_still_counts_as_two_below(tmp_path):
    listed = document(2, [[played(1, 2, "8:2")]], planned_rounds=1)
    del listed["entrants"][1]["players"]
    create_event(tmp_path / "a.tractor", from_document(listed))
    season = gathered(tmp_path, tmp_path)
    assert totals(season) == {"甲1": 3, "乙1": 3}
    assert "lack their players' names" in said(season, {})


def test_a_seasons_file_comes_back_whole_and_a_refused_write_leaves_it(tmp_path):
    season = replace(gathered(tmp_path, stored(tmp_path, "一月")), name="2027 赛季", points=(10, 7.5), best=3)
    path = tmp_path / "club.season"
    write_season(season, path)
    with pytest.raises(Refusal):
        write_season(replace(season, best=0), path)
    assert read_season(path) == season


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"season_format": 2, "more": 1}', "Update Tractor Referee"),
        (b'{"season_format": 1, "events": [{"num', "damaged or cut off"),
        (b"", "damaged or cut off"),
        (b'{"format": 3}', "not a Tractor Referee season"),
        (b'{"season_format": 1, "best": "many"}', "best: This must be a whole number"),
    ],
)
def test_a_seasons_file_that_cannot_be_read_is_refused_by_name(tmp_path, data, words):
    (tmp_path / "club.season").write_bytes(data)
    with pytest.raises(Refusal, match=f"club.season.*{words}"):
        read_season(tmp_path / "club.season")
