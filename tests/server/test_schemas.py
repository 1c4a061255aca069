"""Upgrading a database, and refusing one that cannot be used."""

import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rummoli import RummoliError
from rummoli.server.store.opening import open_store
from rummoli.server.store.postgres import schema as postgres_schema
from rummoli.server.store.sqlite import schema as sqlite_schema
from tests.support.games import run
from tests.support.postgres import PASSWORD, query
from tests.support.serving import sql
from tests.support.stores import either_sql, load_fixture, load_postgres_fixture

EVERY_ROW = "SELECT * FROM log ORDER BY table_id, seq"
POSTGRES_LAYOUT = r"""
    SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name)
        FROM information_schema.columns WHERE table_schema = 'rummoli'
    UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'rummoli'
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'rummoli'::regnamespace
    ORDER BY 1"""


def start(folder, database=None):
    open_store(folder, database)[0].close()


def start_together(folder, database=None):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(start, [folder] * 4, [database] * 4))


@pytest.mark.parametrize("version", range(1, sqlite_schema.VERSION + 1))
def test_every_sqlite_version_is_upgraded_to_the_same_layout(tmp_path, version):
    layout = (
        "SELECT name, replace(replace(sql, ' ', ''), char(10), '') FROM sqlite_master ORDER BY 1"
    )
    (new := tmp_path / "new").mkdir()
    start(new)
    load_fixture(tmp_path, version)
    sql(tmp_path, "PRAGMA journal_mode = WAL")
    before = sql(tmp_path, EVERY_ROW)
    start_together(tmp_path)
    assert (sql(tmp_path, layout), sql(tmp_path, EVERY_ROW)) == (sql(new, layout), before)
    assert dict(sql(tmp_path, "SELECT id, at FROM tables")) == {r[0]: r[-1] for r in before}


@pytest.mark.parametrize("version", range(1, len(postgres_schema.UPGRADES) + 1))
def test_every_postgres_version_is_upgraded_to_the_same_layout(postgres, version):
    old, new = postgres.new_database(), postgres.new_database()
    load_postgres_fixture(old, version)
    before = query(old, EVERY_ROW)
    for database in (old, new):
        start_together(None, database)
    assert query(old, POSTGRES_LAYOUT) == query(new, POSTGRES_LAYOUT)
    assert query(old, EVERY_ROW) == before


def test_a_sqlite_upgrade_that_fails_changes_nothing(tmp_path, monkeypatch):
    def fail(db):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(sqlite_schema, "_UPGRADES", [*sqlite_schema._UPGRADES, fail])
    load_fixture(tmp_path, 1)
    before = sql(tmp_path, "SELECT * FROM sqlite_master, pragma_user_version")
    with pytest.raises(RummoliError, match="disk is full"):
        start(tmp_path)
    assert sql(tmp_path, "SELECT * FROM sqlite_master, pragma_user_version") == before


def test_a_postgres_upgrade_happens_once_and_whole_and_then_shuts_out_older_servers(
    database, monkeypatch
):
    start(None, database)
    released, step = postgres_schema.UPGRADES, "CREATE TABLE rummoli.later (n integer)"
    monkeypatch.setattr(postgres_schema, "UPGRADES", [*released, step, "SELECT 1 / 0"])
    with pytest.raises(RummoliError, match="division by zero"):
        start(None, database)
    assert query(database, "SELECT number FROM version") == [(len(released),)]
    monkeypatch.setattr(postgres_schema, "UPGRADES", [*released, step])
    start_together(None, database)
    monkeypatch.undo()
    with pytest.raises(RummoliError, match="newer release"):
        start(None, database)
    assert query(database, "SELECT number FROM version") == [(len(released) + 1,)]


def test_a_user_who_may_only_read_and_write_rows_can_serve(postgres, database):
    start(None, database)
    query(database, f"CREATE ROLE dealer LOGIN PASSWORD '{PASSWORD}'")
    query(database, "GRANT USAGE ON SCHEMA rummoli TO dealer")
    query(
        database, "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA rummoli TO dealer"
    )
    start(None, database.replace("//rummoli:", "//dealer:"))


@pytest.mark.parametrize("command", ["serve --port 0", "backup new", "owner"])
def test_every_command_refuses_a_newer_database(tmp_path, database, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start(None, database)
    either_sql(tmp_path, database, "UPDATE version SET number = 99")
    result = run(*command.split(), "--data", tmp_path, "--database", database)
    assert (result.exit_code, "newer release" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def refusal(tmp_path, url):
    result = run("--port", 0, "--data", tmp_path, "--no-browser", "--database", url)
    assert (result.exit_code, "hunter2" in result.output) == (1, False)
    return result.stderr


@pytest.mark.parametrize(
    "url",
    [
        "",
        "mysql://me:hunter2@127.0.0.1/x",
        "host=127.0.0.1 password=hunter2",
        "postgresql://me:a@hunter2@127.0.0.1/x",
        "postgresql://me:a/hunter2@127.0.0.1/x",
        "postgresql://me:hunter2%zz@127.0.0.1/x",
        "postgresql://me:hunter2/x",
        "postgresql://me:hunter2@127.0.0.1/x?colour=red",
    ],
)
def test_a_bad_url_is_explained_and_not_quoted(tmp_path, url):
    assert refusal(tmp_path, url).startswith("--database or RUMMOLI_DATABASE should be a URL")


def test_a_database_that_cannot_be_reached_is_explained(tmp_path, postgres, database):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/x"
        said = refusal(tmp_path, f"postgres://{place}?password=hunter2")
    assert (f"postgresql://{place} cannot be used" in said, "refused" in said) == (True, True)
    assert "authentication failed" in refusal(tmp_path, database.replace(PASSWORD, "hunter2"))
    assert "does not exist" in refusal(tmp_path, postgres.url("nowhere"))


def test_a_missing_extra_is_explained(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "rummoli[postgres]" in refusal(tmp_path, "postgresql://me:hunter2@127.0.0.1/x")
