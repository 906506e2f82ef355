"""The forms that start a season's next event: a club night, or the final."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from referee_app.desk.change import Change
from referee_app.event.checks.whole import check_event
from referee_app.event.model import Event
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import text
from referee_app.play.entrants import SEATED
from referee_app.system.progress import Cancelled
from referee_app.ui.features.start.new_event_form import NewEventForm
from referee_app.ui.features.start.occasions import CLUB_NIGHT, OCCASIONS
from referee_app.ui.kit.club.finalists_dialog import USUAL_FINALISTS, FinalistsDialog
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.shell import Shell


class ClubNightForm(NewEventForm):
    def __init__(self, window: Shell, season: Path) -> None:
        super().__init__(window)
        self._season = season
        self.occasions.put(OCCASIONS.index(CLUB_NIGHT))

    def _create(self) -> Path:
        path = super()._create()
        self._window.preferences.remember_season_of(path, self._season)
        return path


class FinalForm(ClubNightForm):
    """Before the event is made, the organiser sees who the finalists are. It may be of any kind of occasion."""

    def _follow_occasion(self) -> None:
        super()._follow_occasion()
        expected = USUAL_FINALISTS
        if self._occasion is not CLUB_NIGHT:
            expected //= SEATED
        self.formats.pairs.put(expected)

    def _suggested_name(self) -> str:
        return f"{tr(text('Season final'))} {date.today()}"

    def submit(self, *, building: bool = False) -> None:
        with suppress(Cancelled):
            super().submit(building=building)

    def _event(self) -> Event:
        blank = super()._event()
        check_event(blank)
        kept: list[Change] = []
        if not FinalistsDialog(self, self._season, Snapshot(blank), kept.append).run():
            raise Cancelled
        return kept[0].event
