"""What the divisions of an event say as one, in the papers that come before play."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict, replace

from referee_app.event.arrangements import Regulations
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, listed, render, text, text_in
from referee_app.reports.handouts.issuing import details_of
from referee_app.reports.prose import Block, Heading, Paragraph


def shared_event(divisions: Sequence[Snapshot]) -> Event:
    """Return the first division's event, with each detail from the first of the divisions that gives it."""
    said = {}
    for name in Regulations.__struct_fields__:
        values = [getattr(division.event.regulations, name) for division in divisions]
        said[name] = next(filter(None, values), values[0])
    return replace(divisions[0].event, regulations=Regulations(**said), **asdict(details_of(divisions)))


def once_or_by_division(divisions: Sequence[Snapshot], write: Callable[[Snapshot], Sequence[Words]]) -> list[Block]:
    """Give the paragraphs once if all divisions have the same, and otherwise under the names of those that do."""
    alike: dict[tuple[str, ...], list[Snapshot]] = {}
    for division in divisions:
        in_english = tuple(render(words, "en") for words in write(division))
        alike.setdefault(in_english, []).append(division)
    # Either all have a heading or none has. Otherwise one division's words would stand under another's heading.
    are_short = all(len(paragraphs) == 1 for paragraphs in alike)
    blocks: list[Block] = []
    for group in alike.values():
        paragraphs = list(write(group[0]))
        names = listed(division.event.division for division in group)
        if len(alike) > 1 and are_short:
            paragraphs = [text("{who}: {what}", who=names, what=paragraphs[0])]
        elif len(alike) > 1:
            blocks.append(Heading(text_in("heading", "({divisions})", divisions=names)))
        blocks += map(Paragraph, paragraphs)
    return blocks


def typed_lines(typed: str) -> list[str]:
    """Return the lines that the organiser typed, without the blank ones."""
    return [line.strip() for line in typed.splitlines() if line.strip()]
