"""Lists of people who come alone to a club night, as friends really write them."""

import pytest

from referee_app.rosters.players import player_lines
from referee_app.rosters.reading import pasted_list


@pytest.mark.parametrize(
    ("pasted", "players"),
    [
        ("周五打牌\n老马\n张伟\n李娜\n小胡\nTom\n阿强 晚点到", "老马 张伟 李娜 小胡 Tom 阿强"),
        ("张伟、老马、李娜、王芳、小胡、Tom、大头", "张伟 老马 李娜 王芳 小胡 Tom 大头"),
        ("张伟，李娜\n王芳，刘洋\n老马，小胡", "张伟 李娜 王芳 刘洋 老马 小胡"),
        ("老马\n小胡\n大头\n阿强", "老马 小胡 大头 阿强"),
        ("李娜\n<b>张伟</b>\n王芳", "李娜 张伟 王芳"),
        ("姓名\n老马\n张伟", "老马 张伟"),
        ("姓名\t单位\n**张伟**\t财务处\n李娜\t图书馆", "张伟/财务处 李娜/图书馆"),
        ("Ann, Bob, Carl, Dee, Eve", "Ann Bob Carl Dee Eve"),
        ("财务处：张伟、李娜、王芳\n图书馆：刘洋", "张伟/财务处 李娜/财务处 王芳/财务处 刘洋/图书馆"),
        (
            "姓名\t单位\n张伟\t财务处\n李娜\t财务处\n王芳\t图书馆\n刘洋\t图书馆",
            "张伟/财务处 李娜/财务处 王芳/图书馆 刘洋/图书馆",
        ),
        (
            "#接龙\n周五晚上打牌\n例 张三\n1. 老马\n2. 张伟\n3. 李娜 晚点到\n4. 王芳 请假\n"
            "5. 风一样的男子\n6. 刘洋 财务处\n7. 陈静+杨帆\n8.",
            "老马 张伟 李娜 风一样的男子 刘洋/财务处 陈静 杨帆",
        ),
    ],
)
def test_everybody_who_is_named_is_one_player(pasted, players):
    lines = [line for line in player_lines(pasted_list(pasted)[0]) if not line.left_out]
    read = ["/".join([*line.players, line.unit]).strip("/") for line in lines]
    assert sorted(read) == sorted(players.split())
