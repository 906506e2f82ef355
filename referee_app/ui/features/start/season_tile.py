"""The club's season on the start screen."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QTimer

from referee_app.language.i18n import Words, joined, text
from referee_app.language.refusal import Refusal
from referee_app.system.progress import Cancelled
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import LineLabel, Tile
from referee_app.ui.kit.widgets.roles import tall

_LEADERS = 3
# Reading a season needs modules that the start screen does not. They have been preloaded by this time.
_AFTER_STARTING_MILLISECONDS = 800
# Events that are still unread after this long count as they were, until the season is opened.
_MOST_SECONDS_READING = 0.1


class SeasonTile(Tile):
    """It has only the name of the season's file until the screen has been painted, and then also its leaders."""

    def __init__(self, window: Shell, path: Path, *, starting: bool) -> None:
        self.leaders = LineLabel(text("Season table"), "muted")
        super().__init__(path.stem, self.leaders, partial(window.show_season, path), "standings")
        self.path = path
        tall(self)
        QTimer.singleShot(_AFTER_STARTING_MILLISECONDS if starting else 0, self, self._read)

    def _read(self) -> None:
        from referee_app.desk.seasons.season_desk import SeasonDesk
        from referee_app.values.points import number_text

        try:
            desk = SeasonDesk(self.path)
        except Refusal:
            self.leaders.say(text("The season cannot be opened"))
            return
        deadline = monotonic() + _MOST_SECONDS_READING

        def stop_if_slow(_: float) -> None:
            if monotonic() > deadline:
                raise Cancelled

        with suppress(Cancelled):
            desk.refresh(stop_if_slow)
        name = desk.season.name or self.path.stem
        self.heading.say(name)
        self.setAccessibleName(tr(name))
        leaders: list[Words] = []
        for row in desk.table.rows[:_LEADERS]:
            points = number_text(row.points)
            leaders.append(text("{rank}. {name}, {points} pts", rank=row.rank, name=row.member.name, points=points))
        if leaders:
            self.leaders.say(joined(leaders, "  ·  "))
        else:
            self.leaders.say(text("No finished events yet"))
