"""From setting the prizes to giving them, and on to next year's event."""

from referee_app.event.model import Award
from referee_app.event.outcome import open_tie
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.swiss.settings import Swiss
from referee_app.ui.features.hall import projector
from tests.desk.playing import begun
from tests.desk.running.test_prizes import finished, tiers
from tests.ui.driver import from_menu
from tests.ui.organiser import columns
from tests.ui.organiser import organiser as organiser
from tests.ui.test_finish import faults
from tests.ui.test_hall import hall as hall


def test_tiers_are_set_on_the_rules_page(organiser):
    referee = organiser.referee
    referee.open(begun(8, Swiss()).event)
    organiser.click("规则", "赛制", "全部设置")
    assert "取前几名发奖" in referee.words and "每单位计分队数" not in referee.words
    organiser.click("奖项")
    from_menu(referee, "常用奖项", "一等奖 × 1")
    organiser.fill("奖项 1 · 奖品", " <b>茶具 ")
    organiser.click("删除：奖项 2", "添加奖项")
    organiser.fill("奖项 3 · 奖项名称", "一等奖")
    assert "已有名为“一等奖”的奖项" in referee.words and list(faults(referee.window)) == []
    organiser.fill("奖项 3 · 奖项名称", "风格奖")
    referee.type("2\t")
    organiser.choose("团体名次", "按最终名次")
    assert referee.snapshot.event.awards == (Award("一等奖", 1, "<b>茶具"), Award("三等奖", 4), Award("风格奖", 2))
    assert "6–7" in referee.words and "9、7、6" in referee.words
    organiser.click("赛制")
    assert "取前几名发奖" not in referee.words and "每单位计分队数" in referee.words


def test_tiers_set_after_play_raise_a_tie_which_is_decided_and_explained(organiser):
    referee = organiser.referee
    referee.open(finished(8, Knockout()).event)

    def set_tiers(_):
        from_menu(referee, "常用奖项", "季军 × 1")
        organiser.click("确定")

    def put_4_first(_):
        organiser.choose("3. 季军", "队4")
        organiser.fill("裁定方式", "加赛一副")
        organiser.click("录入")

    with referee.answering(set_tiers):
        organiser.click("设置奖项…")
    assert "队3、队4成绩相同" in referee.words
    organiser.click("全部名次")
    assert "并列第 3 名" in referee.words and referee.snapshot.event.corrections == ()
    with referee.answering(put_4_first) as seen:
        organiser.click("裁定并列…")
    assert "4. 不获奖" in seen[0] and "加赛一副" in referee.words
    assert columns(referee.page.table, "名次", "奖项", "队名")[2:4] == [("3", "季军", "队4"), ("4", "", "队3")]
    referee.type("<Ctrl+Z>")
    assert open_tie(referee.snapshot).pairs == [3, 4]


def test_the_wall_reveals_the_tiers_from_the_lowest_and_only_by_hand(referee, hall, qtbot, monkeypatch):
    monkeypatch.setattr(projector, "PAGE_SECONDS", 0)
    referee.open(finished(16, Knockout(), awards=tiers(1, 3, 12)).event)
    referee.click("Projector"), referee.click("Prize-giving")
    shown = []
    for _ in range(6):
        referee.settle(), referee.settle()
        shown.append([words for words in hall.wall if words in ("A", "B", "C") or words.startswith("队")])
        referee.type("<PgDown>")
    assert [page[:1] for page in shown] == [[], ["C"], ["C"], ["B"], ["A"], ["A"]]
    assert [len(page[1:]) for page in shown[1:4]] == [6, 6, 3] and shown[-1] == ["A", "队1"]
    referee.click("Previous page")
    assert "B" in hall.wall and "Next: A" in referee.words


def test_without_tiers_the_wall_has_a_joint_third_and_no_seeds(referee, hall):
    referee.open(finished(4, Knockout()).event)
    referee.click("Projector"), referee.click("Prize-giving"), referee.click("Next page")
    assert {"Third place", "队3", "队4"} <= set(hall.wall)
    hall.projector.choose("bracket", "en")
    assert "队3" in hall.wall and not any(words in ("1", "3", "4") or "Seed" in words for words in hall.wall)


def test_no_prize_giving_while_a_prize_is_undecided(referee):
    referee.open(finished(4, Knockout(), awards=tiers(1, 2)).event)
    referee.click("Projector")
    assert not referee.page.views["prizes"].isEnabled() and "tie" in referee.page.views["prizes"].toolTip()


def test_a_new_event_like_this_one(organiser):
    referee = organiser.referee
    referee.open(old := finished(8, Knockout(), awards=tiers(1, 1, 2), organiser="工会").event)
    from_menu(referee, "导出", "仿照本场新建比赛")
    assert list(faults(referee.window)) == []
    organiser.fill("比赛名称", "第二届")
    organiser.click("同时沿用参赛队（8 队）", "创建比赛")
    new = referee.snapshot.event
    assert (new.name, new.organiser, new.awards, new.stages) == ("第二届", "工会", old.awards, (Knockout(),))
    assert [(pair.name, pair.lot) for pair in new.entrants] == [(pair.name, None) for pair in old.entrants]
    organiser.click("回到首页", "新建比赛")
    organiser.choose("方案", "仿照“测试杯”")
    organiser.click("创建比赛")
    assert (referee.snapshot.event.awards, referee.snapshot.event.entrants) == (old.awards, ())
