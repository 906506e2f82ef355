"""Tractor as a `Game`: two fixed sides climb a ladder of levels."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import to_builtins
from msgspec.structs import replace

from referee_app.games.game import F, Facts, Sheet
from referee_app.games.results import Outcome, Result
from referee_app.games.seats import OTHER, SIDE_OF, Side
from referee_app.games.tractor.checks import check_entry
from referee_app.games.tractor.discipline import TractorDiscipline
from referee_app.games.tractor.entries import Disqualification, TractorEntry, needs_dealer
from referee_app.games.tractor.family import TractorFamily
from referee_app.games.tractor.fines import check_fines, fine_numbers_in, unplaced, with_fines_matched
from referee_app.games.tractor.paper import TractorPaper
from referee_app.games.tractor.rules import Rules
from referee_app.games.tractor.rules_text import SETTINGS
from referee_app.games.tractor.sheet import Position, TractorSheet, fold, outcome_at, play
from referee_app.games.tractor.words import TractorWords
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal
from referee_app.values.settings import Settings

if TYPE_CHECKING:
    from referee_app.games.guide import Guide
    from referee_app.games.judge import Judge

_USUAL = Rules()
_SINCE_FORMAT_3 = ("nobody_declares", "throw_fine", "warnings_to_lose", "warnings_counted")


class Tractor(TractorFamily, frozen=True, tag="tractor"):
    ENTRIES: ClassVar[Any] = TractorEntry
    ENTRIES_KEY: ClassVar[str] = "deals"
    HAS_HOLDER: ClassVar[bool] = True

    @property
    def title(self) -> Words:
        return text("Tractor")

    @property
    def partnered(self) -> bool:
        return True

    @property
    def allows_draws(self) -> bool:
        return self.rules.equal_levels == "draw"

    @property
    def settings(self) -> Settings:
        return SETTINGS

    @property
    def values(self) -> Any:
        return self.rules

    @property
    def idle_settings(self) -> set[str]:
        if self.rules.warnings_to_lose is None and self.rules.warnings_counted != _USUAL.warnings_counted:
            return {"warnings_counted"}
        return set()

    @property
    def for_a_mark(self) -> object:
        """A rule that format 2 did not have counts only once it is used, so that an upgrade keeps confirmations."""
        game = to_builtins(self)
        for name in _SINCE_FORMAT_3:
            if getattr(self.rules, name) == getattr(_USUAL, name):
                del game["rules"][name]
        return game

    def in_stage(self, max_deals: int | None, holder_wins: bool | None) -> Self:
        if max_deals is None and holder_wins is None:
            return self
        rules = self.rules
        if max_deals:
            rules = replace(rules, max_deals=max_deals)
        if holder_wins:
            rules = replace(rules, equal_levels="holder")
        elif holder_wins is not None:
            rules = replace(rules, equal_levels="draw")
        return replace(self, rules=rules)

    def public(self) -> dict[str, object]:
        return {"rules": self.rules}

    @property
    def discipline(self) -> TractorDiscipline:
        return TractorDiscipline(self.rules)

    @property
    def words(self) -> TractorWords:
        return TractorWords(self.rules)

    @property
    def paper(self) -> TractorPaper:
        return TractorPaper(self.rules)

    @property
    def judge(self) -> "Judge":
        from referee_app.games.tractor.questions import TractorJudge

        return TractorJudge(self.rules)

    def guide(self) -> "Guide":
        from referee_app.games.tractor.guide import DealGuide

        return DealGuide(self.rules)

    def check_entry(self, entry: TractorEntry) -> None:
        check_entry(self.rules, entry)

    def check_facts(self, facts: Facts) -> None:
        if facts.fines or fine_numbers_in(facts.entries):
            check_fines(self.rules, facts.fines, facts.entries)
        if facts.first_dealer is None and not self.rules.ON_POINTS and any(map(needs_dealer, facts.entries)):
            raise Refusal(text("Deals cannot be scored without the first dealer."), "first_dealer")

    def fold(self, facts: Facts) -> TractorSheet:
        return fold(self.rules, facts.first_dealer, facts.entries)

    def outcome_at(self, sheet: TractorSheet) -> Outcome:
        return outcome_at(self.rules, sheet.position)

    def holder(self, sheet: TractorSheet) -> Side | None:
        if sheet.position.dealer is None:
            return None
        return SIDE_OF[sheet.position.dealer]

    def with_entry(self, facts: F, index: int, entry: TractorEntry, *, mend: bool) -> F:
        earlier = facts.entries[:index]
        later = facts.entries[index:]
        if mend:
            later = later[1:]
        position = fold(self.rules, facts.first_dealer, earlier).position
        entry = with_fines_matched(self.rules, position, entry, unplaced(facts.fines, (*earlier, *later)))
        result = facts.result
        if isinstance(entry, Disqualification) and not mend:
            result = self._result_after(facts, entry)
        return replace(facts, entries=(*earlier, entry, *later), result=result)

    def without_entry(self, facts: F, index: int) -> F:
        return replace(facts, entries=(*facts.entries[:index], *facts.entries[index + 1 :]))

    def _result_after(self, facts: Facts, ruling: Disqualification) -> Result | None:
        """A result signed before a disqualification gives way to it; one that already allows for it stays."""
        if facts.result is None:
            return None
        signed = self.finals.signed(facts.result)
        if signed.forfeit:
            return facts.result
        if signed.figures is None:
            return Result(winner=OTHER[ruling.disqualify])
        if facts.entries:
            by_the_sheet = play(self.rules, self.fold(facts).position, ruling).after
            if signed == outcome_at(self.rules, by_the_sheet):
                return facts.result
        as_signed = Position(None, (signed.figures[0], signed.figures[1]))
        ns, ew = play(self.rules, as_signed, ruling).after.steps
        return Result((self.finals.final(ns), self.finals.final(ew)), OTHER[ruling.disqualify])


def sheet_of(sheet: Sheet) -> TractorSheet:
    """Return the sheet as Tractor's, for code that is only ever given Tractor."""
    assert isinstance(sheet, TractorSheet)
    return sheet
