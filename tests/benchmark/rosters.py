"""The largest sign-up list that is taken, and some that are past a limit."""

import zipfile

import openpyxl

_HEADER = ("队名", "队员1", "队员2", "单位")


def _rows(pairs):
    yield _HEADER
    yield from ((f"队{n}", f"甲{n}", f"乙{n}", f"单位{n % 50}") for n in range(pairs))


def _csv(path, pairs):
    path.write_text("\n".join(map(",".join, _rows(pairs))), encoding="utf-8")


def _xlsx(path, pairs):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in _rows(pairs):
        sheet.append(row)
    book.save(path)


def _inflating(path, megabytes):
    row = b"<row><c><v>1</v></c></row>"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", row * ((megabytes << 20) // len(row)))


# What it is, how to make it, and the exit status expected.
LISTS = [
    ("4,000 pairs, xlsx: imported", lambda path: _xlsx(path, 4000), 0),
    ("4,097 pairs, xlsx: refused", lambda path: _xlsx(path, 4097), 2),
    ("100,000 pairs, xlsx: refused", lambda path: _xlsx(path, 100_000), 2),
    ("19 MB of CSV: refused", lambda path: _csv(path, 470_000), 2),
    ("25 MB of CSV: refused", lambda path: _csv(path, 620_000), 2),
    ("190 MB unpacked: refused", lambda path: _inflating(path, 190), 2),
    ("210 MB unpacked: refused", lambda path: _inflating(path, 210), 2),
]
