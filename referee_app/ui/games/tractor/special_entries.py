"""The entries that are not ordinary deals: void, awarded, adjusted, disqualified."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import entrant_name, side_name
from referee_app.event.warned_sides import loss_due, warnings_text
from referee_app.games.seats import SEATS_OF, SIDE_NAMES, SIDES
from referee_app.games.tractor.checks import accounted_for
from referee_app.games.tractor.entries import (
    Adjustment,
    Award,
    Disqualification,
    Intervention,
    Penalty,
    TractorEntry,
    Void,
    penalties_of,
)
from referee_app.games.tractor.explain import consequence, penalty_text
from referee_app.games.tractor.family import rules_of
from referee_app.games.tractor.sheet import Position, play
from referee_app.language.i18n import Words, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.language.spelling import tidy
from referee_app.ui.kit.look.language import caption, tr
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Field
from referee_app.ui.kit.widgets.layouts import Part, row
from referee_app.values.tables import signed

INTERVENTIONS: dict[type, Words] = {
    Void: text("Void deal"),
    Award: text("Award the deal"),
    Adjustment: text("Move a side's level"),
    Disqualification: text("Disqualify a pair"),
}
AWARDS = {
    ("attackers", "wrong_bottom"): text("Wrong bottom: to the attackers"),
    ("attackers", "wrong_dealer"): text("The wrong partner took the bottom: to the attackers"),
    ("attackers", "concealment"): text("Declarers concealed a failure to follow: to the attackers"),
    ("declarers", "concealment"): text("Attackers concealed a failure to follow: to the declarers"),
    ("attackers", "wrong_hand"): text("A declarer had too many or too few cards: to the attackers"),
    ("declarers", "wrong_hand"): text("An attacker had too many or too few cards: to the declarers"),
    ("attackers", "other"): text("Another offence by the declarers: to the attackers"),
    ("declarers", "other"): text("Another offence by the attackers: to the declarers"),
}
_VOIDS = {True: text("Nobody declared"), False: text("Misdeal")}
DEALER_FIRST = text("Say who dealt first, and then press Wrong bottom again.")


def wrong_bottom_button(pressed: Callable[[], object]) -> Button:
    button = Button(text("Wrong bottom"), pressed, "quiet")
    button.block(None, text("The bottom had the wrong number of cards, so the deal goes to the attackers."))
    return button


def intervention_title(kind: type, at: AtTable) -> Words:
    if kind is Disqualification and at.match.has_single_partners:
        return text("Disqualify a player or a side")
    return INTERVENTIONS[kind]


def blank_intervention(kind: type, at: AtTable, penalties: tuple[Penalty, ...]) -> Intervention:
    """Return the entry that its dialog starts from. Fines already typed stay on record with a void or awarded deal."""
    if kind is Void:
        return Void(True, penalties=penalties, undeclared=rules_of(at.game).nobody_declares == "deal_passes")
    if kind is Award:
        return Award("attackers", "wrong_bottom", penalties)
    if kind is Adjustment:
        return Adjustment("ns", -1)
    referee = at.snapshot.event.chief_referee
    due = loss_due(at.snapshot, at.scored)
    if due:
        # The rule costs the side this match, and not its place in the event.
        return Disqualification(due.side, tr(warnings_text(due.warnings)), referee, stays=True)
    return Disqualification("ns", approved_by=referee)


def moves_choice(reach: int, recorded: int) -> Choice:
    """Offer every move within a ladder of `reach` levels, and the `recorded` one, which a file may have beyond it."""
    moves = {*range(-reach, reach + 1), recorded} - {0}
    return Choice({move: signed(move) for move in sorted(moves, reverse=True)})


class InterventionDialog(Dialog):
    """The dialog starts from `intervention`, and hands the finished entry to `store`.

    `store` returns False if the referee backed out.
    """

    def __init__(
        self,
        parent: QWidget,
        at: AtTable,
        position: Position,
        intervention: Intervention,
        store: Callable[[TractorEntry], bool],
    ) -> None:
        super().__init__(parent, intervention_title(type(intervention), at), text("Record"), width=600)
        self._at = at
        self._position = position
        self._given = intervention
        self.side = Choice({side: joined([SIDE_NAMES[side], side_name(at.then, at.match, side)]) for side in SIDES})
        self.side.setMaximumWidth(556)
        self.award = Choice(AWARDS)
        advice = text("If concealment still paid, add levels afterwards with “Move a side's level”.")
        self._concealment_advice = Label(advice, "muted", wrap=True)
        self.undeclared = Choice(_VOIDS)
        self.levels = moves_choice(len(rules_of(at.game).ladder), getattr(intervention, "levels", 1))
        self.reason = Field()
        if isinstance(intervention, Award):
            self.reason.setText(intervention.note)
        else:
            self.reason.setText(intervention.reason)
        self.approved_by = Field()
        self.leaves = QCheckBox(caption(text("The pair leaves the event, and gets no final place")))
        # Single players made the side for one match, so the referee says which of them leave the event.
        self.who_leaves = Choice()
        self.who_leaves.setMaximumWidth(556)
        self.side.currentIndexChanged.connect(self._offer_leavers)
        self._offer_leavers()
        self.keep_fines = QCheckBox(caption(text("Keep its fines on record")))
        self.keep_fines.setChecked(True)
        self.fields = {"reason": self.reason, "approved_by": self.approved_by, "only": self.who_leaves}
        self.preview = Callout()
        self.add(*self._parts(), self.preview)
        for choice in (self.side, self.award, self.undeclared, self.levels):
            choice.currentIndexChanged.connect(self._update)
        self.attempt = lambda: store(self._finished_entry())
        self._update()

    def _parts(self) -> list[Part]:
        intervention = self._given
        parts: list[Part] = []
        match intervention:
            case Void():
                self.undeclared.put(intervention.undeclared)
                if intervention.undeclared or rules_of(self._at.game).nobody_declares == "deal_passes":
                    parts.append(labelled(text("What happened"), self.undeclared))
                else:
                    parts.append(Label(text("After a misdeal, or when nobody declares."), "muted"))
                parts.append(labelled(text("Reason (optional)"), self.reason))
            case Award():
                self.award.put((intervention.award, intervention.reason or "other"))
                parts += [
                    labelled(text("What happened"), self.award),
                    labelled(text("In your own words (only for the referee's record)"), self.reason),
                    self._concealment_advice,
                ]
            case Adjustment():
                self.side.put(intervention.adjust)
                self.levels.put(intervention.levels)
                move = row((labelled(self._side_title, self.side), 3), (labelled(text("Up or down"), self.levels), 1))
                parts += [move, labelled(text("Reason"), self.reason)]
            case Disqualification():
                self.side.put(intervention.disqualify)
                self.approved_by.setText(intervention.approved_by)
                self.leaves.setChecked(not intervention.stays)
                parts += [
                    labelled(self._side_title, self.side),
                    labelled(text("Reason"), self.reason),
                    labelled(text("Approved by"), self.approved_by),
                ]
                if self._at.match.has_single_partners:
                    # A new disqualification puts nobody out until the referee has chosen.
                    if intervention.stays or intervention in self._at.match.entries:
                        self.who_leaves.put(intervention.leaving)
                    parts.append(labelled(text("Who leaves the event, and gets no final place"), self.who_leaves))
                elif self._at.snapshot.event.is_tournament:
                    parts.append(self.leaves)
        fines = penalties_of(intervention)
        if fines:
            parts += [self.keep_fines, Label(listed(map(penalty_text, fines)), "muted", wrap=True)]
        return parts

    def _entry(self) -> Intervention:
        reason = tidy(self.reason.text())
        fines: tuple[Penalty, ...] = ()
        if self.keep_fines.isChecked():
            fines = penalties_of(self._given)
        match self._given:
            case Void():
                return Void(True, reason, fines, self.undeclared.get())
            case Award():
                role, why = self.award.get()
                return Award(role, why, fines, reason)
            case Adjustment():
                return Adjustment(self.side.get(), self.levels.get(), reason)
            case Disqualification():
                return self._disqualification(reason)

    def _disqualification(self, reason: str) -> Disqualification:
        ruling = Disqualification(self.side.get(), reason, tidy(self.approved_by.text()))
        if not self._at.match.has_single_partners:
            return replace(ruling, stays=not self.leaves.isChecked())
        leaving = self.who_leaves.get()
        if not leaving:
            return replace(ruling, stays=True)
        if len(leaving) == 1:
            return replace(ruling, only=leaving[0])
        return ruling

    def _finished_entry(self) -> Intervention:
        entry = accounted_for(self._entry())
        if self.who_leaves.isVisible() and self.who_leaves.get() is None:
            raise Refusal(text("Say who leaves the event."), "only")
        return entry

    @property
    def _side_title(self) -> Words:
        if self._at.match.has_single_partners:
            return text("Which side")
        return text("Pair")

    def _offer_leavers(self) -> None:
        at = self._at
        seats = SEATS_OF[self.side.get()]
        leavers: dict[object, Words] = {None: text("Choose")}
        for seat in seats:
            leavers[(seat,)] = text("Only {name}", name=entrant_name(at.then, at.match.entrant_at(seat)))
        self.who_leaves.offer(leavers | {seats: text("Both partners"), (): text("Nobody: they lose only this match")})

    def _update(self) -> None:
        at = self._at
        entry = self._entry()
        if isinstance(entry, Award):
            self._concealment_advice.setVisible(entry.reason == "concealment")
        rules = rules_of(at.game)
        scored = play(rules, self._position, entry)
        words = consequence(rules, scored)
        if scored.shows_levels:
            words = joined([words, at.game.words.score_line(scored.after.steps)])
        if at.match.result is None:
            self.preview.tell(words, "good" if scored.counts else "warn")
            return
        was = at.outcome_text()
        new = at.match
        mending = self._given in at.match.entries
        if not mending:
            new = at.game.with_entry(at.match, len(at.match.entries), entry, mend=False)
        if new.result != at.match.result:
            now = at.outcome_text(new)
            self.preview.tell(text("The entered result, {was}, becomes {now}.", was=was, now=now), "warn")
        else:
            self.preview.tell(joined([words, text("the entered result, {result}, still counts", result=was)]), "warn")
