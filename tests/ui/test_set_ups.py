"""Building the stages in the window: what cannot work, changes on the day, and a club's own set-ups."""

from tests.ui.driver import file_named
from tests.ui.organiser import field_of, stronger_wins
from tests.ui.organiser import organiser as organiser


def remarks(organiser):
    shown = organiser.referee.page.stage.editor.remarks
    return {setting: callout.text() for setting, callout in shown.items() if callout.isVisible()}


def test_a_crossing_with_three_groups_is_explained_beside_either_setting(organiser):
    organiser.begin()
    organiser.menu("常用赛制", "小组赛 + 交叉淘汰赛")
    organiser.fill("小组数", 3)
    assert "现在是 3 组" in remarks(organiser)["groups"]
    organiser.click("2  淘汰赛")
    assert "现在是 3 组" in remarks(organiser)["crossing"]
    assert organiser.referee.snapshot.event.stages[0].groups == 4
    organiser.choose("小组出线队落位", "按成绩排种子")
    assert (remarks(organiser), organiser.referee.snapshot.event.stages[0].groups) == ({}, 3)


def test_a_cut_larger_than_the_field_is_explained(organiser):
    organiser.begin(预计队数=10)
    organiser.menu("添加阶段", "淘汰赛")
    organiser.fill("晋级队数", 16)
    assert remarks(organiser) == {"size": "设定 16 队晋级，但只有 10 队。"}
    organiser.fill("预计队数", 20)
    assert remarks(organiser) == {}


def test_a_stage_that_has_not_begun_is_changed_on_the_day(organiser):
    organiser.begin("积分编排 + 淘汰赛", then="创建比赛", 轮数=1, 晋级队数=2)
    organiser.enter(names := field_of(6))
    organiser.play_round(stronger_wins(names))
    organiser.click("规则", "全部设置", "赛制", "2  淘汰赛")
    organiser.fill("晋级队数", 3)
    organiser.choose("赛制", "循环赛")
    organiser.play(stronger_wins(names[::-1]))
    assert [organiser.final_notice()[name] for name in names] == [3, 4, 2, 4, 1, 4]


def test_a_set_up_is_saved_chosen_next_time_and_passed_on(organiser):
    referee, passed_on = organiser.referee, organiser.referee.folder / "方案.json"
    organiser.begin("两副牌 · 快打")
    organiser.menu("常用赛制", "积分编排，15 分加减级差")
    own = referee.snapshot.game, referee.snapshot.event.stages
    with referee.answering("协会联赛\n"):
        organiser.menu("我的方案", "保存当前规则和赛制…")
    with referee.answering(file_named(passed_on)):
        organiser.menu("我的方案", "导出为文件，发给别人…")

    organiser.click("回到首页", "新建比赛")
    organiser.choose("方案", "协会联赛")
    assert "胜得 15 分" in referee.words
    organiser.click("创建比赛")
    assert (referee.snapshot.game, referee.snapshot.event.stages) == own

    organiser.click("回到首页")
    organiser.begin(game="复式拖拉机")
    with referee.answering(file_named(passed_on)):
        organiser.menu("我的方案", "从文件套用…")
    assert (referee.snapshot.game, referee.snapshot.event.stages) == own
    assert "胜得 15 分" in referee.words and "已套用方案" in referee.notice


def test_a_list_is_split_among_divisions_that_have_tables_of_their_own(organiser):
    referee = organiser.referee
    organiser.begin("淘汰赛", then="创建比赛")
    rows = ((name, f"张{at}", f"李{at}", "在职组" if at < 6 else "退休组") for at, name in enumerate(field_of(10)))

    def split(preview):
        assert organiser.find("按组别分开导入：在职组（6）、退休组（4）").isChecked()
        referee.type("\n")

    organiser.paste(("队名", "队员一", "队员二", "组别"), *rows, answer=split)
    assert (referee.screen.switcher.currentText(), len(referee.snapshot.entrants)) == ("在职组", 6)
    assert [table for table, _, _ in organiser.publish()] == ["1", "2"]

    def renumber(dialog):
        assert [line.first_table.value() > 3 for line in dialog.lines] == [False, True]
        dialog.lines[1].first_table.setFocus()
        referee.type("<Ctrl+A>21\n")

    referee.type("<Ctrl+D><Ctrl+1>")
    assert (referee.screen.switcher.currentText(), len(referee.snapshot.entrants)) == ("退休组", 4)
    with referee.answering(renumber):
        organiser.menu("更多", "组别…")
    assert [table for table, _, _ in organiser.publish()] == ["21", "22"]
    referee.type("<Ctrl+D>")
    assert list(referee.page.played.tables) == [1, 2]


def test_a_pair_that_leaves_a_round_robin_early_is_asked_about(organiser):
    referee = organiser.referee
    organiser.begin("循环赛", then="创建比赛")
    organiser.enter(names := field_of(4))
    organiser.play_round(stronger_wins(names))
    referee.type("<Ctrl+1><Ctrl+F>第01")
    with referee.answering(lambda _: organiser.click("已有成绩作废", "退赛")) as seen:
        organiser.menu("该队操作", "退赛")
    assert "已有成绩有效" in seen[0]
    organiser.play(stronger_wins(names))
    assert [organiser.final_notice()[name] for name in names] == [4, 1, 2, 3]
