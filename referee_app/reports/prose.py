"""The blocks of which a report's prose is made: headings, paragraphs, the closing and attachments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee_app.language.i18n import Words, joined, listed, text, text_in
from referee_app.language.widths import display_width
from referee_app.values.tables import Table

# This stands for whatever the app was not told, and is filled in by hand or in Word.
BLANK = "_" * 10

# These are the sizes of type in a formal paper, in points. An office knows them as 二号, 四号, 小四, 五号 and 小五.
TITLE_SIZE = 22
PROSE_SIZE = 14
TABLE_SIZES = (12, 10.5, 9)
NOTE_SIZE = 10.5
# A table goes down to 六号 only if that keeps its paper to one page.
ONE_PAGE_SIZES = (*TABLE_SIZES, 7.5)
# A line of prose is this many points below the last.
PROSE_PITCH = 24
MARGIN_MM = 22
# A cell has so many points above and below its words. Small type is for saving room, so it has less.
CELL_AIR = {12: 3.7, 10.5: 3.0, 9: 1.6, 7.5: 1.0}
ABOVE_A_SIGNATURE = 10
# A seal is pressed over the lines of the closing, and needs so many points above them.
_ROOM_FOR_A_SEAL = 34
# A line of a title holds so many letters, of which a Chinese character takes two.
_TITLE_LETTERS = 40
# A Chinese title has no spaces. It reads well if it is broken beside a quotation, or after a year or an edition.
_BETWEEN_PHRASES = re.compile(r"(?=[“（《])|(?<=[”）》届 ])|(?<=[0-9]年)(?!度)")


@dataclass(frozen=True)
class Heading:
    """The heading of a section. Its words include its number, if it has one."""

    words: Words


@dataclass(frozen=True)
class Paragraph:
    """Running text, of which a formal paper indents the first line.

    A `line` is not indented, as in a form or a list of names. A `note` is small print.
    """

    words: Words
    kind: Literal["prose", "line", "note"] = "prose"


@dataclass(frozen=True)
class Closing:
    """The foot of a formal paper. Each of the `signers` gets a place to sign.

    The `lines` say who issues the paper and when. They stand on the right, with room for a seal.
    """

    lines: Sequence[Words]
    signers: Sequence[Words] = ()

    @property
    def places_to_sign(self) -> list[Words]:
        """The lines to sign on. Two signers share one, so that a short paper keeps to its page."""
        places = [joined([signer, BLANK], " ") for signer in self.signers]
        return [joined(places[at : at + 2], "    ") for at in range(0, len(places), 2)]

    @property
    def room_for_the_seal(self) -> int:
        """The points to leave above the `lines`. A line to sign on is empty on the right, and so leaves most of it."""
        if self.signers:
            return _ROOM_FOR_A_SEAL - PROSE_PITCH
        return _ROOM_FOR_A_SEAL


@dataclass(frozen=True)
class Attachment:
    """The start of an attachment, which is on a new page. The blocks after it belong to it."""

    title: Words

    @property
    def label(self) -> Words:
        return text("Attachment")


@dataclass(frozen=True)
class Contents:
    """A list of the reports that are bound behind this one, each with the number of its first page."""


Block = Heading | Paragraph | Table | Closing | Attachment | Contents


def or_blank(words: Words) -> Words:
    """Return the words or, if there are none, a visible blank."""
    return words or BLANK


def listed_in_prose(items: Sequence[Words]) -> Words:
    """List the items as running text does, with "and" before the last."""
    if len(items) < 2:
        return listed(items)
    return text_in("in prose", "{others} and {last}", others=listed(items[:-1]), last=items[-1])


def title_lines(title: str) -> list[str]:
    """Break a title that is too long for one line in two, between phrases. If that cannot be done, it stays whole."""
    if not _TITLE_LETTERS < display_width(title) <= 2 * _TITLE_LETTERS:
        return [title]
    ways = []
    for gap in _BETWEEN_PHRASES.finditer(title):
        halves = [title[: gap.start()].strip(), title[gap.start() :].strip()]
        longer = max(map(display_width, halves))
        if longer <= _TITLE_LETTERS:
            ways.append((longer, halves))
    if not ways:
        return [title]
    _, most_even = min(ways)
    return most_even


def lines_of_prose(block: Block) -> list[Words]:
    """Return what a block says, for a medium that has only plain lines and lays its tables out by itself."""
    if isinstance(block, Heading | Paragraph):
        return [block.words]
    if isinstance(block, Closing):
        return [*block.places_to_sign, *block.lines]
    if isinstance(block, Attachment):
        return [block.label, block.title]
    return []
