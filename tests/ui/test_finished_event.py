"""The page of a finished event, and the papers that it leads to."""

import docx
import pytest
from msgspec.structs import replace

from referee_app.desk.desk import Desk
from referee_app.desk.files.opening import create_event
from referee_app.desk.running.rounds import publish_round
from referee_app.event.as_json.document import read_json
from referee_app.event.model import Award, SpecialAward
from referee_app.paths import SAMPLES
from referee_app.ui.features.printing.preview import PrintPreview
from referee_app.ui.kit.opened.divisions import divisions_of
from tests.invented import event, played
from tests.ui.driver import file_named


def one_round(last="5:3", **details):
    return replace(event(4, [[played(1, 2, "8:2"), played(3, 4, last)]], planned_rounds=1), **details)


def tasks(referee):
    return [name for name, tile in referee.page.tasks.items() if tile.isVisible()]


def in_view(preview):
    preview.show()
    return [name for name, button in preview.sheets.items() if button.isVisible()]


def test_the_last_result_leads_to_the_finish_and_an_undo_takes_it_away(referee):
    referee.open(one_round(last=None))
    link = referee.screen.sidebar.links["finish"]
    assert not link.isVisible() and not referee.screen.header.next.isEnabled()
    referee.type("2\n53\n")
    assert link.isChecked() and referee.page.banner.name.text() == "队1"
    assert [line[:2] for line in referee.page.places.lines] == [("2", "队3"), ("3", "队4"), ("4", "队2")]
    assert tasks(referee) == ["notice", "certificates", "prize_receipt", "news", "workbook", "picture"]
    assert referee.screen.header.next.accessibleName() == "Final notice…"
    referee.type("<Ctrl+Z>")
    assert not link.isVisible() and referee.page.sheet.at.table == 2
    referee.type("<Ctrl+Y>")
    assert link.isChecked()


def test_a_correction_to_a_finished_event_stays_at_its_table(referee):
    referee.open(one_round())
    referee.click("Rounds")
    with referee.answering("录反了\n"):
        referee.type("1\n28\n")
    assert referee.screen.sidebar.links["rounds"].isChecked()
    referee.click("Finish")
    assert referee.page.banner.name.text() == "队2"


def test_an_open_tie_comes_first_and_nobody_is_called_champion(referee):
    referee.open(one_round(last="8:2"))
    assert referee.page.banner.title.text() == "Level at the top" and "Champion" not in referee.words
    assert "队1, 队3 are level" in referee.page.loose_end.text()
    with referee.answering("<Esc>", "<Esc>") as seen:
        referee.click("Decide…")
        referee.click("Decide the tie…")
    assert seen[0] == seen[1]


def test_tiers_and_awards_by_hand_are_listed_with_their_prizes(referee):
    tiers = (Award("一等奖", 1, "茶具"), Award("二等奖", 2, "毛巾"))
    referee.open(one_round(awards=tiers, special_awards=(SpecialAward("优秀组织奖", "单位1"),)))
    assert referee.page.banner.title.text() == "Champion · 一等奖 · 茶具"
    awards = [(line.name, line.award, line.prize) for line in referee.page.places.lines]
    assert awards == [
        ("队3", "二等奖", "毛巾"),
        ("队4", "二等奖", "毛巾"),
        ("队2", "", ""),
        ("单位1", "优秀组织奖", ""),
    ]


def test_a_final_to_which_nobody_came_has_no_champion(referee):
    referee.open(event(2, [[played(1, 2, "both")]], system="knockout"))
    assert referee.page.banner.name.text() == "Nobody has first place"
    assert "certificates" not in tasks(referee)


@pytest.mark.parametrize("sample", ["1-january", "4-summer-teams", "5-finding-friends"])
def test_each_task_opens_its_own_paper(referee, sample):
    referee.open(read_json(SAMPLES / "season" / f"{sample}.json"))
    opened = []

    def look(preview):
        assert preview.view.pages
        opened.extend(name for name, button in preview.sheets.items() if button.isChecked())
        preview.reject()

    papers = [name for name in tasks(referee) if name != "workbook"]
    with referee.answering(*[look] * len(papers)):
        for name in papers:
            referee.page.tasks[name].click()
    assert opened == [*papers[:-1], "standings"]


def test_the_print_window_opens_at_the_likely_sheet_and_folds_the_rest_away(referee):
    referee.open(event(4, planned_rounds=1))
    opened = referee.window.open_event
    before = PrintPreview(opened, referee.window)
    assert in_view(before)[:3] == ["check_in", "regulations", "booklet"] and len(before._side.folds) == 1
    before.close()
    opened.attempt(publish_round), opened.go("rounds", 1)
    during = PrintPreview(opened, referee.window)
    assert in_view(during) == ["round", "pairings", "by_pair", "slips", "results", "standings"]
    during.close()
    referee.settle(), referee.type("<Ctrl+T>1\n82\n2\n53\n")
    after = PrintPreview(opened, referee.window)
    assert in_view(after) == ["notice", "certificates", "prize_receipt", "news", "places"]
    assert after.sheets["notice"].isChecked() and after.word.isVisible() and after.pdf.isVisible()
    after._side.folds[1].heading.click()
    assert "booklet" in in_view(after)
    after.close()


def three_divisions(referee, last):
    referee.open(one_round(division="甲组"))
    for name, result in (("乙组", "6:3"), ("丙组", last)):
        path = referee.folder / f"{name}.tractor"
        create_event(path, one_round(result, division=name))
        divisions_of(referee.window.open_event).add(Desk(path))
    referee.click("Finish")


def divisions_in(path):
    words = " ".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    return [name for name in ("甲组", "乙组", "丙组") if name in words]


def test_one_notice_covers_all_the_divisions_or_only_this_one(referee):
    three_divisions(referee, "7:3")

    def save_both(preview):
        assert not preview.problem.text()
        referee.click("Save as Word…")
        preview.covers.setFocus(), referee.type("<Down>")
        referee.click("Save as Word…"), referee.click("Close")

    with referee.answering(save_both, file_named(referee.folder / "all.docx"), file_named(referee.folder / "one.docx")):
        referee.click("Final notice")
    assert divisions_in(referee.folder / "all.docx") == ["甲组", "乙组", "丙组"]
    assert divisions_in(referee.folder / "one.docx") == ["甲组"]


def test_a_division_that_is_still_playing_is_named_and_left_out(referee):
    three_divisions(referee, None)
    assert "丙组 is still in play" in referee.words

    def save(preview):
        assert "丙组 is not over yet, so it is left out" in preview.problem.text()
        referee.click("Save as Word…"), referee.click("Close")

    with referee.answering(save, lambda dialog: dialog.accept()):
        referee.click("Final notice")
    assert divisions_in(referee.folder / "测试杯 Final notice.docx") == ["甲组", "乙组"]
