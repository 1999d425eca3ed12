"""Opening the data folder: backing up, migrating, and refusing what a newer release wrote."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError

from nuqta.classroom.database import connect
from nuqta.classroom.tables import now
from nuqta.errors import NuqtaError

DATABASE_FILE = "nuqta.db"
MIGRATIONS = Path(__file__).parent / "migrations"


def open_database(folder: Path, migrations: Path = MIGRATIONS) -> Engine:
    path = folder / DATABASE_FILE
    engine = connect(path)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        _migrate(engine, path, migrations)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise NuqtaError(
            f"Could not open {path}: {getattr(error, 'orig', error)}. Check the disk and the folder, put back a copy "
            "from its backups folder, or set NUQTA_DATA_DIR to another one."
        ) from error
    finally:
        engine.dispose()  # a migration's connection has foreign keys off
    return engine


def _migrate(engine: Engine, path: Path, migrations: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with engine.connect() as connection:
        stored = MigrationContext.configure(connection).get_current_revision()
    if stored == scripts.get_current_head():
        return
    if stored is not None:
        if stored not in {script.revision for script in scripts.walk_revisions()}:
            raise NuqtaError(f"{path} was written by a newer release of Nuqta. Upgrade Nuqta to open it.")
        _back_up(path, path.parent / "backups" / f"nuqta-format-{stored}-{now():%Y%m%d-%H%M%S}.db")
    with engine.connect().execution_options(writes=True) as connection:
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")  # SQLite alters a table by copying it
        with connection.begin():
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _back_up(path: Path, copy: Path) -> None:
    copy.parent.mkdir(mode=0o700, exist_ok=True)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
