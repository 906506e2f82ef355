"""The fine that a ruling from the cards carries."""

from collections.abc import Mapping
from typing import Literal

from referee_app.cards.follows import FollowRuling
from referee_app.cards.leads import ThrowRuling
from referee_app.cards.pack import Cards, Order
from referee_app.cards.ruling import Ruling
from referee_app.games.tractor.fines import Exhibit, Fine


def fine_for(ruling: Ruling | None, order: Order, given: Mapping[str, Cards]) -> Fine | None:
    """Return the fine for the cards at fault, or None if there are none. Its number and sides are yet to be set."""
    kind: Literal["throw", "misplay"]
    evidence: dict[Exhibit, Cards]
    if isinstance(ruling, ThrowRuling) and not ruling.upheld:
        kind = "throw"
        fined_cards = ruling.fined_cards
        evidence = {
            "led": given["cards"],
            "at_fault": ruling.at_fault,
            "beaten_by": ruling.beaten_by,
            "must_lead": ruling.must_lead,
        }
    elif isinstance(ruling, FollowRuling) and not ruling.upheld:
        kind = "misplay"
        fined_cards = max(1, len(ruling.at_fault))
        evidence = {
            "led": given["lead"],
            "played": given["play"],
            "at_fault": ruling.at_fault,
            "legal": ruling.suggested,
        }
    else:
        return None
    shown = {name: " ".join(order.sorted(cards)) for name, cards in evidence.items() if cards}
    return Fine(0, "ns", kind, fined_cards, order.level, order.trump, evidence=shown)
