"""Which encoding a text file is in. General guessers fail on a short list of names."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from referee_app.i18n import text
from referee_app.refusal import Refusal
from referee_app.rosters.names import SURNAMES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Each encoding keeps its everyday characters in one block.
_EVERYDAY: dict[str, Callable[[bytes], bool]] = {
    "gb18030": lambda code: len(code) == 2 and (0xB0 <= code[0] <= 0xD7 or code[0] in (0xA1, 0xA3)) and code[1] >= 0xA1,
    "cp950": lambda code: b"\xa1\x40" <= code <= b"\xc6\x7e",
}
_SAMPLE = 4000
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    decoded = _guess(data)
    if decoded is None or len(_CONTROL.findall(decoded[:_SAMPLE])) > 2:
        raise not_a_list()
    return decoded


def not_a_list() -> Refusal:
    return Refusal(
        text("This is not a spreadsheet or a text list. If it is a document, copy the names out of it and paste them.")
    )


def _guess(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _strictly(data, encoding)
    start = data[:_SAMPLE].rstrip(b"\0")
    # In UTF-16 every line end has a zero byte beside it; a stray zero elsewhere is only padding.
    if b"\0" in start and 2 * len(re.findall(rb"\n\0|\0\n", start)) >= start.count(b"\n"):
        units = {start[at : at + 2] for at in range(0, len(start), 2)}
        little = b"\n\0" in units or (b"\0\n" not in units and start[1::2].count(0) > start[::2].count(0))
        return _strictly(data, "utf-16-le" if little else "utf-16-be")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    # A file that is UTF-8 but for a broken byte must not be taken for something else.
    lenient = data[: 16 * _SAMPLE].decode("utf-8", "replace")
    if len(re.findall("[\u4e00-\u9fff]", lenient)) > 4 * lenient.count("\ufffd"):
        return _strictly(data, "utf-8")
    readings = []
    for encoding in _EVERYDAY:
        with suppress(UnicodeDecodeError):
            decoded = data.decode(encoding)
            readings.append((_likeness(decoded, encoding), decoded))
    likeness, best = max(readings, key=lambda reading: reading[0], default=(0.0, None))
    # Western accents stand alone among ASCII letters; Chinese comes in runs.
    western = not re.search(rb"[\x80-\xff]{3}", data[: 16 * _SAMPLE])
    return data.decode("cp1252", "replace") if western and likeness < 0.8 else best


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(text("The text is broken or cut off in line {line}.", line=line)) from None


def _likeness(decoded: str, encoding: str) -> float:
    foreign = [char for char in decoded[:_SAMPLE] if not char.isascii()]
    everyday = _EVERYDAY[encoding]
    score = sum(everyday(char.encode(encoding, "replace")) + (char in SURNAMES) for char in foreign)
    return score / max(len(foreign), 1)
