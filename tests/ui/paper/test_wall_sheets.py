"""Sheets that players read: large, whole, and with one number for a pair."""

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from referee_app.cli import main
from referee_app.event.as_json.document import from_document, write_json
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import render
from referee_app.reports.handouts.booklet import booklet_reports
from referee_app.reports.handouts.slips import blank_slips_report, slips_report
from referee_app.reports.results.bracket import bracket_report
from referee_app.reports.results.league import crosstable_report
from referee_app.reports.results.pair_lists import check_in_report
from referee_app.reports.results.places import places_report
from referee_app.reports.results.rounds import by_pair_report, pairings_report, results_report
from referee_app.reports.results.standings import standings_report
from referee_app.ui.kit.look.painting import text_width
from referee_app.ui.kit.paper.layout import lay_out
from referee_app.ui.kit.paper.marks import MARGIN, TextMark, wrapped_names
from referee_app.ui.kit.paper.picture import picture_pages
from referee_app.ui.kit.paper.tables import Measured, SetTable
from referee_app.ui.kit.widgets.fitting import fit
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Column, Table
from tests.invented import dealt_event, document, played, snapshot
from tests.leagues import league, with_results
from tests.reports.events import entered, play, shown
from tests.ui.driver import file_named, from_menu

LONG = "计算机科学与技术学院离退休教职工联合第二代表队"


def written(*pages):
    return [mark for page in pages for mark in page.marks if isinstance(mark, TextMark)]


def words_of(*pages):
    return ["".join(mark.lines) for mark in written(*pages)]


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("make", [pairings_report, by_pair_report, results_report, standings_report])
@pytest.mark.parametrize("pairs", [8, 70])
def test_a_wall_sheet_fills_its_pages_with_large_names(application, make, pairs, language):
    pages = lay_out([make(Snapshot(dealt_event(pairs, 2)))], language)
    assert (len(pages) == 1) == (pairs == 8)
    names = {mark.lines[0]: mark.size for mark in written(*pages) if mark.bold and mark.lines[0][1:].isdigit()}
    assert min(names[f"队{n}"] for n in range(1, pairs + 1)) >= (20 if pairs == 8 else 15)
    for page in pages:
        above_the_footer = [mark.area.bottom() for mark in page.marks if mark.area.bottom() < page.height - MARGIN]
        assert max(above_the_footer) > 0.75 * page.height


def test_the_sheet_by_pair_in_pinyin():
    listed = document(8, [[played(n, n + 1) for n in (1, 3, 5, 7)]])
    names = ["张伟 / 李娜", "曾敏 / 王芳", "10队", "重庆队", "2队", "单强 / 何平", "Bravo", "长江队"]
    for pair, name in zip(listed["entrants"], names, strict=True):
        pair |= {"name": name} | ({"players": name.split(" / ")} if "/" in name else {})
    now = Snapshot(from_document(listed))
    assert [row[1] for row in by_pair_report(now).tables[0].rows] == names
    in_order = ["2队", "10队", "Bravo", "长江队", "重庆队", "单强 / 何平", "曾敏 / 王芳", "张伟 / 李娜"]
    assert [row[1] for row in by_pair_report(now, by_name=True).tables[0].rows] == in_order


def test_a_slip_has_ten_rows_where_there_is_no_limit():
    assert len(blank_slips_report(snapshot(4)).slips[0].deals.rows) == 10


@pytest.mark.parametrize(("rows", "pages"), [(4, 1), (12, 1), (20, 2), (50, 4)])
@pytest.mark.parametrize("game", [None, "cardpoints", "baifen"])
def test_a_slip_has_a_row_for_each_deal(application, game, rows, pages):
    more = {"game": {"name": game}} if game else {}
    listed = document(4, [[played(1, 2), played(3, 4)]], max_deals=rows) | {"format": 2, **more}
    if game:
        del listed["rules"]
    now = Snapshot(from_document(listed))
    for report in (slips_report(now), blank_slips_report(now)):
        assert [len(slip.deals.rows) for slip in report.slips] == [rows, rows]
        made = lay_out([report], "en")
        assert len(made) == pages and str(rows) in words_of(made[-1])
        assert all(mark.area.bottom() <= page.height - 24 for page in made for mark in page.marks)


