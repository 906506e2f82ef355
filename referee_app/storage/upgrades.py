"""Older formats. A file is read through `stored` as it is, and rewritten by `upgrade` before its first write.

Rows and undo images go through the same step, so that undo and redo give what they gave.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select

from referee_app.event.as_json import public, shapes
from referee_app.event.as_json.errors import converted
from referee_app.event.as_json.older_rules import reset_old_groups, write_out_old_rules
from referee_app.event.as_json.readying import tag_deals
from referee_app.event.model import Event
from referee_app.formats.knockout.settings import Knockout
from referee_app.formats.known import AnyStage
from referee_app.formats.swiss.settings import Swiss
from referee_app.language.refusal import Refusal
from referee_app.play.entrants import Entrant
from referee_app.storage import journal, rows, schema
from referee_app.storage.database import Garbled, pragma
from referee_app.storage.rows import RowChange, StoredRow, facts_of
from referee_app.storage.schema import create_tables

Json = dict[str, Any]
# Format 2 kept these keys aside, because that system had no such setting.
_NO_LONGER_UNUSED = {Knockout.system(): ("unit_rounds",), Swiss.system(): ("groups", "advance")}


class _OldFile:
    """Reads a file of an older format as today's rows and row changes."""

    # What this format calls the system of a stage that is a lone table.
    LONE_TABLE_SYSTEMS: tuple[str, ...]

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.begun = self._has_published_a_round()

    def rows(self) -> Iterator[StoredRow]:
        raise NotImplementedError

    def changes(self, written: str) -> list[RowChange]:
        """Return the changes of one journal record."""
        raise NotImplementedError

    def round_images(self, written: str) -> Iterator[str]:
        """Yield the facts of every round in one journal record, before and after."""
        raise NotImplementedError

    def _event_facts(self, event: Event, given: Json) -> str:
        """Older formats marked a lone table in the event's own row. Today its stage says so."""
        if not given.get("single_match"):
            return facts_of(event)
        stage = self.connection.exec_driver_sql("SELECT facts FROM stages").scalars().first() or "{}"
        system = msgspec.json.decode(stage, type=Json).get("system")
        if system in self.LONE_TABLE_SYSTEMS:
            return facts_of(event)
        return facts_of(public.keeping_single_match(event))

    def _has_published_a_round(self) -> bool:
        """A round that undo or redo can bring back counts too: it must come back with the rules that it had."""
        if any(map(_is_published, self.connection.exec_driver_sql("SELECT facts FROM rounds").scalars().all())):
            return True
        records = self.connection.scalars(select(schema.journal.c.changes).where(~schema.journal.c.dropped)).all()
        return any(self._holds_a_published_round(written) for written in records)

    def _holds_a_published_round(self, written: str) -> bool:
        return any(map(_is_published, self.round_images(written)))


def _is_published(round_facts: str) -> bool:
    return not msgspec.json.decode(round_facts, type=Json).get("draft")


class _Format1(_OldFile):
    """The rows of format 1 are pieces of the public JSON, without checksums."""

    LONE_TABLE_SYSTEMS = ("swiss",)

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        # What kind of event it is never changes, so today's serves for every image.
        facts = connection.exec_driver_sql("SELECT facts FROM event").scalar_one()
        self._game = self._event_of(facts).game
        self._single_match = bool(msgspec.json.decode(facts, type=Json).get("single_match"))

    def rows(self) -> Iterator[StoredRow]:
        for table in schema.PARTS:
            for values in self.connection.exec_driver_sql(f"SELECT * FROM {table}").mappings():
                yield self._row(table, dict(values))

    def changes(self, written: str) -> list[RowChange]:
        changes = []
        for table, before, after in self._images(written):
            either = before or after
            if not either:
                raise Garbled
            key = self._row(table, either).key
            changes.append(RowChange(table, key, self._image_facts(table, before), self._image_facts(table, after)))
        return changes

    def _image_facts(self, table: str, image: Json | None) -> str | None:
        if not image:
            return None
        return self._row(table, image).facts

    def round_images(self, written: str) -> Iterator[str]:
        for table, *images in self._images(written):
            if table == "rounds":
                yield from (image.get("facts", "") for image in images if image)

    @staticmethod
    def _images(written: str) -> list[tuple[str, Json | None, Json | None]]:
        return msgspec.json.decode(written, type=list[tuple[str, Json | None, Json | None]])

    @staticmethod
    def _event_of(facts: str) -> Event:
        try:
            given = converted(msgspec.json.decode(facts), shapes.PublicEvent)
            return public.event_from(replace(given, single_match=False))
        except Refusal:
            raise Garbled from None

    def _row(self, table: str, values: Json) -> StoredRow:
        try:
            key = msgspec.convert([values[column.name] for column in schema.PARTS[table].primary_key], rows.Key)
            return StoredRow(table, key, self._facts(table, values["facts"]))
        except (LookupError, TypeError, msgspec.DecodeError, Refusal):
            raise Garbled from None

    def _facts(self, table: str, facts: str) -> str:
        given = msgspec.json.decode(facts, type=Json)
        match table:
            case "event":
                return self._event_facts(self._event_of(facts), given)
            case "entrants":
                return facts_of(public.entrant_from(converted(given, shapes.PublicEntrant)))
            case "stages":
                if not self._single_match:
                    reset_old_groups(given)
                if self.begun:
                    write_out_old_rules(given)
                return facts_of(public.stage_from(given, self._game, self._single_match, table))
            case "rounds":
                return facts_of(public.round_from(converted(given, shapes.PublicRound), self._game))
            case "matches":
                tag_deals(given, None)
                return facts_of(public.match_from(converted(given, shapes.PublicMatch), self._game))
        return facts


