"""The Phones page: the network and the switch on the left; on the right the cards, and what to try if none gets in."""

from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from referee_app.event.snapshot import Snapshot
from referee_app.language.i18n import Words, counted, joined, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.phones import network
from referee_app.phones.codes import cards_title, in_groups
from referee_app.phones.network import Network
from referee_app.reports.columns import NUMBER, TABLE
from referee_app.reports.common import entrant_column
from referee_app.ui.features.phones.checklist import checklist
from referee_app.ui.features.phones.qr_view import QrView
from referee_app.ui.kit.look.painting import CENTRE
from referee_app.ui.kit.opened.divisions import divisions_of
from referee_app.ui.kit.opened.open_event import OpenEvent
from referee_app.ui.kit.opened.page import Page
from referee_app.ui.kit.opened.phone_link import phones_of
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, LineLabel, Tone, labelled
from referee_app.ui.kit.widgets.dialogs import Dialog, ask
from referee_app.ui.kit.widgets.fields import Choice, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.roles import restyle
from referee_app.ui.kit.widgets.room import tightening
from referee_app.ui.kit.widgets.table import TableView
from referee_app.values.tables import Cell, Column, Table

# How often the list of networks is read again while the page is in view.
_LOOK_MILLISECONDS = 3000
_LOWEST_PORT = 1024
_CARDS_TAB = 0
_CHECKLIST_TAB = 1
_NOTHING_TO_INSTALL = text("Nothing is installed, no internet is needed, and any table can still use paper.")


def _about(snapshot: Snapshot) -> Words:
    """Say what phones do in this kind of event."""
    if snapshot.individual:
        use = text(
            "Each player scans their own card, sees where to sit, and can send the table's scores. "
            "These are a result once more than half of the table have confirmed them."
        )
    elif snapshot.event.is_club_night:
        use = text(
            "Each player scans their own card, sees where to sit and with whom, and can enter the deals. "
            "A match is a result once one player of each side has confirmed it."
        )
    elif snapshot.has_league:
        use = text(
            "Each pair scans its card, sees the matches that it still has, and enters whichever it is playing. "
            "Phones get through only while this laptop has the event open, on the same network."
        )
    else:
        use = text(
            "Each pair scans its card, sees where to sit, and enters its deals as it plays. "
            "A match is a result once both pairs have confirmed it."
        )
    return sentences([use, _NOTHING_TO_INSTALL])


def _whereabouts(snapshot: Snapshot) -> tuple[Column, Mapping[int, int]]:
    """Return a column, and each entrant's figure in it: its table, or in a league how many matches it has left."""
    if snapshot.league:
        left = Counter(number for scored in snapshot.open_matches() for number in scored.sides)
        return Column(text("Matches left")), left
    if snapshot.current is None:
        return TABLE, {}
    return TABLE, snapshot.current.table_of


