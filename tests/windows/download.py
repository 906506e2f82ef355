"""The zip and the installer in dist, used as a referee would, in folders with Chinese and a space in their names."""

import json
import os
import re
import subprocess
import winreg
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import docx
import openpyxl
import pefile
import pypdf
import pytest

from referee_app import __version__
from referee_app.paths import SAMPLES
from tests.phones.hall import fetch, switched_on
from tests.windows.desktop import bare_environment, choose_file, in_front, press, run, until, window, words_in_front
from tests.windows.firewall import pretend_firewall

DIST = Path(__file__).parents[2] / "dist"
SETUP = DIST / f"Tractor-Referee-{__version__}-setup.exe"
WINDOW, COMMAND = "Tractor Referee.exe", "referee.exe"
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\TractorReferee"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "工会 软件"
    with ZipFile(DIST / f"Tractor-Referee-{__version__}-portable.zip") as packed:
        packed.extractall(folder)
    return folder / "Tractor Referee"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(made := tmp_path / "冬季 比赛"))
    made.mkdir()
    return made


def test_a_round_in_the_window_from_the_list_to_the_workbook(app, folder):
    event, names, results = folder / "冬季 杯.tractor", folder / "报名 表.xlsx", folder / "成绩 表.xlsx"
    book = openpyxl.Workbook()
    book.active.append(["队名", "队员1", "队员2", "单位"])
    for name in "甲乙丙丁":
        book.active.append([f"{name}队", f"张{name}", f"李{name}", f"{name}学院"])
    book.save(names)
    run(app / COMMAND, "new", event, "--name", "冬季杯", "--rounds", "3")

    def stage():
        return json.loads(run(app / COMMAND, "show", event, "--json"))["stages"][0]

    with window([app / WINDOW, event], "冬季杯 – 拖拉机裁判台"):
        press("<Ctrl+I>"), choose_file("报名表", names), in_front("导入")
        press("<Ctrl+Return>"), in_front("冬季杯")
        press("<Ctrl+Return><Ctrl+Return>")
        until(lambda: stage()["rounds"])
        press("1\n85\n2\n39\n")
        until(lambda: all(match["result"] for match in stage()["rounds"][0]["matches"]))
        press("<Ctrl+Return><Ctrl+Return>")
        until(lambda: len(stage()["rounds"]) == 2)
        press("1\n64\n2\n74\n")
        until(lambda: all(match["result"] for match in stage()["rounds"][1]["matches"]))
        press("<Ctrl+E>"), choose_file("Excel", results)
        until(results.exists)

    first, second = (each["matches"] for each in stage()["rounds"])
    assert [match["result"]["winner"] for match in first] == ["ns", "ew"]
    assert {second[0]["ns"], second[0]["ew"]} == {first[0]["ns"], first[1]["ew"]}
    cells = {cell for sheet in openpyxl.load_workbook(results) for row in sheet.values for cell in row}
    assert {"甲队", "乙队", "丙队", "丁队"} <= cells
    assert not list(folder.glob("state/*.log"))


def test_pairing_that_needs_the_matching_library(app, folder):
    """Three of four pairs share a unit, so no pairing is free of clashes. The build leaves out its numpy."""
    rows = ["队员1,队员2,单位", *(f"张{name},李{name},{'图书馆' if name != '丁' else '工会'}" for name in "甲乙丙丁")]
    (names := folder / "名单.csv").write_text("\n".join(rows), encoding="gbk")
    run(app / COMMAND, "new", event := folder / "赛.tractor")
    run(app / COMMAND, "roster", names, "--into", event)
    assert len(json.loads(run(app / COMMAND, "pair", event, "--json"))["matches"]) == 2


def test_every_kind_of_export(app, folder):
    sample = app / "_internal" / "referee_app" / "sample_events" / "three-deck-swiss.json"
    leader = json.loads(run(app / COMMAND, "show", sample, "--json"))["stages"][0]["standings"][0]["name"]
    for ending in ("pdf", "png", "html", "docx", "json"):
        run(app / COMMAND, "export", sample, folder / f"名次 表.{ending}", "--report", "standings")
    assert leader in pypdf.PdfReader(folder / "名次 表.pdf").pages[0].extract_text()
    assert leader in docx.Document(folder / "名次 表.docx").element.xml
    run(app / COMMAND, "export", sample, folder / "秩序 册.docx", "--report", "booklet")
    assert leader in docx.Document(folder / "秩序 册.docx").element.xml
    assert leader in (folder / "名次 表.html").read_text(encoding="utf-8")
    assert (folder / "名次 表.png").read_bytes().startswith(b"\x89PNG")


def page_at(url):
    """None while nothing listens there."""
    try:
        return fetch(url).words
    except ConnectionError:
        return None


def test_the_window_starts_the_server_for_phones_and_ends_it(app, folder, monkeypatch):
    monkeypatch.setenv("REFEREE_LOOPBACK", "1")
    run(app / COMMAND, "export", SAMPLES / "two-deck-mid-round.json", event := folder / "手机 报分.tractor")
    pair = json.loads(run(app / COMMAND, "show", event, "--json"))["stages"][0]["standings"][0]
    card = switched_on(event)[pair["number"]]
    assert page_at(card) is None
    with window([app / WINDOW, event], "– 拖拉机裁判台"):
        assert pair["name"] in until(lambda: page_at(card))
    assert page_at(card) is None
    assert not list(folder.glob("state/*.log"))


