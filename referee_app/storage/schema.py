"""The tables of an event file. A change here needs a migration and a higher FORMAT."""

from sqlalchemy import Boolean, Column, ForeignKeyConstraint, Integer, MetaData, Table, Text

# SQLite's header holds both: `application_id` ("TRAC") and `user_version`.
APPLICATION_ID = 0x54524143
FORMAT = 1

metadata = MetaData()


def _keys(*names: str) -> list[Column[int]]:
    return [Column(name, Integer, primary_key=True, autoincrement=False) for name in names]


def _refers(own: list[str], table: str, theirs: list[str] | None = None) -> ForeignKeyConstraint:
    # Deferred, so that the rows of one action can be written in any order.
    targets = [f"{table}.{name}" for name in theirs or own]
    return ForeignKeyConstraint(own, targets, deferrable=True, initially="DEFERRED")


# `facts` is a JSON object: the remaining fields of that part of the model.
event = Table("event", metadata, *_keys("id"), Column("facts", Text, nullable=False))
entrants = Table("entrants", metadata, *_keys("number"), Column("facts", Text, nullable=False))
stages = Table("stages", metadata, *_keys("stage"), Column("facts", Text, nullable=False))
rounds = Table(
    "rounds",
    metadata,
    *_keys("stage", "round"),
    Column("facts", Text, nullable=False),
    _refers(["stage"], "stages"),
)
matches = Table(
    "matches",
    metadata,
    *_keys("stage", "round", "table_number"),
    Column("ns", Integer, nullable=False),
    Column("ew", Integer, nullable=False),
    Column("facts", Text, nullable=False),
    _refers(["stage", "round"], "rounds"),
    _refers(["ns"], "entrants", ["number"]),
    _refers(["ew"], "entrants", ["number"]),
)
corrections = Table("corrections", metadata, *_keys("position"), Column("facts", Text, nullable=False))

# `changes` lists each row before and after. An action that was undone and then overtaken by a new one
# is `dropped`: it stays on record but cannot be redone.
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("undone", Boolean, nullable=False),
    Column("dropped", Boolean, nullable=False),
    Column("facts", Text, nullable=False),
    Column("changes", Text, nullable=False),
)
