"""Alembic's revisions. Revision N, written with four digits, makes format N."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from referee_app.i18n import text
from referee_app.refusal import Refusal
from referee_app.storage import schema
from referee_app.storage.database import transaction

SCRIPTS = Path(__file__).parent


def migrate(connection: Connection) -> None:
    """Bring an empty or older file to the current format, wholly or not at all."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    # With keys on, a batch alter's DROP TABLE would act on the child rows.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    try:
        with transaction(connection, write=True):
            command.upgrade(config, f"{schema.FORMAT:04}")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal(text("The file could not be brought to the current format, and was left as it was."))
            connection.exec_driver_sql(f"PRAGMA application_id={schema.APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version={schema.FORMAT}")
    finally:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
