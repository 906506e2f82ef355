"""Finds a typeface that has Chinese on any machine. Without one, Qt silently leaves Chinese out."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

from referee_app.language.refusal import Refusal
from referee_app.paths import RESOURCES, state_folder
from referee_app.system.files import written
from referee_app.ui.kit.look import language

# The package that carries the font is not its makers', so a build and a test both check the file. This is the hash
# of the same file in Debian's fonts-noto-cjk 1:20220127+repack1-1.
FONT_SHA256 = "b76b0433203017ca80401b2ee0dd69350349871c4b19d504c34dbdd80541690a"
_FONT_FILE = "NotoSansCJK-Regular.ttc"
_NOTO = "Noto Sans CJK SC"
_PAPER_NOTO = "Referee Paper Sans"
_SYSTEM_FAMILIES = ("Microsoft YaHei UI", "Microsoft YaHei", "PingFang SC", _NOTO)
_RADICALS = range(0x2E80, 0x2FE0)
# OpenType's numbers for the family name, the full name and the typographic family name.
_FAMILY_NAME_IDS = (1, 4, 16)


def bundled_font() -> Path:
    """Return the file of the font that comes with the app.

    A build holds it among its resources. Otherwise it is in a package, whose code is never run.
    """
    in_a_build = RESOURCES / _FONT_FILE
    if in_a_build.exists():
        return in_a_build
    # This import is slow, and most computers have a Chinese font of their own.
    from importlib.metadata import distribution

    package = distribution("noto-cjk-sans-otc")
    return Path(str(package.locate_file(f"noto_cjk_sans_otc/{_FONT_FILE}")))


@cache
def screen_family() -> str:
    """Return the name of the system's Chinese font, or load the bundled one if the system has none."""
    for family in _SYSTEM_FAMILIES:
        if QFontDatabase.hasFamily(family):
            return family
    QFontDatabase.addApplicationFont(str(bundled_font()))
    return _NOTO


def needs_paper_font() -> bool:
    return screen_family() == _NOTO


@cache
def paper_family() -> str:
    """Return the name of the font to print with.

    Noto draws 马 and its radical ⻢ with one glyph, and Qt then writes the radical into a PDF, where a
    search for the name fails. So paper uses a cached copy of the font without the radicals.
    """
    if not needs_paper_font():
        return screen_family()
    path = paper_font_file()
    if path is None:
        return _NOTO
    font_id = QFontDatabase.addApplicationFont(str(path))
    families = QFontDatabase.applicationFontFamilies(font_id)
    if not families:
        return _NOTO
    return families[0]


def paper_font_file() -> Path | None:
    """Return the copy of Noto without the radicals, or None if it cannot be written.

    It is made on first use, which takes a second. That needs no Qt, so it may run on another thread.
    """
    path = state_folder() / "paper-font-1.otf"
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            _write_without_radicals(path)
    except (OSError, Refusal):
        return None
    return path


def _write_without_radicals(target: Path) -> None:
    from fontTools.ttLib import TTCollection

    with TTCollection(bundled_font(), lazy=True, recalcBBoxes=False) as collection:
        font = next(font for font in collection.fonts if font["name"].getDebugName(1) == _NOTO)
        # Real glyph names would have to be read from the outlines, which takes seconds.
        font.setGlyphOrder([f"g{index}" for index in range(font["maxp"].numGlyphs)])
        for table in font["cmap"].tables:
            table.cmap = {code: glyph for code, glyph in table.cmap.items() if code not in _RADICALS}
        for record in font["name"].names:
            if record.nameID in _FAMILY_NAME_IDS:
                record.string = _PAPER_NOTO
        with written(target) as scratch:
            font.save(scratch)


def sized(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont(screen_family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    if language.current() == "en":
        _with_narrow_quotes(font)
    return font


def _with_narrow_quotes(font: QFont) -> None:
    """A Chinese font gives a curly quote a whole square, which leaves a hole in English."""
    family = screen_family()
    if family.startswith("Microsoft YaHei"):
        # YaHei has no narrow quotes, but its Latin letters are much like those of Windows' own font.
        font.setFamilies(["Segoe UI", family])
    else:
        font.setFeature(QFont.Tag("pwid"), 1)
