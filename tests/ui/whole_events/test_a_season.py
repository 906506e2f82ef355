"""Three club nights and a final from one season, in the window alone."""

from tests.ui.driver import cells, from_menu

REGULARS = ["张伟", "李娜", "王芳", "刘洋", "陈静", "杨帆", "赵磊"]
REGULARS += ["黄敏", "周涛", "吴迪", "徐丽", "孙强", "马超", "朱琳"]
INITIALS = ["zw", "ln", "wf", "ly", "cj", "yf", "zhaol", "hm", "zt", "wd", "xl", "sq", "mc", "zhul"]


def play_to_the_end(referee):
    for number in range(1, referee.snapshot.planned_rounds + 1):
        referee.type("<Ctrl+Return>")
        assert referee.snapshot.draft
        referee.type("<Ctrl+Return>")
        for table in referee.snapshot.current.missing:
            referee.type(f"<Ctrl+T>{table}\n<F2>{'3456789'[(number * table) % 7]}2\n")
    assert referee.snapshot.over


def join_the_season(referee):
    referee.click("Add to the season")
    referee.click("Show the season")


def test_three_club_nights_and_a_final(referee):
    with referee.answering("\n"):
        referee.click("Start a club season…")
    for typed, came in ((REGULARS, 14), ([*INITIALS[:10], "胡军", "郭靖"], 12), ([*INITIALS[3:], "何平", "高飞"], 13)):
        from_menu(referee, "Next event", "A club night")
        referee.type("\n" + "".join(f"{name}\n" for name in typed))
        assert len(referee.snapshot.entrants) == came
        play_to_the_end(referee)
        join_the_season(referee)
    table = referee.window.season_screen.desk.table
    assert len(table.events) == 3 and len(table.rows) == 18

    def take_sixteen(dialog):
        dialog.method.put("best_with_lowest")
        if dialog.by_lot.isVisible():
            referee.click("Draw lots")
        assert [row[0] for row in cells(dialog.table)].count("✓") == 16
        referee.click("Enter them")

    from_menu(referee, "Next event", "A final")
    referee.click("One-day event")
    with referee.answering(take_sixteen):
        referee.click("Create event")
    pairs = referee.snapshot.event.entrants
    assert sorted(pair.lot for pair in pairs) == list(range(1, 9))
    assert table.rows[0].member.name in [pair.names[0] for pair in pairs]
    play_to_the_end(referee)
    join_the_season(referee)
    table = referee.window.season_screen.desk.table
    assert len(table.events) == 4 and len(table.rows) == 18
