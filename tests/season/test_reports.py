"""A season in each kind of document, with few events and with more events than people."""

import pytest

from referee_app.cli import main
from referee_app.reports.render.web.page import web_page_html
from referee_app.reports.results.season import member_table, sum_text, web_reports
from referee_app.season.table import SeasonTable
from tests.season.made_up import long_season, season


@pytest.mark.parametrize("events", [5, 52])
@pytest.mark.parametrize("ending", [".xlsx", ".docx", ".html"])
def test_every_kind_of_document_is_written(tmp_path, events, ending):
    target = tmp_path / f"table{ending}"
    assert main(["season", str(long_season(tmp_path, events, people=12)), "--out", str(target)]) == 0
    assert target.stat().st_size > 1000


def test_a_phone_names_each_figures_event_and_users_text_stays_text():
    page = web_page_html(web_reports(SeasonTable(season("<b> 乙", "乙 <b>"))), "en")
    assert "<i>Event 2</i>" in page
    assert ">&lt;b&gt;</a>" in page


def test_a_card_explains_own_points_and_what_is_not_counted():
    table = SeasonTable(season("甲 乙 丙", "乙 丙 甲", "乙 甲 丙", points=(10, 7.5), best=2))
    (row,) = [row for row in table.rows if row.member.name == "甲"]
    shown = member_table(table.season, row)
    last_two = [[shown.columns[index].show(cells[index], "en") for index in (-2, -1)] for cells in shown.rows]
    assert last_two == [
        ["The points for place 1", "10"],
        ["No points below place 2", "(0)"],
        ["The points for place 2", "7.5"],
    ]
    assert sum_text(row).render("en") == "Total of the best 2 of 3 events: 10 + 7.5 = 17.5"
