"""The sign-up form of the regulations is read back when a unit returns it."""

import re
import shutil
import subprocess

import docx
import pytest
from msgspec.structs import replace

from referee_app.cli.roster import Roster
from referee_app.event.arrangements import Regulations
from referee_app.event.model import Award
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.reports.handouts.regulations import regulations_report
from referee_app.reports.prose import BLANK
from referee_app.reports.render.word import write_word
from tests.reports.events import entered

SAID = Regulations("文体部", "各分工会限报两队，如财务处、图书馆。", "联系人：马丽，13900002222\n交给校工会的高峰")
PAIRS = [["顺风队", "周明", "林悦", "13800003333"], ["", "陈刚", "许晓岚", ""]]
LABELS = ["财务处", "王建国", "13800001111", "孙丽、何平"]


def division(name="", system="round_robin", **more):
    event = entered(8, {"system": system}, **more).event
    details = {"name": "图书馆王者杯", "organiser": "校工会", "chief_referee": "郑海涛", "division": name}
    return Snapshot(replace(event, regulations=SAID, awards=(Award("一等奖", 1, "高压锅"),), **details))


def returned(folder, divisions, rows, language="zh", labels=LABELS, typed="{}", front=True):
    """Fill the form in as a unit would. `rows` maps a row's number to its last cells."""
    path = folder / "form.docx"
    write_word([regulations_report(divisions)], language, path)
    document = docx.Document(path)
    paragraphs = document.paragraphs
    start = max(index for index, each in enumerate(paragraphs) if each.text in ("附件", "Attachment"))
    answers = iter(labels)
    for paragraph in paragraphs[start:]:
        first, *rest = re.split("_{10,}", paragraph.text)
        if rest:
            paragraph.text = first + "".join(typed.format(next(answers)) + after for after in rest)
    for number, cells in rows.items():
        for cell, words in zip(document.tables[-1].rows[number].cells[-len(cells) :], cells, strict=True):
            cell.text = words
    if not front:
        for paragraph in paragraphs[:start]:
            paragraph._p.getparent().remove(paragraph._p)
    document.save(path)
    return path


def read(path, **how):
    roster = Roster([path], None, [], **how)
    event = roster.entering(Snapshot(replace(division().event, entrants=()))).event
    assert "0000" not in repr((event.entrants, event.leaders, event.reserves))
    return roster, event


def assert_only_the_reserves_are_noted(roster):
    warnings = [render(warning, "en") for warning in roster.warnings]
    assert [warning for warning in warnings if not warning.endswith("A reserve.")] == []


def assert_is_whole(path):
    roster, event = read(path)
    assert [(pair.names, pair.unit) for pair in event.entrants] == [
        (("周明", "林悦"), "财务处"),
        (("陈刚", "许晓岚"), "财务处"),
    ]
    assert event.entrants[0].name == "顺风队"
    assert [(each.name, each.unit) for each in event.leaders] == [("王建国", "财务处")]
    assert [(each.name, each.unit) for each in event.reserves] == [("孙丽", "财务处"), ("何平", "财务处")]
    assert_only_the_reserves_are_noted(roster)
    return roster


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("typed", ["{}", "___{}______", "{}" + BLANK, 2 * BLANK + "{}"])
def test_pairs_come_back_with_their_unit_leader_and_reserves(tmp_path, language, typed):
    assert_is_whole(returned(tmp_path, [division()], {1: PAIRS[0], 4: PAIRS[1]}, language, typed=typed))


def test_the_form_may_come_back_alone(tmp_path):
    assert_is_whole(returned(tmp_path, [division()], {1: PAIRS[0], 2: PAIRS[1]}, front=False))


def test_a_team_s_pairs_come_back_in_order(tmp_path):
    teams = Snapshot(replace(entered(2, {"system": "round_robin"}, team_of=2).event, regulations=SAID))
    assert_is_whole(returned(tmp_path, [teams], {1: PAIRS[0], 2: PAIRS[1]}))


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("names", [("甲组", "乙组"), ("在职", "退休"), ("Staff", "Retired")])
def test_each_pair_goes_to_the_division_of_its_row(tmp_path, language, names):
    path = returned(tmp_path, [division(name) for name in names], {1: PAIRS[0], 6: PAIRS[1]}, language)
    assert assert_is_whole(path).divisions == list(names)


@pytest.mark.parametrize("names", [("机关", "院系"), ("东校区", "西校区"), ("青年", "中年", "老年")])
def test_a_division_in_a_row_that_was_left_blank_is_no_unit(tmp_path, names):
    assert_is_whole(returned(tmp_path, [division(name) for name in names], {2: PAIRS[0], 8: PAIRS[1]}))


def test_a_leader_and_reserves_may_have_western_names(tmp_path):
    labels = ["Accounts", "Carl Moss", "555 0000 4567", "Dee Fox, Ed Cox"]
    _, event = read(returned(tmp_path, [division()], {1: ["", "Ann Lee", "Bob Ray", ""]}, "en", labels))
    assert [(each.name, each.unit) for each in event.leaders] == [("Carl Moss", "Accounts")]
    assert [each.name for each in event.reserves] == ["Dee Fox", "Ed Cox"]


@pytest.mark.parametrize("language", ["zh", "en"])
def test_single_players_come_back_each_alone(tmp_path, language):
    night = Snapshot(replace(division().event, stages=entered(0, {"system": "mixer"}, format=3).event.stages))
    roster, _ = read(returned(tmp_path, [night], {1: ["周明", ""], 2: ["林悦", "13800003333"]}, language), players=True)
    assert [(each.name, each.unit) for each in roster.pairs] == [("周明", "财务处"), ("林悦", "财务处")]
    assert_only_the_reserves_are_noted(roster)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_labels_that_were_left_blank_give_nobody(tmp_path, language):
    roster, event = read(returned(tmp_path, [division()], {1: PAIRS[0]}, language, labels=[2 * BLANK] * 4))
    assert [(pair.name, pair.unit) for pair in event.entrants] == [("顺风队", "")]
    assert (event.leaders, event.reserves, roster.warnings) == ((), (), [])


@pytest.mark.parametrize("names", [[""], ["甲组", "乙组"]])
def test_a_form_with_nobody_on_it_gives_no_pairs_and_says_so(tmp_path, names):
    path = returned(tmp_path, [division(name) for name in names], {}, labels=[2 * BLANK] * 4)
    with pytest.raises(Refusal, match="Nobody was found"):
        Roster([path], None, [])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_the_form_may_have_been_saved_by_libreoffice(tmp_path):
    path = returned(tmp_path, [division()], {1: PAIRS[0], 4: PAIRS[1]})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    saving = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", tmp_path / "saved", path]
    subprocess.run(["soffice", "--headless", profile, *saving], check=True, capture_output=True)
    assert_is_whole(tmp_path / "saved" / "form.docx")
