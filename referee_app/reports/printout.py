"""What a printout is, and the ways of making one from a function that writes a report."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from referee_app.event.snapshot import Snapshot
from referee_app.formats.scored import ScoredStage
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.reports import occasions as when
from referee_app.reports.audience import for_the_hall
from referee_app.reports.report import Report


class Scope(NamedTuple):
    """Which round, table or stage a sheet is about. None means the current round or stage, or every table.

    `order` is how the pairings by pair are sorted.
    """

    round: int | None = None
    table: int | None = None
    stage: int | None = None
    order: Literal["number", "name"] | None = None


Occasion = Callable[[Snapshot], bool]
StageList = Callable[[Snapshot], list[ScoredStage]]
# This writes one paper for all the divisions that it is given. A plain event is a single division.
FormalPaper = Callable[[Sequence[Snapshot]], Report | list[Report]]


def _every_stage(snapshot: Snapshot) -> list[ScoredStage]:
    return snapshot.stages


class Printout(NamedTuple):
    """Something to print or export. `build` gives its reports, and `offered` says when it has something to show.

    `asks` names the parts of a scope that it reads. If one is the stage, `stages` lists the choices, likeliest first.
    It may be passed round, in whatever kind of file, unless it is marked as the referee's `record`.
    With `picture`, the window also offers it as a picture for a phone.
    A formal paper has `build_for_all`. The window also offers it as a Word file, and for all the divisions at once.
    """

    title: Words
    build: Callable[[Snapshot, Scope], list[Report]]
    offered: Occasion = when.always
    asks: tuple[str, ...] = ()
    stages: StageList = _every_stage
    record: bool = False
    picture: bool = False
    build_for_all: Callable[[Sequence[Snapshot]], list[Report]] | None = None

    @property
    def is_formal(self) -> bool:
        return self.build_for_all is not None

    def make(self, snapshot: Snapshot, scope: Scope) -> list[Report]:
        """Build its reports from as much of the event as their readers may see."""
        if self.record:
            return self.build(snapshot, scope)
        return self.build(for_the_hall(snapshot), scope)

    def make_for_all(self, divisions: Sequence[Snapshot]) -> list[Report]:
        """Build one formal paper for these divisions, from as much of each as its readers may see."""
        assert self.build_for_all is not None
        return self.build_for_all([for_the_hall(division) for division in divisions])


def formal(title: Words, write: FormalPaper, offered: Occasion, *, picture: bool = False) -> Printout:
    """Make a printout of a formal paper, which divisions can share. It leaves out a round that is still a draft."""

    def build_for_all(divisions: Sequence[Snapshot]) -> list[Report]:
        written = write([division.without_draft for division in divisions])
        if isinstance(written, Report):
            return [written]
        return written

    def build(snapshot: Snapshot, scope: Scope) -> list[Report]:
        return build_for_all([snapshot])

    return Printout(title, build, offered, picture=picture, build_for_all=build_for_all)


def of_event(
    title: Words, make: Callable[[Snapshot], Report], offered: Occasion, *, record: bool = False, picture: bool = False
) -> Printout:
    """Make a printout of one report about the whole event. It leaves out a round that is still a draft."""

    def build(snapshot: Snapshot, scope: Scope) -> list[Report]:
        return [make(snapshot.without_draft)]

    return Printout(title, build, offered, record=record, picture=picture)


def of_round(
    title: Words, make: Callable[[Snapshot, int | None], Report], offered: Occasion, *, picture: bool = False
) -> Printout:
    """Make a printout of one report about a round, which may be a draft."""

    def build(snapshot: Snapshot, scope: Scope) -> list[Report]:
        return [make(snapshot, scope.round)]

    return Printout(title, build, offered, ("round",), picture=picture)


def of_stage(
    title: Words,
    make: Callable[[Snapshot, int | None], Report],
    offered: Occasion,
    stages: StageList = _every_stage,
    *,
    draft: bool = False,
) -> Printout:
    """Make a printout of one report about a stage, which also suits a picture.

    With `draft`, it shows a draw that is not yet published.
    """

    def build(snapshot: Snapshot, scope: Scope) -> list[Report]:
        if scope.stage is not None and not 0 <= scope.stage < len(snapshot.stages):
            raise Refusal(text("There is no stage {number}.", number=quoted(scope.stage + 1)))
        if not draft:
            snapshot = snapshot.without_draft
        return [make(snapshot, scope.stage)]

    return Printout(title, build, offered, ("stage",), stages, picture=True)