def test_a_forfeit_stands_on_the_absent_pair_s_line():
    now = play(entered(4, {"system": "knockout"}), ["ew", "8:2"])
    assert shown(results_report(now).tables[0], "zh")[0][2:6] == ["队1", "", "弃权", "队4"]
    first = {render(line.name, "zh"): render(line.score, "zh") for line in bracket_report(now).bracket.lines[:2]}
    assert first == {"队1": "", "队4": "弃权"}


def test_the_check_in_sheet_names_only_a_round_that_is_to_come():
    start = entered(4, {"system": "swiss", "planned_rounds": 2})
    states = start, play(start, "8:2"), play(start, "8:2", None), play(start, "8:2", "8:2")
    assert [render(check_in_report(now).status, "en") for now in states] == ["Before round 1", "Before round 2", "", ""]


def test_a_bracket_gives_numbers_and_names_each_seed_once():
    event = snapshot(6, system="knockout").event
    reverse = tuple(replace(pair, lot=7 - pair.number) for pair in event.entrants)
    lines = bracket_report(play(Snapshot(replace(event, entrants=reverse)), "8:2")).bracket.lines
    assert all(render(line.name, "zh") == f"队{line.number}" for line in lines if line.number)
    assert not any(line.seeded for line in lines)
    seeded = play(entered(6, {"system": "swiss", "planned_rounds": 1}, {"system": "knockout"}), "8:2", "8:2")
    seeds = sorted(
        (render(line.seeded, "en"), line.number) for line in bracket_report(seeded).bracket.lines if line.seeded
    )
    assert seeds == [(f"Seed {n}", number) for n, number in enumerate(seeded.stages[1].draw.seeds, 1)]


def test_an_english_word_that_few_rows_have_is_not_broken(application):
    columns = [Column("Pair", "text", strong=True), Column("No."), Column("To", "text", minor=True)]
    table = Table(columns, [["队", 1, ""]] * 9 + [["队", 1, "Withdrawn"]])
    measured = Measured(table, "en", wall=True)
    assert SetTable(measured, 10 * sum(measured.least), 10).row(9).cells[2] == ["Withdrawn"]


@pytest.mark.parametrize("make", [lay_out, picture_pages])
@pytest.mark.parametrize(("pairs", "count"), [(8, 1), (32, 1), (38, 3), (70, 5)])
def test_a_large_bracket_comes_in_named_parts(application, make, pairs, count):
    pages = make([bracket_report(snapshot(pairs, system="knockout", third_place=True))], "en")
    assert len(pages) == count
    assert {f"队{n}" for n in range(1, pairs + 1)} <= set(words_of(*pages))
    names = [*(f"Part {n} of {count - 1}" for n in range(1, count)), "Last rounds"] if count > 1 else ["Bracket"]
    assert all(name in " ".join(words_of(page)) for name, page in zip(names, pages, strict=True))


def test_the_command_saves_every_part_of_a_bracket_and_replaces_only_the_file_named(application, tmp_path, capsys):
    write_json(snapshot(38, system="knockout").event, source := tmp_path / "cup.json")
    (tmp_path / "tree-3.png").write_text("mine")
    assert main(["export", str(source), str(tmp_path / "tree.png"), "--report", "bracket", "--lang", "en"]) == 0
    names = ["tree.png", "tree-2.png", "tree-3 (2).png"]
    assert all(0 < QImage(tmp_path / name).height() < 3000 for name in names)
    assert ", ".join(names) in capsys.readouterr().err and (tmp_path / "tree-3.png").read_text() == "mine"


