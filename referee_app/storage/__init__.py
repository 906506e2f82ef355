"""All of SQLAlchemy: one SQLite file an event, its journal and its migrations."""
