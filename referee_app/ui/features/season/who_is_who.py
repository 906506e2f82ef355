"""The dialogs in which the organiser says who is who. Nobody is joined or parted without one of them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_app.event.name_order import in_name_order
from referee_app.language.i18n import Words, counted, joined, listed, text
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.season.doubts import Doubt, with_people_identified
from referee_app.season.members import Appearance, Member
from referee_app.ui.features.season.dialogs import tick_box
from referee_app.ui.features.season.open_season import OpenSeason
from referee_app.ui.kit.widgets.basics import Button, Label, LineLabel, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.roles import named

_EVENTS_NAMED = 3


def _store(opened: OpenSeason, people: Sequence[Sequence[Appearance]], name: str = "") -> None:
    opened.change(
        partial(with_people_identified, people=people, name=name), text("Your answer is saved. Ctrl+Z takes it back.")
    )


def _appearances(member: Member) -> list[Appearance]:
    return list(member.appearances.values())


def _who(member: Member) -> Words:
    return joined([member.name, member.unit])


def _where_seen(member: Member) -> Words:
    """Name a member's latest events, each with a partner, by which people remember who it was."""
    events: list[Words] = []
    for event, _, player in _appearances(member)[-_EVENTS_NAMED:]:
        partner = None
        if player.partners:
            partner = text("with {partner}", partner=player.partners[0])
        events.append(joined([event.name, event.date, partner]))
    if len(member.appearances) > _EVENTS_NAMED:
        events.append(
            counted("and {n} earlier event", "and {n} earlier events", len(member.appearances) - _EVENTS_NAMED)
        )
    return joined(events, "\n")


class DoubtDialog(Dialog):
    """It asks which of some members with like names are one person. Cancelling leaves the question open."""

    def __init__(self, parent: QWidget, opened: OpenSeason, doubt: Doubt) -> None:
        super().__init__(parent, text("The same person, or not?"), text("Save"), width=680)
        self._opened = opened
        self._members = doubt.members
        self.add(Label(doubt.words, wrap=True))
        # For each member, this has the index of an earlier one who is the same person, or else None.
        self.same_as = [self._choice_for(index) for index in range(len(self._members))]
        for number, (member, choice) in enumerate(zip(self._members, self.same_as, strict=True), 1):
            about = column(
                LineLabel(joined([f"{number}.", _who(member)], " "), "heading"),
                Label(_where_seen(member), "muted", wrap=True),
                gap=2,
            )
            self.add(box(row((about, 1), choice, margins=10), "card"))
            choice.setVisible(len(self._members) > 2 and choice.count() > 1)
        self.spelling = Choice({member.name: member.name for member in self._members})
        self.spelling.put(max(self._members, key=lambda member: len(member.appearances)).name)
        spelling_box = box(labelled(text("If it is one person, the right spelling"), self.spelling))
        self.add(spelling_box)
        spelling_box.setVisible(self.spelling.count() > 1)
        self.attempt = self._save
        if len(self._members) == 2:
            self._ask_yes_or_no()

    def _choice_for(self, index: int) -> Choice:
        options: dict[int | None, Words] = {None: text("Another person")}
        for earlier in range(index):
            if not self._members[index].met(self._members[earlier]):
                options[earlier] = text("The same person as {number}", number=earlier + 1)
        return named(Choice(options), _who(self._members[index]))

    def _ask_yes_or_no(self) -> None:
        def answer(same_as: int | None) -> None:
            self.same_as[1].put(same_as)
            self.accept()

        # Neither answer is the default, so that a stray Enter decides nothing.
        self.confirm.hide()
        self.confirm.setDefault(False)
        self.buttons.addWidget(Button(text("Two different people"), partial(answer, None)))
        if self.same_as[1].count() > 1:
            self.buttons.addWidget(Button(text("One and the same person"), partial(answer, 0)))
        else:
            self.add(Label(text("They played in the same event, so they cannot be one person."), "muted", wrap=True))

    def _save(self) -> None:
        people: list[list[Appearance]] = []
        person_of: list[list[Appearance]] = []
        for member, choice in zip(self._members, self.same_as, strict=True):
            if choice.get() is None:
                people.append([])
                person_of.append(people[-1])
            else:
                person_of.append(person_of[choice.get()])
            person_of[-1].extend(_appearances(member))
        _store(self._opened, people, self.spelling.get())


def ask_to_join(parent: QWidget, opened: OpenSeason, member: Member) -> bool:
    """Ask under which other name a member has played. Return whether the two were joined."""
    dialog = Dialog(parent, text("Join with another name"), text("Count them as one"), width=560)
    members = opened.desk.table.members
    candidates = [Entrant(index, other.name) for index, other in enumerate(members) if not other.met(member)]
    options: dict[Member | None, Words] = {None: ""}
    for candidate in in_name_order(candidates):
        options[members[candidate.number]] = _who(members[candidate.number])
    other = Choice(options)
    seen = Label(role="muted", wrap=True)
    spelling = Choice({member.name: member.name})

    def show_other() -> None:
        chosen = other.get()
        if chosen:
            seen.say(_where_seen(chosen))
            spelling.offer({name: name for name in (member.name, chosen.name)})

    def join() -> None:
        if other.get() is None:
            raise Refusal(text("Choose the other name."))
        _store(opened, [_appearances(member) + _appearances(other.get())], spelling.get())

    other.currentIndexChanged.connect(show_other)
    only = text("Those who played in the same event as {name} are not offered.", name=member.name)
    dialog.add(Label(only, "muted", wrap=True), labelled(text("Also played as"), other), seen)
    dialog.add(labelled(text("The name to show"), spelling))
    dialog.attempt = join
    return dialog.run()


def ask_to_part(parent: QWidget, opened: OpenSeason, member: Member) -> bool:
    """Ask which of a member's events were somebody else's. Return whether they were parted."""
    dialog = Dialog(parent, text("Part into two people"), text("Count them as two"), width=560)
    appearances = _appearances(member)
    ticks = []
    for event, _, player in appearances:
        ticks.append(tick_box(joined([event.name, event.date, player.name, player.unit, listed(player.partners)])))
    asked = text("Tick the events in which this was another person.")
    dialog.add(Label(asked, wrap=True), column(*ticks, gap=4))

    def part() -> None:
        theirs = [each for each, tick in zip(appearances, ticks, strict=True) if tick.isChecked()]
        ours = [each for each, tick in zip(appearances, ticks, strict=True) if not tick.isChecked()]
        if not theirs or not ours:
            raise Refusal(text("Tick some of the events, but not all."))
        _store(opened, [ours, theirs])

    dialog.attempt = part
    return dialog.run()
