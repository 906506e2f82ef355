"""The projector shows what may be passed round, and the preview says when a sheet may not be."""

from referee_app.ui.features.hall.slides import Slides
from referee_app.ui.features.hall.views import VIEWS
from referee_app.ui.features.printing.preview import PrintPreview
from tests.reports.confidential import duplicate_round, with_penalties


def on_the_wall(snapshot, view):
    pages = Slides(snapshot, view, "en", 1280).pages
    return [line for page in pages for mark in page.marks for line in getattr(mark, "lines", ())]


def test_the_wall_gives_no_duplicate_score_away_and_still_names_the_tables_that_are_out(application):
    waiting = duplicate_round()
    unplayed = duplicate_round(others=[None, None, None])
    for view in VIEWS.keys() - {"follow", "clock", "bracket", "prizes", "to_play"}:
        assert on_the_wall(waiting, view) == on_the_wall(unplayed, view), view
    assert "1 table is still out" in on_the_wall(waiting, "follow")


def test_the_preview_warns_that_a_record_gives_reasons(referee):
    referee.open(with_penalties().event)
    warnings = {}
    for sheet in ("penalties", "corrections", "results"):
        warnings[sheet] = PrintPreview(referee.window.open_event, referee.window, sheet).problem.text()
    assert "Do not post it" in warnings["penalties"] and "Do not post it" in warnings["corrections"]
    assert warnings["results"] == ""
