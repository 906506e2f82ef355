"""What a table's phones have put on its sheet, beyond the deals themselves."""

from hashlib import sha256

from msgspec import Struct, json
from msgspec.structs import replace

from referee_app.games.results import Result
from referee_app.games.seats import SIDES, Side

# A signer is whoever confirms a sheet: one of two sides, or among individuals a seat, which counts from 1.
Signer = Side | int


class PhoneEntries(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The sheet's last `deals`, and perhaps its first `dealer`, are the table's own to take back.

    Each deal, and the `last` sending of any kind, is kept as a digest, by which a repeat is known.
    `finals` were sent in place of deals.
    The `confirmed` signers have confirmed the sheet whose mark is `agreed`, so any change cancels them.
    A sheet stays `disputed_by` a signer until somebody changes or confirms it.

    It takes a `quorum` of signers to make a result, and these must include the `objectors`, who are all that have
    ever disputed this sheet. So a majority cannot outvote a player who disagrees.
    """

    deals: tuple[str, ...] = ()
    dealer: bool = False
    finals: Result | None = None
    last: str = ""
    confirmed: tuple[Signer, ...] = ()
    agreed: str = ""
    disputed_by: Signer | None = None
    quorum: int = len(SIDES)
    objectors: tuple[Signer, ...] = ()

    @property
    def settled(self) -> bool:
        """Whether those who have confirmed are enough to make the sheet a result."""
        return len(self.confirmed) >= self.quorum and set(self.objectors) <= set(self.confirmed)

    @property
    def unsigned(self) -> "PhoneEntries":
        """What was entered, without anybody's agreement or disagreement."""
        return replace(self, confirmed=(), agreed="", disputed_by=None, quorum=len(SIDES), objectors=())


def digest(*parts: object) -> str:
    """Return a short fingerprint of anything that can be stored."""
    return sha256(json.encode(parts, order="sorted")).hexdigest()[:16]
