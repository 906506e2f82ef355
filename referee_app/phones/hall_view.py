"""The event as the whole hall may see it, with what every phone would otherwise work out again."""

from functools import cached_property

from referee_app.event.outcome import FinalPlace, OpenTie, final_places, open_tie, places_so_far
from referee_app.event.snapshot import Snapshot
from referee_app.phones.seating import ComingRound, coming_rounds
from referee_app.reports.audience import for_the_hall


class HallView:
    """A view is made anew when a result changes, and not for each deal, so it knows nothing of matches in play."""

    def __init__(self, whole: Snapshot) -> None:
        self._whole = whole

    @cached_property
    def snapshot(self) -> Snapshot:
        return for_the_hall(self._whole)

    @cached_property
    def places_so_far(self) -> dict[int, int]:
        return places_so_far(self.snapshot)

    @cached_property
    def final_places(self) -> dict[int, FinalPlace]:
        return {place.number: place for place in final_places(self.snapshot)}

    @cached_property
    def open_tie(self) -> OpenTie | None:
        return open_tie(self.snapshot)

    @cached_property
    def coming_rounds(self) -> list[ComingRound]:
        if self.open_tie and self.open_tie.at_cut:
            # Nobody knows yet who is in them.
            return []
        return coming_rounds(self.snapshot)
