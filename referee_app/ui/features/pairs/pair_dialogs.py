"""The small questions about one pair: a substitute, rounds missed, a fixed table, a late seat, its unit."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from referee_app.desk.people.entrants import edit_pair, set_fixed_table
from referee_app.desk.people.reserves import reserves_for
from referee_app.desk.people.respelling import mend_spelling
from referee_app.desk.people.substitutes import round_after_latest_match, rounds_for_a_substitute, substitute
from referee_app.desk.people.units import rename_units, with_own_units
from referee_app.desk.running.attendance import set_absences
from referee_app.desk.running.late import ways_for_latecomer
from referee_app.desk.running.seating import seating_warnings
from referee_app.event.people import people_entered
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import joined, sentences, text
from referee_app.play.entrants import Entrant, Person
from referee_app.play.where import round_name
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.look.language import caption
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import Callout, Label, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog
from referee_app.ui.kit.widgets.fields import Choice, Field, Stepper
from referee_app.ui.kit.widgets.layouts import row
from referee_app.ui.kit.widgets.way_picker import WayPicker
from referee_app.values import limits

_MOST_MEMBERS = 4
_ROUNDS_IN_A_ROW = 5


def ask_substitute(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    snapshot = opened.snapshot
    dialog = Dialog(parent, text("A substitute for {name}", name=pair.name), text("Substitute"))
    leaves = Choice(dict(enumerate(pair.names)))
    joins = MemberField(lambda: people_entered(opened.snapshot))
    from_round = Choice({number: round_name(number) for number in reversed(rounds_for_a_substitute(snapshot))})
    if snapshot.league:
        from_round.put(round_after_latest_match(snapshot, pair.number))
    dialog.fields["joins"] = joins
    joining = row((labelled(text("Who joins"), joins), 2), (labelled(text("From round"), from_round), 1))
    advice = text("Earlier rounds keep the name of who played them. To mend a spelling, use Edit.")
    dialog.add(labelled(text("Who leaves"), leaves))
    reserves = reserves_for(snapshot.event, pair)
    if reserves:
        offered = Choice({reserve: joined([reserve.name, reserve.unit]) for reserve in reserves})
        dialog.fields["reserve"] = offered
        offered.activated.connect(lambda: joins.setText(offered.get().name))
        dialog.add(labelled(text("Reserves"), offered))
        joins.setText(reserves[0].name)
        joins.selectAll()
    dialog.add(joining, Label(advice, "muted", wrap=True))

    def store() -> bool:
        change = substitute(opened.snapshot, pair.number, leaves.get(), joins.text(), from_round.get())
        return opened.do(with_own_units(change, pair.number, [joins.person]))

    dialog.attempt = store
    dialog.run()


def ask_members(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    dialog = Dialog(parent, text("The members of {name}", name=pair.name), text("OK"), width=620)
    fields: list[MemberField] = []

    def entered() -> list[Person]:
        others = [field.picked_member or Person(field.text()) for field in fields if not field.hasFocus()]
        return [*people_entered(opened.snapshot, but=[pair.number]), *others]

    fields += [MemberField(entered, name) for name in pair.names]
    while len(fields) < _MOST_MEMBERS:
        fields.append(MemberField(entered))
    advice = text("With more than two, each score sheet says which two sit, and you can change them there.")
    names = (labelled(text("Member {number}", number=number), field) for number, field in enumerate(fields, 1))
    dialog.add(row(*names), Label(advice, "muted", wrap=True))
    first_empty = min(len(pair.names), len(fields) - 1)
    fields[first_empty].setFocus()

    def store() -> bool:
        change = edit_pair(opened.snapshot, pair.number, pair.name, [field.text() for field in fields], pair.unit)
        picked = [field.picked_member for field in fields if field.picked_member]
        return opened.do(with_own_units(change, pair.number, picked))

    dialog.attempt = store
    dialog.run()


def ask_absences(parent: QWidget, opened: OpenEvent, pair: Entrant, *, team: bool = False) -> None:
    """Ask which of the coming rounds a pair misses. With `team`, it is a whole team that misses them."""
    snapshot = opened.snapshot
    dialog = Dialog(parent, text("Rounds that {name} misses", name=pair.name), text("OK"))
    boxes: dict[int, QCheckBox] = {}
    grid = QGridLayout()
    # An absence can end the event early, and must still be there to take back.
    last = max([snapshot.planned_rounds, *pair.absent])
    for place, number in enumerate(range(snapshot.next_round, last + 1)):
        boxes[number] = QCheckBox(caption(round_name(number)))
        boxes[number].setChecked(number in pair.absent)
        grid.addWidget(boxes[number], place // _ROUNDS_IN_A_ROW, place % _ROUNDS_IN_A_ROW)
    advice = text("Those rounds are not played, and count as staying away.")
    if snapshot.event.teams and not team:
        advice = text("Its team plays on, and forfeits this pair's table in those rounds.")
    dialog.add(grid, Label(advice, "muted", wrap=True))

    def store() -> bool:
        ticked = {number for number, box in boxes.items() if box.isChecked()}
        already_missed = {number for number in pair.absent if number not in boxes}
        field = opened.snapshot.field if team else None
        return opened.do(set_absences(opened.snapshot, pair.number, already_missed | ticked, field))

    dialog.attempt = store
    dialog.run()


def ask_fixed_table(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    dialog = Dialog(parent, text("A fixed table for {name}", name=pair.name), text("OK"))
    table = Stepper(1, limits.PAIRS, text("None"))
    dialog.fields["table"] = table
    table.put(pair.fixed_table)
    advice = text(
        "For somebody who cannot move about. It holds from the next draft on, and never changes who meets whom."
    )
    dialog.add(labelled(text("Table"), table), Label(advice, "muted", wrap=True))
    dialog.attempt = lambda: opened.do(set_fixed_table(opened.snapshot, pair.number, table.get()))
    dialog.run()


def ask_late_seat(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    snapshot = opened.snapshot
    dialog = Dialog(parent, text("{name} is late", name=pair.name), text("OK"), width=620)
    picker = WayPicker(ways_for_latecomer(snapshot, pair.number))
    plan = Callout()
    problems = Callout()
    warned_already = list(seating_warnings(snapshot, len(snapshot.published)))

    def explain() -> None:
        change = picker.chosen.change
        plan.tell(change.now or "", "good")
        warnings = seating_warnings(Snapshot(change.event, snapshot), len(snapshot.published))
        problems.tell(sentences(why for why in warnings if why not in warned_already), "warn")

    dialog.add(picker, plan, problems)
    picker.changed.connect(explain)
    explain()
    dialog.attempt = lambda: opened.do(picker.chosen.change)
    dialog.run()


def ask_former_names(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    dialog = Dialog(parent, text("Replaced players of {name}", name=pair.name), text("OK"))
    fields = {player.id: Field(player.name) for player in pair.former_players}
    dialog.fields["players"] = next(iter(fields.values()))
    for substitution in pair.substitutions:
        dialog.add(labelled(text("Replaced by {name}", name=substitution.joins.name), fields[substitution.leaves.id]))
    dialog.add(Label(text("This mends the spelling wherever the player is named."), "muted", wrap=True))

    def store() -> bool:
        names = {player_id: field.text() for player_id, field in fields.items()}
        return opened.do(mend_spelling(opened.snapshot, pair.number, names))

    dialog.attempt = store
    dialog.run()


def ask_unit_name(parent: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    # The page opens sooner without the readers of sign-up lists.
    from referee_app.rosters.review import similar_units

    dialog = Dialog(parent, text("Rename the unit “{unit}”", unit=pair.unit), text("Rename"))
    usual_spellings = similar_units(entrant.unit for entrant in opened.snapshot.event.entrants)
    name = Field(usual_spellings.get(pair.unit, pair.unit))
    dialog.fields["unit"] = name
    advice = text("This changes everybody in it. Another unit's name makes the two one.")
    dialog.add(labelled(text("Unit"), name), Label(advice, "muted", wrap=True))
    dialog.attempt = lambda: opened.do(rename_units(opened.snapshot, {pair.unit: name.text()}))
    dialog.run()
