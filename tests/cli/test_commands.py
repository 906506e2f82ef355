import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from referee_app import __version__
from referee_app.cli import commands
from referee_app.desk.files.opening import read_event
from referee_app.paths import state_folder
from tests.invented import document


@pytest.fixture
def cup(referee):
    Path("cup.json").write_text(json.dumps(document(5, planned_rounds=1)))
    referee("export", "cup.json", "cup.tractor")
    return "cup.tractor"


def test_a_round_from_the_command(referee, cup):
    paired = referee("pair", cup, "--json")
    assert ([(m["table"], m["ns"], m["ew"]) for m in paired["matches"]], paired["byes"]) == (
        [(1, 1, 2), (2, 3, 4)],
        [5],
    )
    assert "Round 1, table 1: K:8 · 队1 wins" in referee("result", cup, "１", "k", "８")
    assert "table 2" in referee.refused("pair", cup)
    referee("result", cup, 2, "2", "a+")
    shown = referee("show", cup, "--json")
    assert shown["stages"][0]["rounds"][0]["matches"][1]["result"] == {"levels": ["2", "A+"], "winner": "ew"}
    assert [place["number"] for place in shown["places"]] == [4, 1, 5, 2, 3]
    assert "Undone: Round 1, table 2" in referee("undo", cup)
    assert referee("show", cup, "--json")["places"] == []
    referee("redo", cup)
    referee("export", cup, "back.json")
    assert referee("show", "back.json", "--json") == shown
    assert "最终成绩" in referee("show", cup, "--lang", "zh")


def test_changing_a_result_needs_a_reason_which_is_kept(referee, cup):
    referee("pair", cup)
    referee("result", cup, 1, 8, 2)
    assert "--reason" in referee.refused("result", cup, 1, 2, 8)
    referee("result", cup, 1, 2, 8, "--reason", "录反了")
    assert [correction.reason for correction in read_event(Path(cup)).corrections] == ["录反了"]


