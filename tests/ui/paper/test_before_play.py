"""The regulations and the timetable, as an organiser fills them in from the window."""

from datetime import time

from msgspec.structs import replace

from referee_app.event.arrangements import Break, NewDay, Timetable
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.handouts.regulations import regulations_report
from referee_app.reports.handouts.timetable import timetable
from referee_app.ui.features.rules.plan import Plan
from referee_app.ui.kit.paper.layout import lay_out
from tests.reports.events import entered, shown


def said(preview):
    pages = preview.view.pages
    return "".join(line for page in pages for mark in page.marks for line in getattr(mark, "lines", ()))


def swiss():
    return entered(16, {"system": "swiss", "planned_rounds": 6}, date="2027-01-16").event


def test_the_details_are_filled_in_from_the_preview_and_undone_as_one(referee):
    referee.open(swiss())
    before = referee.snapshot.event

    def fill_in(dialog):
        assert "committee" not in dialog.fields
        dialog.fields["venue"].setText("Room 5")
        dialog.fields["who_may_enter"].setPlainText("x" * 2001)
        referee.click("OK")
        assert "Who may enter has 2001 characters" in dialog.problem.text()
        dialog.fields["who_may_enter"].setPlainText("All <b>members</b>")
        referee.click("OK")

    def look(preview):
        preview.sheets["regulations"].click()
        assert "Open to: ___" in said(preview)
        referee.click("Fill in the details…")
        assert "All <b>members</b>" in said(preview) and "Room 5" in said(preview)
        referee.click("Close")

    with referee.answering(look, fill_in):
        referee.type("<Ctrl+P>")
    referee.type("<Ctrl+Z>")
    assert referee.snapshot.event == before


def test_the_timetable_offers_lunch_at_noon_and_prints_what_it_showed(referee):
    referee.open(swiss())
    seen = []

    def arrange(dialog):
        dialog.start.put(time(9))
        dialog.opening.put(15)
        referee.click("Add a meal or a rest")
        referee.click("Add a day")
        dialog.lines[1].after.put(3)
        assert "two breaks" in dialog.problem.text()
        dialog.lines[1].after.put(5)
        assert not dialog.problem.isVisible()
        seen.extend(shown(dialog.times.source.table))
        referee.click("OK")

    def look(preview):
        preview.sheets["schedule"].click()
        referee.click("Timetable…")
        assert "11:50–12:50" in said(preview)
        referee.click("Close")

    with referee.answering(look, arrange):
        referee.type("<Ctrl+P>")
    assert referee.snapshot.event.timetable == Timetable(15, None, (Break(3),), (NewDay(5),))
    assert seen == shown(timetable(referee.snapshot))


def test_the_window_shows_no_start_that_was_never_set(referee):
    referee.open(swiss())
    plan = Plan(referee.window.open_event)
    plan.show_stages(referee.snapshot.event.stages, 0)
    assert plan.start.currentText() == "Not set"
    assert "ends" not in plan.length.text()
    assert not plan.timetable.isVisibleTo(plan)
    plan.start.put(time(9))
    plan.start.activated.emit(plan.start.currentIndex())
    plan.show_stages(referee.snapshot.event.stages, 0)
    assert "ends about 14:50" in plan.length.text()
    assert plan.timetable.isVisibleTo(plan)


def test_an_event_without_entries_leads_to_its_regulations(referee):
    referee.open(replace(swiss(), entrants=()))
    opened = []
    with referee.answering(lambda preview: (opened.append(said(preview)), referee.click("Close"))):
        referee.click("Write the regulations and a sign-up form…")
    assert "Who may enter" in opened[0]


def test_the_blanks_of_the_sign_up_form_stay_beside_their_labels(application):
    form = lay_out([regulations_report([Snapshot(swiss())])], "en")[-1]
    lines = [line for mark in form.marks for line in getattr(mark, "lines", ())]
    assert [line for line in lines if "Telephone: _" in line]
    assert not [line for line in lines if line.startswith("_")]


def test_a_team_event_is_announced_before_any_team_is_made(referee):
    referee.open(replace(swiss(), entrants=(), expected=8))
    papers = []

    def fill_in(dialog):
        dialog.team_size.put(3)
        referee.click("OK")

    def look(preview):
        referee.click("Fill in the details…")
        papers.append(" ".join(render(words, "en") for words in preview.reports[0].prose))
        referee.click("Close")

    with referee.answering(look, fill_in):
        referee.type("<Ctrl+P>")
    for words in ("each of 3 pairs", "A meeting of two teams", "planned for 8 teams", "pairs of each team"):
        assert words in papers[0]
