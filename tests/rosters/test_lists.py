"""One list, as people really save and type it."""

import random

import openpyxl
import pytest
import xlwt
from odf import opendocument, table
from odf import text as odf_text

from referee_app.cli.roster import read_roster
from referee_app.language.i18n import render
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant, players_named
from referee_app.reports.handouts.template import signup_template
from referee_app.reports.render.excel.workbook import write_workbook
from referee_app.rosters.lines import lines_of
from referee_app.rosters.reading import pasted_list
from referee_app.rosters.review import similar_units
from referee_app.rosters.vocabulary.words import words_in

PAIRS = [
    ("青松队", "周明", "许晓岚", "图书馆"),
    ("对对碰", "欧阳雪", "林悦", "校医院"),
    ("东风", "马俊杰", "高文", "校医院"),
]
HEADER = ("队名", "队员1", "队员2", "单位")
UNNAMED = [(f"{first} / {second}", first, second, unit) for _, first, second, unit in PAIRS]


@pytest.fixture
def read(tmp_path):
    def found(content=None, name="list.csv", entered=()):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        pairs, warnings = read_roster([path], None, entered)
        found.warnings = [render(warning, "en") for warning in warnings]
        return [(pair.name, *pair.names, pair.unit) for pair in pairs]

    return found


def lines(rows, delimiter=","):
    return "\r\n".join(delimiter.join(map(str, row)) for row in rows) + "\r\n"


def workbook(path, sheets, merged=()):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(path)
    return book


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "，", " | ", " ", "\u3000"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"])
def test_delimiters_and_encodings(read, delimiter, encoding):
    assert read(lines([HEADER, *PAIRS], delimiter).encode(encoding)) == PAIRS
    assert read.warnings == []


def test_big5_and_western_encodings(read):
    traditional = [("青松隊", "陳靜", "劉洋", "圖書館")]
    assert read(lines([("隊名", "選手一", "選手二", "單位"), *traditional]).encode("big5")) == traditional
    assert read("陳靜 劉洋".encode("big5"))[0][1:3] == ("陳靜", "劉洋")
    assert read("Team,Player 1,Player 2\nAces,Zoë Müller,José Díaz".encode("cp1252")) == [
        ("Aces", "Zoë Müller", "José Díaz", "")
    ]


def test_chinese_names_late_in_an_english_list(read):
    rows = [("Team", "Player 1", "Player 2"), *((f"Aces {n}", f"Jo Smith{n}", f"May Lee{n}") for n in range(900))]
    assert read(lines([*rows, PAIRS[0][:3]]).encode("gbk"))[-1] == (*PAIRS[0][:3], "")


def test_a_list_in_two_encodings_is_refused(read):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read(lines([HEADER, *PAIRS[:2]]).encode() + lines(PAIRS[2:]).encode("gbk"))


@pytest.mark.parametrize(
    "header",
    [
        ("队伍名称", "选手甲", "选手乙", "所在部门"),
        ("参赛队", "队长", "队员", "分工会"),
        ("战队名字（必填）", "1、您的姓名", "2、搭档的姓名", "3、您来自哪个学院？"),
        ("队 名", "姓 名", "姓 名", "单位名称"),
        ("Team name", "Your name", "Partner's name", "Department"),
        ("Name", "player_1", "player_2", "CLUB"),
    ],
)
def test_headers_in_any_usual_wording_and_order(read, header):
    assert read(lines([header, *PAIRS])) == PAIRS
    assert read(lines([(row[3], row[1], row[2], row[0]) for row in (header, *PAIRS)])) == PAIRS


def test_the_first_player_stays_first(read):
    assert read(lines([row[::-1] for row in (HEADER, *PAIRS)])) == PAIRS