def test_new(referee):
    referee("new", "春季杯.tractor", "--rules", "quick-2", "--rounds", 6)
    made = read_event(Path("春季杯.tractor"))
    assert (made.name, made.game.rules.decks, made.stages[0].planned_rounds) == ("春季杯", 2, 6)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new cup.tractor", "already exists"),
        ("new other.tractor --rounds 65", "from 1 to 64"),
        ("new other.tractor --rules six", "no preset"),
        ("new other.tractor --system ladder", "no system"),
        ("new nowhere/other.tractor", "no such file or folder"),
        ("result cup.tractor 1 8 2", "No round has been published"),
        ("result cup.tractor one 8 2", "TABLE: invalid int value: 'one'"),
        ("result cup.tractor one 8 2 --lang zh", "参数 TABLE：'one' 不是"),
        ("result cup.tractor 1 8 2 --winner north --lang=zh", "可选"),
        ("show cup.tractor --jsn --lang zh", "无法识别"),
        ("result cup.tractor --lang zh", "缺少参数"),
        ("undo cup.tractor", "nothing to undo"),
        ("pair cup.json", "Export it to a .tractor file"),
        ("show missing.tractor", "missing.tractor: There is no such file"),
        ("show .", "a folder"),
        ("export cup.tractor out.doc", "must end in"),
        ("export cup.tractor out.xlsx --report menu", "no report"),
        ("export cup.json cup.tractor", "already exists"),
        ("shwo cup.tractor", "no command “shwo”"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(referee, cup, words, message):
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    assert message in referee.refused(*words.split())
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


def test_help_and_version(referee):
    assert referee("--version").strip() == f"referee {__version__}"
    assert "pair and publish the next round" in referee("--help")
    assert "东西方的级数" in referee("result", "--help", "--lang", "zh")


def test_an_unexpected_error_is_logged(referee, cup, monkeypatch):
    monkeypatch.setattr(commands, "event_summary", lambda *_: 1 / 0)
    status, _, err = referee.run("show", cup, "--json")
    assert (status, "errors.log" in err, "Traceback" in err) == (1, True, False)
    assert "ZeroDivisionError" in (state_folder() / "errors.log").read_text()


def without_display(*words):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | {
        "PYTHONIOENCODING": "cp1252"
    }
    return subprocess.run(
        [sys.executable, "-m", "referee_app", *words], env=environment, capture_output=True, check=False
    )


def test_json_is_utf_8_on_any_console_and_a_pdf_needs_no_display(cup):
    assert json.loads(without_display("show", cup, "--json").stdout.decode())["name"] == "测试杯"
    assert without_display("export", cup, "out.pdf", "--lang", "zh").returncode == 0
    assert "测试杯" in PdfReader("out.pdf").pages[0].extract_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_without_a_display_is_a_refusal():
    done = without_display()
    assert done.returncode == 2
    assert b"no display" in done.stderr or b"apt install" in done.stderr


def test_a_roster_goes_in_as_one_action_and_only_once(referee, cup):
    Path("list.txt").write_text("1. 张伟 李娜\n2. 王喆 陈静 图书馆\n", encoding="utf-8")
    listed = referee("roster", "list.txt", "--json")
    assert listed["entrants"][1] == {"name": "王喆 / 陈静", "players": ["王喆", "陈静"], "unit": "图书馆", "lot": None}
    assert "2 pairs imported" in referee("roster", "list.txt", "--into", cup)
    assert "0 pairs imported" in referee("roster", "list.txt", "--into", cup)
    referee("undo", cup)
    assert len(read_event(Path(cup)).entrants) == 5


def test_a_picture_and_a_web_page_need_no_display(cup):
    assert [without_display("export", cup, name).returncode for name in ("out.png", "out.html")] == [0, 0]
    assert Path("out.png").read_bytes()[1:4] == b"PNG" and "测试杯" in Path("out.html").read_text(encoding="utf-8")


def test_an_export_s_options_must_suit_its_report(referee, cup):
    referee("pair", cup)
    assert "only with these reports: slips, sheet" in referee.refused("export", cup, "out.html", "--table", 1)
    assert "no table 9" in referee.refused("export", cup, "out.html", "--report", "slips", "--table", 9)
    assert "no stage 2" in referee.refused("export", cup, "out.html", "--report", "standings", "--stage", 2)
    assert "last round has been played" in referee.refused("export", cup, "out.html", "--report", "notice")


def test_an_event_in_another_game_takes_scores(referee):
    assert "mixer" in referee.refused("new", "pig.tractor", "--game", "gongzhu", "--system", "swiss")
    referee("new", "pig.tractor", "--game", "gongzhu-pairs")
    Path("list.txt").write_text("1. 张伟 李娜\n2. 王喆 陈静\n", encoding="utf-8")
    referee("roster", "list.txt", "--into", "pig.tractor"), referee("pair", "pig.tractor")
    assert "not a whole number" in referee.refused("result", "pig.tractor", 1, "J", 5)
    referee("result", "pig.tractor", 1, -1020, "--round", 1, "３４０")
    (stage,) = referee("show", "pig.tractor", "--json")["stages"]
    assert stage["rounds"][0]["matches"][0]["result"] == {"scores": [-1020, 340], "winner": "ew"}
    assert [row["level_diff"] for row in stage["standings"]] == [1360, -1360]


def test_a_result_may_name_only_its_winner_and_a_game_of_three(referee):
    Path("final.json").write_text(json.dumps(document(2, system="knockout", best_of=3, one_sitting=True)))
    referee("export", "final.json", "final.tractor")
    referee("pair", "final.tractor")
    assert "Round 1, table 1" in referee.refused("result", "final.tractor", 1)
    assert "Game 1 · 队2 wins · Games 0–1" in referee("result", "final.tractor", 1, "--winner", "ew")
    assert "Games 0–2" in referee("result", "final.tractor", 1, "--winner", "ew", 5, 5)
    assert "game 3 is not played" in referee.refused("result", "final.tractor", 1, 9, 5, "--game", 3)
    assert "--reason" in referee.refused("result", "final.tractor", 1, 9, 5, "--game", 1)
    referee("result", "final.tractor", 1, 9, 5, "--game", 1, "--reason", "录反了")
    match = referee("show", "final.tractor", "--json")["stages"][0]["rounds"][0]["matches"][0]
    assert (match["games_won"], match["result"]) == ([1, 1], None)
