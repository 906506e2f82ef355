"""What the keeper and the server tell each other. Between processes, each is a line of JSON."""

from collections.abc import Callable

from msgspec import Struct, json

from referee_app.desk.scoring.from_phone import Sending
from referee_app.event.differences import Placed
from referee_app.event.model import Event, Wording
from referee_app.play.where import Where


class Whole(Struct, tag=True):
    """Everything that the server needs: the published event, the entrants' codes, and the tables that call the referee.

    Here and below, `by` is the entrant that made the change, or None if the referee did.
    """

    event: Event
    codes: dict[int, str]
    calls: list[Where]
    by: int | None = None


class Sheets(Struct, tag=True):
    """The matches that have changed. One of them may have been changed `by` an entrant, and the rest by the referee."""

    changed: list[Placed]
    by: int | None = None


class Calls(Struct, tag=True):
    """The tables that are now waiting for the referee."""

    tables: list[Where]
    by: int | None = None


class Reply(Struct, tag=True):
    """The answer to the request with this `id`. It is sent after the update with whatever the request has changed."""

    id: int
    refused: Wording | None = None


class Send(Struct, tag=True):
    """The entrant that holds this code asks for a change to its sheet."""

    id: int
    code: str
    sending: Sending

    @property
    def ticket(self) -> str:
        return self.sending.ticket


class Call(Struct, tag=True):
    """The entrant that holds this code calls the referee, or cancels its call if the referee is no longer `wanted`."""

    id: int
    code: str
    wanted: bool
    round: int
    ticket: str = ""


class Listening(Struct, tag=True):
    """The server has started."""

    port: int


class Failed(Struct, tag=True):
    """The server could not start."""

    why: Wording


class Seen(Struct, tag=True):
    """So many phones have got through, and these entrants have opened their cards."""

    phones: int
    entrants: list[int]


Update = Whole | Sheets | Calls
PhoneRequest = Send | Call
ToServer = Update | Reply
FromServer = PhoneRequest | Listening | Failed | Seen

decode_to_server: Callable[[bytes], ToServer] = json.Decoder(ToServer).decode
decode_from_server: Callable[[bytes], FromServer] = json.Decoder(FromServer).decode


def as_line(message: ToServer | FromServer) -> bytes:
    return json.encode(message) + b"\n"
