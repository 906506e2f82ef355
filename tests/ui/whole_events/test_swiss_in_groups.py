"""A Swiss in groups, from its setting to a late pair, in the window."""

from referee_app.desk.people.entrants import add_pair
from referee_app.desk.running import rounds
from referee_app.formats.swiss.settings import Swiss
from tests.desk.playing import begun, paired, with_units


def test_groups_are_set_under_more_settings_and_a_waiting_draft_follows_them(referee):
    referee.open(rounds.pair_round(with_units(begun(10, Swiss()))).event)
    referee.click("Rules"), referee.click("All settings")
    referee.click("Tournament")
    groups = referee.page.stage.settings["groups"]
    assert not groups.isVisible()
    referee.click("More settings")

    def drafted_with(count):
        groups.setFocus()
        referee.type(f"<Ctrl+A>{count}\t")
        return [meeting.sides for meeting in referee.snapshot.draft.meetings], referee.snapshot.draft.stored.byes

    assert drafted_with(2) == ([(1, 4), (5, 8), (2, 3), (6, 7)], (9, 10))
    assert "Each group is paired and ranked by itself" in referee.words
    assert drafted_with(1) == ([(1, 2), (3, 4), (5, 6), (7, 8), (9, 10)], ())


def test_a_late_pair_is_offered_the_group_that_has_a_bye(referee):
    referee.open(paired(with_units(begun(9, Swiss(groups=2)))).event)
    referee.click("Pairs")
    referee.window.open_event.do(add_pair(referee.snapshot, "迟到"))
    with referee.answering("\n"):
        referee.click(referee.page.late.text())
    assert referee.snapshot.current.meetings[-1].sides == (9, 10)
    assert referee.snapshot.stages[0].groups[0] == (1, 4, 5, 8, 9, 10)
    referee.type("<Ctrl+Z>")
    assert referee.snapshot.current.stored.byes == (9,)
