"""Format 1. Spelt out rather than taken from the schema, which moves on."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _create(name: str, keys: list[str], *more: sa.schema.SchemaItem) -> None:
    columns = [sa.Column(key, sa.Integer, primary_key=True, autoincrement=False) for key in keys]
    op.create_table(name, *columns, *more, sa.Column("facts", sa.Text, nullable=False))


def _refers(own: list[str], theirs: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(own, theirs, deferrable=True, initially="DEFERRED")


def upgrade() -> None:
    _create("event", ["id"])
    _create("entrants", ["number"])
    _create("stages", ["stage"])
    _create("rounds", ["stage", "round"], _refers(["stage"], ["stages.stage"]))
    _create(
        "matches",
        ["stage", "round", "table_number"],
        sa.Column("ns", sa.Integer, nullable=False),
        sa.Column("ew", sa.Integer, nullable=False),
        _refers(["stage", "round"], ["rounds.stage", "rounds.round"]),
        _refers(["ns"], ["entrants.number"]),
        _refers(["ew"], ["entrants.number"]),
    )
    _create("corrections", ["position"])
    _create(
        "journal",
        ["id"],
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("dropped", sa.Boolean, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
    )
