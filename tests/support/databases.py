"""Empty databases of each kind. `.ci/databases` starts the servers and prints their URLs."""

import os
import tempfile
import uuid
from functools import cache
from pathlib import Path

import pytest
import sqlalchemy as sa
from sopel.db import BASE

from sopel_casino.store.database import Database
from tests.support.needs import missing

SERVERS = {"postgresql": "CASINO_TEST_POSTGRESQL", "mariadb": "CASINO_TEST_MARIADB"}
KINDS = ["sqlite", *(pytest.param(kind, marks=pytest.mark.server) for kind in SERVERS)]


@cache
def empty_sqlite_file():
    """Making the tables would take each test longer than most of them run."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.db")
        _migrated(sa.create_engine(f"sqlite:///{path}"))
        return path.read_bytes()


def open_database(url):
    engine = sa.create_engine(url)
    if engine.name == "sqlite" and not (path := Path(engine.url.database)).exists():
        path.write_bytes(empty_sqlite_file())
    return _migrated(engine)


def _migrated(engine):
    BASE.metadata.create_all(engine)
    database = Database(engine)
    database.upgrade()
    return database


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'casino.db'}"
        return
    variable = SERVERS[request.param]
    server = os.environ.get(variable) or missing(f"{variable} names no {request.param} server")
    name = f"casino_{uuid.uuid4().hex}"
    admin = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.pool.NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield str(admin.url.set(database=name))
    with admin.connect() as connection:
        force = " WITH (FORCE)" if request.param == "postgresql" else ""
        connection.exec_driver_sql(f"DROP DATABASE {name}{force}")


@pytest.fixture
def database(database_url):
    """A migrated database; the test runs once for each kind."""
    database = open_database(database_url)
    yield database
    database.engine.dispose()


@pytest.fixture
def sqlite_database(tmp_path):
    return open_database(f"sqlite:///{tmp_path / 'casino.db'}")
