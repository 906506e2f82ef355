"""Reports as one HTML page that needs no other file, no script and no network.

Each table is in the page twice: drawn for a laptop or a printer, and stacked for a phone. The style sheet shows one.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from referee_app.language.i18n import Language, text
from referee_app.paths import RESOURCES
from referee_app.reports.prose import Block, Closing, Paragraph, lines_of_prose
from referee_app.reports.render.web.laptop import drawn_table, drawn_tree
from referee_app.reports.render.web.phone import stacked_table
from referee_app.reports.render.web.phone_bracket import listed_tree
from referee_app.reports.render.web.words import WebWords, anchor
from referee_app.reports.report import Report, Subject
from referee_app.system.files import written
from referee_app.system.progress import Tick, unwatched
from referee_app.values.tables import Table

_LANGUAGE_TAGS = {"zh": "zh-CN", "en": "en"}
_LISTS = {"team": text("Teams"), "pair": text("Pairs")}


def write_web_page(reports: Sequence[Report], language: Language, target: Path, tick: Tick = unwatched) -> None:
    page = web_page_html(reports, language, tick)
    with written(target) as scratch:
        scratch.write_text(page + "\n", encoding="utf-8")


def web_page_html(reports: Sequence[Report], language: Language, tick: Tick = unwatched) -> str:
    return "\n".join(_Page(reports, language, tick).parts())


class _Page:
    """The page has a section for each report on the event, and then a view of each pair or team, under its name."""

    def __init__(self, reports: Sequence[Report], language: Language, tick: Tick) -> None:
        self._sections = [report for report in reports if report.subject is None]
        self._views = [(report.subject, report) for report in reports if report.subject]
        self._words = WebWords(language, [subject for subject, _ in self._views])
        self._find = text("Find your pair")
        self._advice = text("Tap a name to see its matches. The names are in alphabetical order, by pinyin.")
        if any(subject.kind == "player" for subject, _ in self._views):
            self._find = text("Find your name")
            self._advice = text(
                "Tap a name to see that player's rounds. The names are in alphabetical order, by pinyin."
            )
        if any(subject.kind == "member" for subject, _ in self._views):
            self._find = text("Find your name")
            self._advice = text(
                "Tap a name to see that person's events. The names are in alphabetical order, by pinyin."
            )
        self._tick = tick
        self._reports_done = 0

    def parts(self) -> Iterator[str]:
        words = self._words
        first = self._sections[0]
        yield f'<!DOCTYPE html>\n<html lang="{_LANGUAGE_TAGS[words.language]}">'
        yield '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        # An iPhone would otherwise offer to ring a row of figures.
        yield '<meta name="format-detection" content="telephone=no, date=no">'
        yield f"<title>{words.say(first.event)}</title>"
        yield f"<style>\n{(RESOURCES / 'web_page.css').read_text(encoding='utf-8')}</style></head>"
        yield f'<body><header id="top"><h1>{words.prose(first.event)}</h1><p>{words.prose(first.details)}</p>'
        yield from self._contents()
        yield "</header><main>"
        for index, report in enumerate(self._sections):
            yield f'<section id="s{index}"><h2>{words.say(report.name)}</h2>'
            yield from self._report(report)
            yield f"{self._back_to_top()}</section>"
        yield from self._list_of_names()
        exported = text("Exported {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}")
        yield f"</main><footer>{words.prose(exported)}</footer></body></html>"

    def _contents(self) -> Iterator[str]:
        if len(self._sections) == 1:
            return
        say = self._words.say
        links = "".join(f'<a href="#s{index}">{say(report.name)}</a>' for index, report in enumerate(self._sections))
        yield "<nav>"
        if self._views:
            yield f'<a class="find" href="#pairs">{say(self._find)}</a>'
        yield f'<span class="on-laptop">{links}</span>'
        # On a phone the links would fill the first screen, so they are folded away.
        yield f'<details class="on-phone"><summary>{say(text("Contents"))}</summary>{links}</details></nav>'

    def _back_to_top(self) -> str:
        return f'<a class="to-top" href="#top">{self._words.say(text("Back to the top"))}</a>'

    def _report(self, report: Report) -> Iterator[str]:
        self._tick(self._reports_done / (len(self._sections) + len(self._views)))
        self._reports_done += 1
        words = self._words
        yield f"<p>{words.prose(report.status)}</p>"
        for block in report.blocks:
            yield from self._block(block)
        if report.bracket:
            yield from _both_ways(drawn_tree(words, report.bracket), listed_tree(words, report.bracket))
        for note in report.notes:
            yield f"<p>{words.prose(note)}</p>"

    def _block(self, block: Block) -> Iterator[str]:
        words = self._words
        if isinstance(block, Table):
            if block.caption:
                yield f"<h3>{words.prose(block.caption)}</h3>"
            if block.rows:
                yield from _both_ways(drawn_table(words, block), stacked_table(words, block))
            else:
                yield f"<p>{words.say(text('None.'))}</p>"
            return
        for line in lines_of_prose(block):
            if isinstance(block, Paragraph):
                yield f'<div class="opening">{words.prose(line)}</div>'
            elif isinstance(block, Closing):
                yield f'<div class="closing">{words.prose(line)}</div>'
            else:
                yield f"<h3>{words.prose(line)}</h3>"

    def _list_of_names(self) -> Iterator[str]:
        if not self._views:
            return
        say = self._words.say
        yield f'<section id="pairs"><h2>{say(self._find)}</h2><p>{say(self._advice)}</p>'
        kinds = dict.fromkeys(subject.kind for subject, _ in self._views)
        for kind in kinds:
            if "team" in kinds:
                yield f"<h3>{say(_LISTS[kind])}</h3>"
            for subject, report in self._views:
                if subject.kind == kind:
                    yield from self._view(subject, report)
        yield f"{self._back_to_top()}</section>"

    def _view(self, subject: Subject, report: Report) -> Iterator[str]:
        """Yield a pair's or a team's name, and the report that it opens.

        The report follows its `details` rather than being inside it, since an old browser opens none for a link.
        The style sheet shows it either when a link leads here or when its name is tapped.
        """
        words = self._words
        name = f"{words.prose(subject.name)}<small>{words.prose(subject.players)}</small>"
        yield f'<div class="subject" id="{anchor(subject)}"><details><summary>{name}</summary></details>'
        yield '<div class="view">'
        yield from self._report(report)
        yield f"{self._back_to_top()}</div></div>"


def _both_ways(on_laptop: Iterator[str], on_phone: Iterator[str]) -> Iterator[str]:
    yield '<div class="on-laptop">'
    yield from on_laptop
    yield '</div><div class="on-phone">'
    yield from on_phone
    yield "</div>"