def test_a_survey_with_a_title_notes_and_phone_numbers(read):
    rows = [["冬季杯报名表"], [], ["序号", "提交时间", "微信昵称", "姓名", "队员1电话", "搭档", "部门"]]
    rows += [
        [n, "2026/11/3 9:01", "小鱼", f"{a}（队长）", "13800000000", f"{b} 139-0000-0000", unit]
        for n, (_, a, b, unit) in enumerate(PAIRS, 1)
    ]
    rows += [[4, "", ""], [], ["合计", "3"], ["备注：周五截止"]]
    assert read(lines(rows)) == UNNAMED
    assert read.warnings == []


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        *((f"周明{between}林悦", "周明,林悦") for between in ("、", " / ", "，", "；", "&", "+", " ", "\n", "和", "-")),
        ("周 明 林\u3000悦", "周明,林悦"),
        ("周 明  许晓岚", "周明,许晓岚"),
        ("欧阳 雪 林 悦", "欧阳雪,林悦"),
        ("李和平", "李和平"),
        ("阿依古丽·买买提 林悦", "阿依古丽·买买提,林悦"),
        ("Mary-Jane Li and Wang Wei", "Mary-Jane Li,Wang Wei"),
    ],
)
def test_names_in_one_cell(cell, names):
    assert ",".join(words_in(cell)) == names


@pytest.mark.parametrize("repeated", [True, False])
def test_a_row_for_each_player(read, repeated):
    rows = [("队名", "姓名", "单位")]
    for name, first, second, unit in PAIRS:
        rows += [(name, first, unit), (name, second, unit) if repeated else ("", second, "")]
    assert read(lines(rows)) == PAIRS


def test_players_by_pair_number_or_else_in_turn(read):
    players = [(n, player, row[3]) for n, row in enumerate(PAIRS, 1) for player in row[1:3]]
    assert (
        read(lines([("组号", "姓名", "单位"), *sorted(players, key=lambda row: row[1] in "许晓岚林悦高文")])) == UNNAMED
    )
    assert read(lines([("姓名", "单位"), *(row[1:] for row in players)])) == UNNAMED
    assert all("two rows in turn" in warning for warning in read.warnings) and len(read.warnings) == 2


def test_no_header(read):
    assert read(lines([(n, *row) for n, row in enumerate(PAIRS, 1)], "\t")) == PAIRS
    assert read.warnings == ["The list has no header, so its columns were guessed."]


def test_a_group_chat(read):
    chat = "#接龙\n12月26日升级比赛\n例 张三 李四\n\n1. 青松队：周 明、许晓岚（图书馆）\n"
    chat += "2、对对碰 欧阳雪 林悦 校医院 13800000000\n③校医院 东风 马俊杰/高文\n4. \n请大家准时到场！"
    assert read(chat, "chat.txt") == PAIRS
    assert len(read.warnings) == 1 and "“对对碰” may be" in read.warnings[0]


def test_a_later_sheet_with_a_two_row_header_and_merged_cells_under_a_wrong_ending(read, tmp_path):
    rows = [["报名表"], ["队名", "队员1", None, "队员2", None, "单位"], [None, "姓名", "电话", "姓名", "电话"]]
    rows += [[name, first, 13800000000, second, None, unit] for name, first, second, unit in PAIRS]
    workbook(tmp_path / "list.csv", [[["填表说明"], ["请填第二张表"]], rows], ["A1:F1", "B2:C2", "D2:E2", "F5:F6"])
    assert read() == PAIRS