class _Format2(_OldFile):
    """The rows of format 2 are today's, but for the event's own, and the stages, which lack the later settings."""

    LONE_TABLE_SYSTEMS = ("single",)

    def __init__(self, connection: Connection) -> None:
        # The upgrade gives every record a new checksum, which would hide any damage.
        journal.check(connection)
        super().__init__(connection)

    def rows(self) -> Iterator[StoredRow]:
        for row in rows.stored(self.connection):
            yield row._replace(facts=self._facts(row.table, row.facts))

    def changes(self, written: str) -> list[RowChange]:
        changes = []
        for change in msgspec.json.decode(written, type=list[RowChange]):
            before = change.before and self._facts(change.table, change.before)
            after = change.after and self._facts(change.table, change.after)
            changes.append(RowChange(change.table, change.key, before, after))
        return changes

    def round_images(self, written: str) -> Iterator[str]:
        for change in msgspec.json.decode(written, type=list[RowChange]):
            if change.table == "rounds":
                yield from (facts for facts in (change.before, change.after) if facts)

    def _facts(self, table: str, facts: str) -> str:
        if table == "stages":
            return self._stage(facts)
        if table == "entrants":
            return facts_of(msgspec.json.decode(facts, type=Entrant))
        if table == "event":
            given = msgspec.json.decode(facts, type=Json)
            today = {key: value for key, value in given.items() if key != "single_match"}
            return self._event_facts(msgspec.json.decode(msgspec.json.encode(today), type=Event), given)
        return facts

    def _stage(self, facts: str) -> str:
        given = msgspec.json.decode(facts, type=Json)
        for name in _NO_LONGER_UNUSED.get(given["system"], ()):
            if name in given["unused"]:
                given[name] = given["unused"].pop(name)
        reset_old_groups(given)
        if self.begun:
            write_out_old_rules(given)
        return facts_of(msgspec.json.decode(msgspec.json.encode(given), type=AnyStage))


def _old_file(connection: Connection) -> _OldFile:
    if pragma(connection, "user_version") == 1:
        return _Format1(connection)
    return _Format2(connection)


def stored(connection: Connection) -> Iterator[StoredRow]:
    return _old_file(connection).rows()


def upgrade(connection: Connection) -> None:
    """Rewrite the file in today's format. It runs within the caller's transaction, so wholly or not at all."""
    old_file = _old_file(connection)
    current = list(old_file.rows())
    old = schema.journal.c
    records = []
    for number, undone, dropped, facts, written in connection.execute(
        select(old.id, old.undone, old.dropped, old.facts, old.changes)
    ):
        records.append({"id": number, **journal.values_of(facts, old_file.changes(written), undone, dropped)})
    # Rows go before the rows that they refer to.
    for table in ("alembic_version", "journal", *reversed(schema.PARTS)):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {table}")
    create_tables(connection)
    rows.apply(connection, [RowChange(table, key, None, facts) for table, key, facts in current])
    if records:
        connection.execute(schema.journal.insert(), records)