class PhonesPage(Page):
    def __init__(self, opened: OpenEvent) -> None:
        super().__init__(opened)
        self.link = phones_of(opened)
        self._networks: dict[str, Network] = {}
        # Why the last thing that the referee tried here was refused.
        self._refused: Words = ""
        left = self._make_switch_panel()
        right = self._make_cards_panel()
        self.setLayout(tightening(row(left, (right, 1), gap=12)))
        self._show_tab(_CARDS_TAB)
        self._look = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._look.timeout.connect(self._offer_networks)
        self._offer_networks()
        self.network.activated.connect(self.refresh)
        self.port.valueChanged.connect(self.refresh)
        self.link.changed.connect(self.refresh)

    def _make_switch_panel(self) -> QWidget:
        self.network = Choice()
        self.port = Stepper(_LOWEST_PORT, network.HIGHEST_PORT)
        self.port.put(self.link.keeper.access.port or self._free_port())
        self.port.setFixedWidth(96)
        self.switch = Button("", self._switch, "primary")
        self.status = Callout()
        self.qr = QrView(188)
        self._about = Label("", "muted", wrap=True)
        self._url = LineLabel(role="heading")
        self._url.setAlignment(CENTRE)
        self._board_address = box(column(row(None, self.qr, None), self._url, gap=4))
        # The port has a line of its own, since an adapter's name needs the panel's whole width.
        port = row(labelled(text("Port"), self.port), None)
        self._choices = box(column(labelled(text("Network"), self.network), port))
        title = Label(text("Phones at the tables"), "heading")
        parts = title, self._about, self._board_address, self._choices, self.status, None, self.switch
        panel = box(tightening(column(*parts, gap=10, margins=16)), "card")
        panel.setFixedWidth(360)
        return panel

    def _make_cards_panel(self) -> QWidget:
        title = cards_title(self.opened.snapshot)
        self.tabs = Tabs(title, text("If phones do not get through"))
        self.tabs.chosen.connect(self._show_tab)
        self.pairs = TableView(title, 32)
        self.pairs.moved.connect(self._offer_tools)
        self.pairs.opened.connect(self._show_card)
        self.print = Button(text("Print cards and poster…"), self._print_all, icon="print")
        self.show_card = Button(text("Show this card…"), self._show_card)
        self.replace = Button(text("Replace this card…"), self._replace)
        self._cards = box(column((self.pairs, 1), row(self.print, None, self.show_card, self.replace)))
        self._checklist = checklist()
        layout = column(row(self.tabs, None), (self._cards, 1), (self._checklist, 1), margins=(18, 8, 18, 14))
        return box(tightening(layout), "card")

    def _free_port(self) -> int:
        """Return the first port that no open division uses, since each needs its own."""
        taken = {phones_of(division).keeper.access.port for division in divisions_of(self.opened).members}
        port = network.USUAL_PORT
        while port in taken:
            port += 1
        return port

    def showEvent(self, event: QShowEvent) -> None:
        self._look.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._look.stop()

    def take_focus(self) -> None:
        if self.link.url and self.print.isVisible():
            self.print.setFocus()
        else:
            self.switch.setFocus()

    def _offer_networks(self) -> None:
        self._networks = {connected.address: connected for connected in network.networks()}
        chosen = self.network.get() or self.link.keeper.access.address
        titles = {address: joined([address, connected.name]) for address, connected in self._networks.items()}
        self.network.offer(titles)
        self.network.put(chosen)
        self.refresh()

    def _show_tab(self, index: int) -> None:
        self.tabs.show_tab(index)
        self._cards.setVisible(index == _CARDS_TAB)
        self._checklist.setVisible(index == _CHECKLIST_TAB)

    @property
    def _is_serving(self) -> bool:
        return self.link.on and not self.link.trouble

    def refresh(self) -> None:
        self._about.say(_about(self.opened.snapshot))
        self._about.setVisible(not self.link.on)
        self._choices.setVisible(not self._is_serving)
        self._board_address.setVisible(bool(self.link.url))
        self.qr.show_url(self.link.url)
        self._url.say(self.link.url)
        if self._is_serving:
            self.status.tell(*self._status_while_serving())
        else:
            self.status.tell(*self._status_of_the_chosen_network())
        self._refresh_switch()
        self.pairs.show_table(self._table_of_cards())
        self._offer_tools()

    def _refresh_switch(self) -> None:
        if self._switches_off:
            self.switch.say(text("Switch off"))
            restyle(self.switch, "role", "")
        else:
            self.switch.say(text("Switch on"))
            restyle(self.switch, "role", "primary")
        if self._networks or self.link.on:
            self.switch.block(None)
        else:
            self.switch.block(network.NO_NETWORK)

    @property
    def _switches_off(self) -> bool:
        """In trouble the button switches off only if no other network or port has been chosen for it to try."""
        if not self.link.on:
            return False
        address = self.network.get()
        if self._is_serving or address is None:
            return True
        access = self.link.keeper.access
        return address == access.address and self.port.get() == access.port

    def _table_of_cards(self) -> Table:
        snapshot = self.opened.snapshot
        heading, figures = _whereabouts(snapshot)
        rows: list[list[Cell]] = []
        for number, entrant in snapshot.entrants.items():
            scanned = None
            if number in self.link.entrants_seen:
                scanned = text("Scanned")
            rows.append([number, entrant.name, figures.get(number), scanned])
        return Table([NUMBER, entrant_column(snapshot), heading, Column(text("Card"))], rows)

    def _status_while_serving(self) -> tuple[Words, Tone]:
        if self.link.phones_seen:
            return counted("{n} phone has got through.", "{n} phones have got through.", self.link.phones_seen), "good"
        if self.link.url:
            return text("No phone has got through yet. Scan this with yours."), "warn"
        return text("Starting…"), "warn"

    def _status_of_the_chosen_network(self) -> tuple[Words, Tone]:
        chosen = self._networks.get(self.network.get())
        if chosen is None:
            return network.NO_NETWORK, "bad"
        doubts = self._doubts_about(chosen)
        trouble = self._refused or self.link.trouble
        if trouble:
            return sentences([trouble, *doubts]), "bad"
        if doubts:
            return sentences(doubts), "warn"
        return "", "warn"

    def _doubts_about(self, chosen: Network) -> list[Words]:
        doubts: list[Words] = []
        printed = self.link.keeper.access.address
        if printed and printed != chosen.address:
            doubts.append(
                text(
                    "Cards printed for {address} will not open here. "
                    "Put up a new poster, from which the code on a card can be typed.",
                    address=printed,
                )
            )
        if chosen.virtual:
            doubts.append(text("This looks like a VPN's or a virtual machine's network, which phones cannot reach."))
        return doubts

    def _offer_tools(self) -> None:
        why_not = None
        if not self.link.url:
            why_not = text("Switch phones on first: the cards hold the laptop's address.")
        self.print.block(why_not)
        if why_not is None and self.pairs.row is None:
            why_not = text("Choose a card first.")
        self.show_card.block(why_not)
        self.replace.block(why_not)

    def _attempt(self, work: Callable[[], object]) -> bool:
        """Do some work, show the refusal if there is one, and say whether it succeeded."""
        self._refused = ""
        try:
            work()
        except Refusal as refusal:
            self._refused = refusal.why
            self.opened.notify(refusal.why, "bad")
        self.refresh()
        return not self._refused

    def _switch(self) -> None:
        if not self._switches_off:
            self._attempt(lambda: self.link.switch_on(self.network.get(), self.port.get() or 0))
            return
        why = text(
            "Tables can then enter nothing until you switch on again. All that is saved stays, and so do the cards."
        )
        if not self.link.phones_seen or ask(self, text("Switch phones off?"), why, text("Switch off")):
            self._attempt(self.link.switch_off)

    def _print_all(self) -> None:
        self._print(self.link.keeper.access.codes, poster=True)

    def _print(self, codes: Mapping[int, str], *, poster: bool) -> None:
        from referee_app.phones.cards import printouts

        self.link.print_wanted.emit(printouts(self.opened.snapshot, self.link.url, codes, poster=poster))

    def _chosen_entrant(self) -> int | None:
        if self.pairs.row is None:
            return None
        return list(self.opened.snapshot.entrants)[self.pairs.row]

    def _show_card(self) -> None:
        """Show the chosen entrant's card, which it can scan from the screen where there is no printer."""
        entrant = self._chosen_entrant()
        if not self.link.url or entrant not in self.link.keeper.access.codes:
            return
        code = self.link.keeper.access.codes[entrant]
        dialog = Dialog(self, self.opened.snapshot.name(entrant), text("Print this card…"), width=400)
        qr = QrView(260)
        qr.show_url(network.card_url(self.link.url, code))
        dialog.add(row(None, qr, None), row(None, Label(in_groups(code), "heading"), None))
        if dialog.run():
            self._print({entrant: code}, poster=False)

    def _replace(self) -> None:
        entrant = self._chosen_entrant()
        if entrant is None:
            return
        title = text("Replace {name}'s card?", name=self.opened.snapshot.name(entrant))
        why = text("The old card stops working at once, on every phone. What was entered with it stays.")
        if not ask(self, title, why, text("Replace")):
            return
        if self._attempt(lambda: self.link.replace_card(entrant)):
            self._show_card()
