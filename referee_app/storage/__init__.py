"""All of SQLAlchemy: one SQLite file an event, its journal and its migrations."""

# What creating a file imports, for loading in steps. The ORM is Alembic's need, and half of its time.
MIGRATION_MODULES = ("sqlalchemy.orm", "referee_app.storage.migrations")
