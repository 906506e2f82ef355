"""Users' text without the characters that cannot be shown."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(value: str) -> str:
    """Replace the control characters, which a terminal would obey and a workbook cannot hold."""
    return _UNPRINTABLE.sub(_stand_in, value)


def _stand_in(unprintable: re.Match[str]) -> str:
    if unprintable[0].isspace():
        return " "
    return "\N{REPLACEMENT CHARACTER}"
