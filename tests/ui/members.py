"""An invented club, for trying what a season does inside events."""

from referee_app.desk.seasons.season_desk import create_season
from tests.season.made_up import season

MEMBERS = "张伟/财务处 李娜/工会 王丽娟/后勤 张伟/工会 陈静/财务处 刘洋 赵磊/后勤 孙敏/工会"


def club(referee, *events):
    """Makes these events the club's season, and returns its file."""
    path = create_season(season(*events or [MEMBERS], name="2027"))
    referee.window.preferences.remember_season(path)
    return path


def many(count):
    """Returns an event of so many members, in which the sixteenth and seventeenth share a place."""
    names = [
        f"{family}{given}" for given in ("伟", "秀英", "敏", "建国", "磊") for family in "王李张刘陈杨黄赵吴周徐孙马朱"
    ]
    units = ["财务处", "机关第二党支部", "工会", ""]
    people = [f"{name}/{units[index % 4]}" for index, name in enumerate(names[:count])]
    return " ".join(people[:16]) + "+" + " ".join(people[16:])
