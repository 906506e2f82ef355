"""The Pairs page's menus: importing a list, arranging the field, and what can happen to one pair."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from referee_app.desk.divisions.moving import why_not_move
from referee_app.desk.people import entrants
from referee_app.desk.people.teams import why_no_teams
from referee_app.desk.running import attendance
from referee_app.desk.running.qualifying import stage_to_leave
from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, joined, text
from referee_app.play.entrants import Entrant
from referee_app.ui.features.pairs import pair_dialogs
from referee_app.ui.features.pairs.lists import importing
from referee_app.ui.features.pairs.reserves_dialog import ReservesDialog
from referee_app.ui.features.pairs.season_items import add_season_items
from referee_app.ui.features.pairs.team_dialogs import ask_grouping
from referee_app.ui.features.pairs.withdrawing import withdraw_competitor
from referee_app.ui.kit.club.club_season import season_for
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.widgets.basics import (
    menu_item,
)
from referee_app.ui.kit.widgets.dialogs import tell

_PairQuestion = Callable[[QWidget, OpenEvent, Entrant], None]


def fill_import_menu(page: QWidget, opened: OpenEvent, menu: QMenu) -> None:
    menu_item(menu, text("Open a sign-up list…"), partial(importing.choose_list, page, opened))
    menu_item(menu, text("Paste a list"), partial(importing.paste_list, page, opened))
    if not opened.snapshot.event.is_club_night:
        menu.addSeparator()
        menu_item(menu, text("Save a blank template…"), partial(importing.save_template, page, opened))


def fill_more_menu(page: QWidget, opened: OpenEvent, menu: QMenu) -> None:
    # The page opens sooner without the dialogs that are seldom wanted.
    from referee_app.ui.features.pairs.divisions_dialog import DivisionsDialog

    if not opened.snapshot.event.is_club_night:
        menu_item(menu, text("Draw partners…"), partial(importing.draw_partners, page, opened))
        menu_item(menu, text("Group into teams…"), partial(ask_grouping, page, opened), why_no_teams(opened.snapshot))
    menu_item(menu, text("Divisions…"), lambda: DivisionsDialog(page, opened).run())
    menu_item(menu, text("Phones at the tables…"), partial(opened.go, "phones"))
    add_season_items(page, opened, menu)
    if season_for(page) and not opened.snapshot.event.is_club_night:
        # Other reserves come with a sign-up list, but a club names its own.
        menu_item(menu, text("Reserves and leaders…"), lambda: ReservesDialog(page, opened).run())
    menu.addSeparator()
    menu_item(menu, text("Check the draw…"), partial(_tell_of_the_draw, page, opened))


def _tell_of_the_draw(page: QWidget, opened: OpenEvent) -> None:
    """Give the random numbers that the draws came from, for whoever doubts them."""
    event = opened.snapshot.event
    paragraphs = [
        text("The app's lots follow from one random number, which it chose for this event: {seed}.", seed=event.seed),
        text(
            "To check them, work out the SHA-256 of “{seed}:1” for No. 1, and likewise for everybody who drew at the "
            "same time. The lowest gets the first free lot. Lots that were typed in stay as they are.",
            seed=event.seed,
        ),
    ]
    if event.partner_seed is not None:
        paragraphs.append(text("Partners were drawn from the seed {seed}.", seed=event.partner_seed))
    tell(page, text("Check the draw"), joined(paragraphs, "\n\n"))


def fill_pair_menu(page: QWidget, opened: OpenEvent, menu: QMenu, pair: Entrant) -> None:
    snapshot = opened.snapshot

    def add_question(words: Words, ask: _PairQuestion, key: str, why_not: Words | None = None) -> None:
        menu_item(menu, words, partial(ask, page, opened, pair), why_not, key)

    has_members = not snapshot.event.is_club_night
    if has_members:
        no_players = None if pair.players else text("Enter the players' names first.")
        add_question(text("Substitute a player…"), pair_dialogs.ask_substitute, "1", no_players)
    if snapshot.meets_in_a_hall:
        add_question(text("Misses rounds…"), pair_dialogs.ask_absences, "2", _why_not_miss_rounds(snapshot, pair))
    if snapshot.has_left(pair.number):
        bring_back = partial(opened.attempt, lambda now: attendance.bring_back(now, pair.number))
        menu_item(menu, text("Bring back"), bring_back, key="3")
    elif snapshot.event.teams:
        # The pair leaves alone, and its team plays on.
        withdraw = partial(opened.attempt, lambda now: attendance.withdraw(now, pair.number))
        menu_item(menu, text("Withdraw"), withdraw, why_not_withdraw(snapshot), "3")
    elif stage_to_leave(snapshot, pair.number):
        add_question(text("Withdraw"), withdraw_competitor, "3")
    else:
        add_question(text("Withdraw"), withdraw_competitor, "3", why_not_withdraw(snapshot))
    if snapshot.meets_in_a_hall:
        add_question(text("Fixed table…"), pair_dialogs.ask_fixed_table, "4")
    no_unit = None if pair.unit else text("{name} has no unit.", name=pair.name)
    add_question(text("Rename its unit…"), pair_dialogs.ask_unit_name, "5", no_unit)
    if has_members:
        add_question(text("Three or four members…"), pair_dialogs.ask_members, "6")
    if pair.substitutions:
        add_question(text("Mend a replaced player's name…"), pair_dialogs.ask_former_names, "8")
    if opened.neighbours():
        add_question(text("Move to another division…"), _ask_to_move, "9", why_not_move(snapshot, pair.number))
    menu.addSeparator()
    remove = partial(opened.attempt, lambda now: entrants.remove_pair(now, pair.number))
    menu_item(menu, text("Remove"), remove, entrants.why_not_remove(snapshot, pair.number), "7")


def why_not_withdraw(snapshot: Snapshot) -> Words | None:
    if snapshot.league and not snapshot.over:
        return None
    return why_no_round_is_left(snapshot)


def why_no_round_is_left(snapshot: Snapshot) -> Words | None:
    if snapshot.next_round > snapshot.planned_rounds:
        return text("Every round has been published.")
    return None


def _why_not_miss_rounds(snapshot: Snapshot, pair: Entrant) -> Words | None:
    if snapshot.has_left(pair.number):
        return text("{name} has left the event.", name=pair.name)
    if any(number >= snapshot.next_round for number in pair.absent):
        # An absence that is still to come can always be taken back.
        return None
    return why_no_round_is_left(snapshot)


def _ask_to_move(page: QWidget, opened: OpenEvent, pair: Entrant) -> None:
    from referee_app.ui.features.pairs.move_dialog import MoveDialog

    MoveDialog(page, opened, pair).run()
