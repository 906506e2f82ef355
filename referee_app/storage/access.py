"""Phones' access to an event. It is kept apart from the event, so that no undo, restore or export touches it."""

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, inspect, select

from referee_app.storage.database import Garbled
from referee_app.storage.rows import checksum, facts_of

# Only a file that has had phones has this table.
_TABLE = Table("phones", MetaData(), Column("facts", Text, nullable=False), Column("checksum", Integer, nullable=False))


class Access(Struct, frozen=True):
    """How phones reach an event. While it is `on`, the window serves the event whenever it opens it.

    `codes` holds each entrant's secret, by the entrant's number.
    An entrant that is gone has its code `put_by` under its number and name: an undo may bring it back, or its number
    may go to another.

    `calls` are the round and table of each call for the referee that still waits, the oldest first.
    `call_tickets` are those of the latest calls that were made or cancelled, by which a repeat is known.
    """

    on: bool = False
    address: str = ""
    port: int = 0
    codes: dict[int, str] = {}
    put_by: dict[str, str] = {}
    calls: tuple[tuple[int, int], ...] = ()
    call_tickets: tuple[str, ...] = ()


def read(connection: Connection) -> Access:
    if not inspect(connection).has_table(_TABLE.name):
        return Access()
    row = connection.execute(select(_TABLE)).first()
    if row is None:
        return Access()
    if row.checksum != checksum(row.facts):
        raise Garbled
    return msgspec.json.decode(row.facts, type=Access)


def write(connection: Connection, access: Access) -> None:
    _TABLE.create(connection, checkfirst=True)
    connection.execute(_TABLE.delete())
    facts = facts_of(access)
    connection.execute(_TABLE.insert(), {"facts": facts, "checksum": checksum(facts)})


def wipe(connection: Connection) -> None:
    """Remove the access from a file, and from its free pages too, where replaced codes would linger."""
    if inspect(connection).has_table(_TABLE.name):
        _TABLE.drop(connection)
        connection.exec_driver_sql("VACUUM")
