"""What a file's first bytes say it is. Reading them cannot alter somebody else's database."""

from pathlib import Path
from typing import NamedTuple


class Header(NamedTuple):
    sqlite: bool
    application_id: int | None


def header_of(path: Path) -> Header:
    with path.open("rb") as file:
        start = file.read(72)
    sqlite = start.startswith(b"SQLite format 3\0")
    return Header(sqlite, int.from_bytes(start[68:72], "big") if sqlite else None)