def test_the_window_saves_and_copies_every_part_of_a_bracket(referee):
    referee.open(play(entered(38, {"system": "knockout"}), "8:2").event)
    copied = []

    def share(preview):
        preview.sheets["bracket"].click()
        preview.png.click()
        assert preview.problem.text().startswith("Saved as 3 pictures")
        while preview.isVisible():
            preview.copy.click()
            copied.append(QApplication.clipboard().image())

    with referee.answering(share, file_named(referee.folder / "tree.png")):
        from_menu(referee, "Export", "picture")
    QApplication.clipboard().clear()
    assert copied == [QImage(referee.folder / f"tree{part}.png") for part in ("", "-2", "-3")]


def test_the_command_sorts_the_sheet_by_pair_by_name(application, tmp_path):
    listed = document(2, [[played(1, 2)]])
    listed["entrants"][0]["name"], listed["entrants"][1]["name"] = "Zulu", "Alpha"
    write_json(from_document(listed), source := tmp_path / "cup.json")
    assert main(["export", str(source), str(tmp_path / "out.pdf"), "--report", "by_pair", "--order", "name"]) == 0
    words = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert words.index("Alpha") < words.index("Zulu")


@pytest.mark.parametrize("pairs", [4, 8])
def test_final_places_and_a_small_bracket_fill_their_page(application, pairs):
    now = play(entered(pairs, {"system": "knockout"}), *["8:2"] * (pairs.bit_length() - 1))
    for page in lay_out([places_report(now), bracket_report(now)], "zh"):
        assert max(mark.area.bottom() for mark in written(page)[:-2]) > 0.75 * page.height


@pytest.mark.parametrize(("pairs", "system"), [(8, "round_robin"), (8, "swiss"), (70, "swiss")])
def test_a_booklet_s_crosstable_has_room_to_write_in(application, pairs, system):
    pages = lay_out(booklet_reports([entered(pairs, {"system": system})])[-1:], "zh")
    cells = [mark.area for mark in written(*pages) if mark.lines[0].isspace()]
    # About 11 by 9 mm.
    assert min(cell.width() for cell in cells) >= 31 and min(cell.height() for cell in cells) >= 24


def test_one_character_is_not_left_on_a_line_of_its_own(application):
    assert wrapped_names("计算机科学与技术学院队", 10.2, False) == ["计算机科学与技", "术学院队"]


def test_two_names_break_between_them(application):
    assert wrapped_names("欧阳雪 / 司马相如", 6.5, False) == ["欧阳雪 /", "司马相如"]


def test_a_wide_crosstable_on_the_screen_keeps_a_long_name_whole(application, qtbot):
    event = entered(14, {"system": "round_robin"}).event
    now = play(Snapshot(replace(event, entrants=(replace(event.entrants[0], name=LONG), *event.entrants[1:]))), "8:2")
    qtbot.addWidget(view := TableView("crosstable"))
    view.resize(900, 600)
    view.show()
    view.show_table(standings_report(now).tables[0])
    room = view.columnWidth(2) - 16
    lines, size = fit(LONG, room, view.rowHeight(0), 14, True, 11)
    assert "".join(lines) == LONG and all(text_width(line, size, True) <= room + 1 for line in lines)


def test_the_certificate_s_wording_is_seen_whole(referee):
    referee.open(play(entered(2, {"system": "knockout"}), "8:2").event)

    def ask(preview):
        preview.sheets["certificates"].click()
        preview.details.click()
        preview.reject()

    def look(dialog):
        assert dialog.wording.viewport().height() >= 5 * dialog.wording.fontMetrics().height()
        dialog.reject()

    with referee.answering(ask, look):
        referee.type("<Ctrl+P>")


def test_a_league_s_squares_are_alike_whether_or_not_they_hold_a_result(application):
    (table,) = crosstable_report(with_results(league(4), (1, 2, "10:10"))).tables
    widths = Measured(table, "en").widths(60)
    assert widths[-4:] == pytest.approx([widths[-1]] * 4)
