"""The only way for words into the web page: as escaped text, which may lead to a pair's or a team's view."""

import re
from collections import defaultdict
from collections.abc import Iterable
from html import escape

from referee_app.language.i18n import Language, render_alone
from referee_app.language.printable import printable
from referee_app.reports.columns import NUMBER, PAIR, TEAM
from referee_app.reports.report import Subject, TreeLine
from referee_app.values.tables import Table

# A browser may break a line at the dash in 3-0-1, 5–8 or a date. A longer run might not fit on a line at all.
_NUMBER_WITH_DASHES = re.compile(r"(?<![\w-])\d{1,4}(?:[-–]\d{1,3}){1,2}(?![\d-])", re.ASCII)


def anchor(subject: Subject) -> str:
    return f"{subject.kind}-{subject.number}"


class WebWords:
    """Turns words into HTML in one language. `subjects` are the pairs and teams that have a view on the page."""

    def __init__(self, language: Language, subjects: Iterable[Subject] = ()) -> None:
        self.language = language
        self._named = defaultdict[str, list[Subject]](list)
        for subject in subjects:
            self._named[subject.name].append(subject)

    def say(self, words: object) -> str:
        return escape(printable(render_alone(words, self.language)))

    def prose(self, words: object) -> str:
        """Say something that may wrap, though not within a number."""
        return _NUMBER_WITH_DASHES.sub(r'<span class="whole">\g<0></span>', self.say(words))

    def cell(self, table: Table, row: int, column: int) -> str:
        """Say a table's cell. The name of a pair or a team becomes a link to its view."""
        subject = self._subject_of(table, row, column)
        if subject:
            return self._link(subject)
        return self.say(table.columns[column].show(table.rows[row][column], self.language))

    def name_in_bracket(self, line: TreeLine) -> str:
        """Say who stands on a line of a bracket, as a link to their view once the seat is filled."""
        for subject in self._named.get(render_alone(line.name, self.language), []):
            if subject.number == line.number:
                return self._link(subject)
        return self.prose(line.name)

    def _link(self, subject: Subject) -> str:
        return f'<a href="#{anchor(subject)}">{self.say(subject.name)}</a>'

    def _subject_of(self, table: Table, row: int, index: int) -> Subject | None:
        """Return the pair or team that a cell names, if there is exactly one."""
        column = table.columns[index]
        cells = table.rows[row]
        name = cells[index]
        holds_names = column.strong or column.title == TEAM.title
        if not holds_names or not isinstance(name, str):
            return None
        namesakes = self._named.get(name, [])
        if column.title == TEAM.title:
            namesakes = [subject for subject in namesakes if subject.kind == "team"]
        elif column.title == PAIR.title:
            namesakes = [subject for subject in namesakes if subject.kind == "pair"]
        # Two pairs may have one name. The number before it then tells them apart, and without one there is no link.
        if len(namesakes) > 1 and index > 0 and table.columns[index - 1].title == NUMBER.title:
            namesakes = [subject for subject in namesakes if subject.number == cells[index - 1]]
        if len(namesakes) != 1:
            return None
        return namesakes[0]