def test_it_serves_the_pages_for_phones(app, folder):
    run(app / COMMAND, "export", SAMPLES / "two-deck-mid-round.json", event := folder / "手机 报分.tractor")
    pair = json.loads(run(app / COMMAND, "show", event, "--json"))["stages"][0]["standings"][0]
    command = [app / COMMAND, "serve", event, "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=bare_environment()) as server:
        try:
            cards = {card["number"]: card["url"] for card in json.loads(server.stdout.readline())["pairs"]}
            assert pair["name"] in fetch(cards[pair["number"]]).words
        finally:
            server.kill()


def test_the_window_opens_in_english_too(app, folder):
    with window([app / WINDOW, "--lang", "en", SAMPLES / "three-stages.json"], "– Tractor Referee"):
        press("<Ctrl+P>"), in_front("Print")
        press("<Esc>")
    assert not list(folder.glob("state/*.log"))


@pytest.mark.parametrize("name", [WINDOW, COMMAND, SETUP])
def test_each_program_has_the_icon_and_the_version(app, name):
    with pefile.PE(app / name) as program:
        (table,) = next(part.StringTable for part in program.FileInfo[0] if hasattr(part, "StringTable"))
        assert table.entries[b"ProductVersion"].decode() == __version__
        (icons,) = [kind for kind in program.DIRECTORY_ENTRY_RESOURCE.entries if kind.id == 3]
        assert len(icons.directory.entries) == 8


def test_the_licences_come_with_it(app):
    licences = (app / "Licences.txt").read_text(encoding="utf-8")
    assert licences == (app / "_internal/referee_app/docs/licences.txt").read_text(encoding="utf-8")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in licences and "SIL OPEN FONT LICENSE" in licences.upper()
    listed, titled = licences.split("\n\n")[0].splitlines(), re.findall("^======== (.+) ========$", licences, re.M)
    assert {"python", "vc14_runtime", "openssl", "SQLAlchemy", "pyinstaller"} <= {line.split()[0] for line in listed}
    # SQLite is in the public domain, and the other two have the LGPL.
    assert {line.split()[0] for line in listed if line not in titled} == {
        "libsqlite",
        "PySide6_Essentials",
        "shiboken6",
    }


def registered(key, name=""):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def test_installing_upgrading_and_uninstalling(folder):
    target = folder / "我的 程序"
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/拖拉机裁判台.lnk")

    def installed():
        return sorted(path.relative_to(target) for path in target.rglob("*"))

    # NSIS takes a folder last and without quotes.
    assert subprocess.call(f'"{SETUP}" /S /D={target}') == 0
    assert shortcut.exists() and registered(LISTING, "DisplayVersion") == __version__
    fresh = installed()
    run(target / COMMAND, "new", event := target / "决赛 日.tractor", "--name", "决赛日")

    # Wine ignores a user's own associations, so this does by hand what Explorer would.
    assert registered(r"Software\Classes\.season") == "TractorReferee.Season"
    kind = registered(r"Software\Classes\.tractor")
    double_click = registered(rf"Software\Classes\{kind}\shell\open\command").replace("%1", str(event))
    (left_over := target / "_internal" / "from an older version.dll").touch()
    with window(double_click, "决赛日"):
        before = installed()
        assert subprocess.call([SETUP, "/S"]) == 2
        assert subprocess.call(f'"{target / "Uninstall.exe"}" /S _?={target}') == 2
        assert installed() == before

    assert subprocess.call([SETUP, "/S"]) == 0
    assert not left_over.exists() and installed() == sorted([*fresh, Path(event.name)])
    assert "决赛日" in run(target / COMMAND, "show", event)

    kept = {path: path.read_bytes() for path in [event, *folder.glob("state/**/*.*")]}
    # The uninstaller hands over to a copy of itself, and returns at once.
    subprocess.check_call(registered(LISTING, "UninstallString") + " /S")
    until(lambda: registered(LISTING, "DisplayName") is None)
    assert installed() == [Path(event.name)] and not shortcut.exists()
    assert registered(r"Software\Classes\.tractor") is None
    assert registered(r"Software\Classes\.season") is None
    assert len(kept) > 1 and all(path.read_bytes() == held for path, held in kept.items())


@pytest.fixture
def firewall(folder):
    with pretend_firewall(folder) as pretended:
        yield pretended


def showing(words):
    until(lambda: words in words_in_front())


@contextmanager
def installing(target):
    """Goes through the installer's pages as far as its question about the firewall."""
    with subprocess.Popen(f'"{SETUP}" /D={target}') as installer:
        try:
            showing("即将为当前用户安装")
            press("\n")
            showing("是否允许选手的手机")
            yield
            showing("完成")
        finally:
            # Finishing would open the app.
            installer.kill()


def uninstall(target):
    subprocess.check_call(f'"{target / "Uninstall.exe"}" /S _?={target}')


def test_the_installer_opens_the_firewall_and_the_uninstaller_closes_it(folder, firewall):
    target = folder / "工会 & 软件"
    program = str(target / WINDOW)
    another_program = {"name": "Other", "action": "allow", "program": r"C:\other.exe"}
    left_by_cancelling = {"name": "tractor referee.exe", "action": "block", "program": program}
    firewall.set_rules([another_program, left_by_cancelling])
    with installing(target):
        press("\n")
    ours = {"name": "Tractor Referee", "dir": "in", "action": "allow", "protocol": "TCP", "profile": "any"}
    assert firewall.rules() == [another_program, ours | {"program": program}]
    uninstall(target)
    assert firewall.rules() == [another_program]


def test_the_installer_says_when_the_firewall_would_not_open(folder, firewall):
    firewall.refuse_changes()
    with installing(target := folder / "程序"):
        press("\n")
        showing("防火墙没有放行")
        press("\n")
    assert (target / WINDOW).exists()
    uninstall(target)


def test_the_firewall_is_left_alone_unless_the_answer_is_yes(folder, firewall):
    with installing(target := folder / "程序"):
        press("<Tab>\n")
    subprocess.check_call([SETUP, "/S"])
    assert firewall.rules() == []
    uninstall(target)
