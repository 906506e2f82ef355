"""Recording the referee's decision on a tie that no tie-break settles."""

from PySide6.QtWidgets import QCheckBox, QWidget

from referee_app.desk.preparing.details import new_seed
from referee_app.desk.running.qualifying import decide_tie
from referee_app.event.awards import award_at
from referee_app.event.describe import table_of_tie
from referee_app.event.names import competitor_name
from referee_app.event.outcome import OpenTie, final_places, open_tie
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.tournament.lots import by_chance
from referee_app.ui.kit.look.language import caption, tr
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Field
from referee_app.ui.kit.widgets.layouts import column, row, scrolling


def decide_open_tie(parent: QWidget, opened: OpenEvent) -> None:
    tie = open_tie(opened.snapshot)
    if tie:
        TieDialog(parent, opened, tie).run()


def _places_at_stake(snapshot: Snapshot, tie: OpenTie) -> list[int]:
    """Return the final places that the tie decides, if there are prize tiers and nobody else shares those places."""
    if not snapshot.event.awards or tie.at_cut:
        return []
    places = final_places(snapshot)
    held = [final.place for final in places if final.number in tie.pairs]
    if not held:
        return []
    holders = {final.number for final in places if held[0] <= final.place <= held[-1]}
    if holders != set(tie.pairs):
        return []
    return list(range(held[0], held[0] + len(held)))


def _how_many_go_on(snapshot: Snapshot, tie: OpenTie) -> int:
    if tie.round:
        return 1
    if not tie.at_cut:
        return 0
    next_stage = snapshot.stages[tie.stage + 1]
    return len([number for number in tie.pairs if number in next_stage.members])


def _fates(snapshot: Snapshot, tie: OpenTie, at_stake: list[int]) -> list[Words]:
    """Say what each position in the decided order brings: a prize, going on, or just the position."""
    fates: list[Words] = []
    if at_stake:
        for place in at_stake:
            award = award_at(snapshot.event.awards, place)
            if award:
                fates.append(joined([f"{place}.", award.name], " "))
            else:
                fates.append(joined([f"{place}.", text("No prize")], " "))
        return fates
    going_on = _how_many_go_on(snapshot, tie)
    for position in range(1, len(tie.pairs) + 1):
        if position <= going_on:
            fates.append(text("{n}. Goes on", n=position))
        else:
            fates.append(f"{position}.")
    return fates


def _introduction(snapshot: Snapshot, tie: OpenTie) -> Words:
    if tie.round:
        return text("These teams have ended level in round {round}, and one must go on.", round=tie.round)
    if snapshot.stages[tie.stage].bracket:
        return text("These got equally far in the knock-out. Put them in the order decided.")
    table = table_of_tie(snapshot, tie)
    if table:
        return text("These did equally well at table {table}. Put them in the order decided.", table=table)
    groups = {standing.group for standing in snapshot.standings(tie.stage) if standing.number in tie.pairs}
    if len(groups) > 1:
        return text("These did equally well in their groups. Put them in the order decided.")
    return text("These are equal on match points and on every tie-break. Put them in the order decided.")


class TieDialog(Dialog):
    def __init__(self, parent: QWidget, opened: OpenEvent, tie: OpenTie) -> None:
        super().__init__(parent, text("Decide the tie"), text("Record"), width=560)
        self._opened = opened
        self._tie = tie
        self._order = list(tie.pairs)
        snapshot = opened.snapshot
        at_stake = _places_at_stake(snapshot, tie)
        listing = self._listing(_fates(snapshot, tie, at_stake))

        self.shared = QCheckBox(caption(text("They share the place")))
        self.shared.toggled.connect(listing.setDisabled)
        if tie.at_cut:
            self.shared.hide()
        shared_prize = Label("", "muted", wrap=True)
        shared_prize.hide()
        if at_stake:
            best_award = award_at(snapshot.event.awards, at_stake[0])
            if best_award:
                shared_prize.say(text("Then each of them gets “{award}”.", award=best_award.name))
                self.shared.toggled.connect(shared_prize.setVisible)

        self.reason = Field(hint=text("For example: an extra deal, or cutting the cards"))
        self.fields["reason"] = self.reason
        self.add(
            Label(_introduction(snapshot, tie), "muted", wrap=True),
            listing,
            row(Button(text("Draw lots"), self._draw, "chip", "lots"), self.shared, None),
            shared_prize,
            labelled(text("How it was decided"), self.reason),
        )
        self.attempt = self._record
        self._show()

    def _listing(self, fates: list[Words]) -> QWidget:
        """Make a line for each position, with a choice of who takes it."""
        names = {number: competitor_name(self._opened.snapshot, number) for number in self._tie.pairs}
        labels = [LineLabel(fate) for fate in fates]
        self.places: list[Choice] = []
        lines = []
        for position, label in enumerate(labels):
            widest = max(other.sizeHint().width() for other in labels)
            label.setFixedWidth(min(220, widest + 12))
            choice = Choice(names)
            choice.setAccessibleName(label.text())
            choice.activated.connect(lambda _, position=position: self._move_to(position))
            self.places.append(choice)
            lines.append(row(label, (choice, 1)))
        listing = scrolling(column(*lines, None))
        listing.setFixedHeight(42 * min(len(lines), 6))
        return listing

    def _record(self) -> bool:
        change = decide_tie(
            self._opened.snapshot,
            self._tie.stage,
            self._order,
            self.reason.text(),
            shared=self.shared.isChecked(),
            in_round=self._tie.round,
        )
        return self._opened.do(change)

    def _show(self) -> None:
        for choice, number in zip(self.places, self._order, strict=True):
            choice.put(number)

    def _move_to(self, place: int) -> None:
        number = self.places[place].get()
        self._order.remove(number)
        self._order.insert(place, number)
        self._show()

    def _draw(self) -> None:
        self._order = by_chance(new_seed(), self._order)
        self.shared.setChecked(False)
        self.reason.setText(tr(text("Lots drawn by the app")))
        self._show()