def test_xls_ods_and_a_web_page_called_xls(read, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("名单")
    for r, row in enumerate([HEADER, *PAIRS], 2):
        for c, value in enumerate(row, 1):
            sheet.write(r, c, value)
    book.save(tmp_path / "list.xls")
    assert read(name="list.xls") == PAIRS

    document = opendocument.OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(listing := table.Table(name="名单"))
    for row in [HEADER, *PAIRS]:
        listing.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(odf_text.P(text=value))
    document.save(tmp_path / "list.ods")
    assert read(name="list.ods") == PAIRS

    page = "".join("<tr>" + "".join(f"<td>{value}&nbsp;</td>" for value in row) + "</tr>" for row in [HEADER, *PAIRS])
    assert read(f"<html><table>{page}</table></html>", "page.xls") == PAIRS


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_template_reads_back(read, tmp_path, language):
    write_workbook([signup_template("冬季杯")], language, path := tmp_path / "template.xlsx")
    book = openpyxl.load_workbook(path)
    for r, row in enumerate(PAIRS, 5):
        for c, value in enumerate(row, 2):
            book.active.cell(r, c, value)
    book.save(path)
    assert (read(name="template.xlsx"), read.warnings) == (PAIRS, [])


def test_repeats_and_namesakes_are_flagged_but_kept(read):
    rows = [*PAIRS, ("", "许晓岚", "周 明", "图书"), ("新队", "高文", "何志", "")]
    assert len(read(lines([HEADER, *rows]))) == 5
    assert read.warnings == [
        "Row 5: 许晓岚 / 周明 seems to be listed twice (Row 2).",
        "Row 6: 高文 is also named elsewhere (Row 4): a namesake, or a repeat?",
        "“图书” and “图书馆” may be one unit.",
    ]


def test_pairs_already_in_the_event_are_left_out_with_a_warning(read):
    assert (
        read(lines([HEADER, *PAIRS]), entered=[Entrant(7, "青松", players=players_named(("许晓岚", "周明")))])
        == PAIRS[1:]
    )
    assert "entered already (Pair 7)" in read.warnings[0]


def test_only_spellings_of_one_unit_are_offered():
    assert similar_units(["财务", "财务处", "一车间", "二车间", "IT部", "ｉｔ部", "IT部"]) == {
        "财务": "财务处",
        "ｉｔ部": "IT部",
    }


def numbered(count):
    return lines([HEADER, *((f"队{n}", f"甲{n}", f"乙{n}", "") for n in range(count))])


def test_4000_pairs(read):
    assert len(read(numbered(4000))) == 4000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\r\n", "empty"),
        (lines([HEADER]), "Nobody was found"),
        (numbered(4097), r"limit of 4096 pairs\.$"),
        (numbered(30_000), r"limit of 10000 rows\.$"),
        (lines([HEADER, *[["周明"] * 170] * 3000]), r"limit of 100000 cells\.$"),
        (lines(["周明"] * (150 + n % 41) for n in range(3000)), r"limit of 100000 cells\.$"),
        (lines([HEADER, ["周明"] * 40_000]), "Row 2: .*limit of 10000 characters"),
        ("<table>" + "<tr><td>周明" * 10_001, r"limit of 10000 rows\.$"),
        (b" " * (20 * 1024 * 1024 + 1), "limit of 20 MB"),
        (lines([HEADER, ("长" * 201, "甲", "乙")]), "Row 2: .*limit is 200"),
        (lines([HEADER, ('"青松', "甲", "乙"), *PAIRS]), "quotation mark in line 2"),
        (lines([HEADER, *PAIRS]).encode()[:-4], "cut off in line 4"),
        (b"%PDF-1.7", "copy the names"),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or cut off"),
    ],
    ids=range(15),
)
def test_refusals(read, content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


@pytest.mark.parametrize(
    "listed",
    [
        "1.周明 许晓岚\n2欧阳雪 林悦\n3 马俊杰 搭档 高文",
        "1.周明 许晓岚 2.欧阳雪➕林悦 3.马俊杰。高文",
        "周明 许晓岚；欧阳雪 林悦；马俊杰 高文",
        "1. 周六上午八点签到\n2. 地点在二楼\n1. 周明 许晓岚\n2. 欧阳雪 林悦\n3. 马俊杰 高文",
        "序号,参赛人员,\n例,张三,李四\n1,周明,许晓岚\n2,欧阳雪,林悦\n3,马俊杰,高文\n填表人：,赵敏,钱进",
        "科室,甲,乙\n,周明,许晓岚\n,欧阳雪,林悦\n,马俊杰,高文",
        "代表队,运动员姓名\n图书馆,周明\n图书馆,许晓岚\n校医院,欧阳雪\n校医院,林悦\n校医院,马俊杰\n校医院,高文",
    ],
)
def test_lists_of_other_shapes(read, listed):
    assert [pair[1:3] for pair in read(listed)] == [pair[1:3] for pair in PAIRS]


def test_first_and_last_names(read):
    assert read("First name;Last name;Partner first name;Partner last name\nJo;Smith;May;Lee")[0][1:3] == (
        "Jo Smith",
        "May Lee",
    )


def test_no_mix_of_names_and_stray_lines_breaks_the_reader():
    chance, stray = random.Random(1), ["·", "Lee2", "13800138000", "猛虎队", "周明 许晓岚", "1.", "——", "", "2. 林悦"]
    lists = [["·", "Lee2", "13800138000", "猛虎队", "猛虎队"], *(chance.choices(stray, k=5) for _ in range(200))]
    for each in lists:
        pairs = [line.players for line in lines_of(pasted_list("\n".join(each))[0])]
        assert not any("138" in name for players in pairs for name in players)
