"""Connections and transactions."""

import sqlite3
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.orm import Session

_LOCK_WAIT_SECONDS = 30
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def connect(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None},  # transactions begin below
        hide_parameters=True,  # errors are logged, and must not quote pupils
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")

    @event.listens_for(engine, "begin")
    def _begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine


def writes(
    service: Callable[Concatenate[Session, _Arguments], _Result],
) -> Callable[Concatenate[Session, _Arguments], _Result]:
    """Run a service as one transaction that holds the write lock from the start, so what it reads stays true.

    One that is called by another joins its transaction.
    """

    @wraps(service)
    def run(db: Session, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if db.info.get("is_writing"):
            return service(db, *args, **kwargs)
        db.rollback()
        db.info["is_writing"] = True
        try:
            with db.begin():
                db.connection(execution_options={"writes": True})
                return service(db, *args, **kwargs)
        finally:
            db.info["is_writing"] = False

    return run
