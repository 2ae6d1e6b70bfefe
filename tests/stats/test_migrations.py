import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from hungergames.core.bundled import bundled
from hungergames.stats import schema
from hungergames.stats.address import database_address
from hungergames.stats.database import Database
from hungergames.stats.errors import StoreError
from tests.stats.services import PASSWORD, program, until
from tests.stats.support import Storage, duel, keep, siege


def upgrade(storage):
    with closing(Database(database_address(storage.url, storage.folder))) as database:
        database.upgrade()


def layout(storage):
    inspector = sa.inspect(storage.engine)
    tables = inspector.get_table_names() + inspector.get_view_names()
    return {table: [column["name"] for column in inspector.get_columns(table)] for table in tables}


def test_the_migrations_make_the_tables_that_the_queries_expect(storage):
    upgrade(storage)
    assert ScriptDirectory(str(bundled("migrations"))).get_current_head() == schema.REVISION
    assert layout(storage) == {
        **{name: table.columns.keys() for name, table in schema.metadata.tables.items()},
        "leaderboard": ["name", "rounds", "wins", "kills", "deaths", "seconds_alive"],
        "alembic_version": ["version_num"],
    }


def test_servers_may_start_at_the_same_moment(storage):
    code = (
        "import sys, alembic.command; from hungergames.stats.database import Database;"
        "database = Database(sys.argv[1]); print(flush=True); input(); database.upgrade()"
    )
    command = [sys.executable, "-c", code, database_address(storage.url, storage.folder)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    servers = [subprocess.Popen(command, **pipes, bufsize=0) for _ in range(3)]
    for server in servers:
        server.stdout.readline()
    for server in servers:
        server.stdin.write(b"\n")
    assert [(server.communicate(), server.returncode)[1] for server in servers] == [0, 0, 0]
    assert storage.sql("SELECT * FROM alembic_version") == [(schema.REVISION,)]


def test_a_migration_may_die_after_any_statement(storage):
    survived = set()

    def die_once(connection, cursor, statement, *_):
        if (
            statement.split()[0] in ("CREATE", "ALTER", "INSERT", "UPDATE")
            and statement not in survived
        ):
            survived.add(statement)
            raise ConnectionError("died")

    def attempt():
        try:
            upgrade(storage)
        except StoreError as error:
            assert str(error) == "died"
            return False
        return True

    sa.event.listen(sa.Engine, "after_cursor_execute", die_once)
    try:
        until(attempt)
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", die_once)
    assert len(survived) > len(schema.metadata.tables)
    assert keep(storage.store(), *duel()).top(1).result()[0].wins == 1


def test_the_migrations_send_nothing_that_mysql_lacks(on_mariadb):
    sent = []

    def note(connection, cursor, statement, *_):
        sent.append(statement)

    sa.event.listen(sa.Engine, "after_cursor_execute", note)
    try:
        upgrade(on_mariadb)
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", note)
    assert any("CREATE INDEX" in each for each in sent)
    lacking = re.compile(r"MD5\(|SHA1?\(|(INDEX|VIEW|COLUMN) IF (NOT )?EXISTS", re.IGNORECASE)
    assert list(filter(lacking.search, sent)) == []


def test_the_database_of_a_newer_release_is_left_alone(storage):
    upgrade(storage)
    storage.sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="a newer release"):
        upgrade(storage)


def test_the_documented_sql_runs(storage):
    won = duel().award("Alice", "hungergames.winner", commands=["say hi"])
    keep(storage.store(), *siege(7, "Ann"), *won)
    page = Path(__file__).parents[2] / "docs/hosting/reference/database.md"
    manual = page.read_text(encoding="utf-8")
    statements = "".join(re.findall(r"```sql\n(.*?)```", manual, re.DOTALL)).split(";")[:-1]
    assert len(statements) >= 5
    for statement in statements:
        assert storage.sql(statement) != [], statement


def test_a_mariadb_backup_restores_into_another_database(on_mariadb, mariadb):
    keep(on_mariadb.store(), *duel(map="🏝"))
    restored = Storage(mariadb.new_database(), on_mariadb.folder)
    login = ["--no-defaults", "-h127.0.0.1", f"-P{mariadb.port}", "-ugame", f"-p{PASSWORD}"]
    dump = [program("mariadb-dump"), *login, "--single-transaction", "--hex-blob"]
    backup = subprocess.check_output([*dump, on_mariadb.engine.url.database])
    restore = [program("mariadb"), *login, restored.engine.url.database]
    subprocess.run(restore, input=backup, check=True)
    for table in ("rounds", "arena_pictures", "leaderboard"):
        rows = restored.sql(f"SELECT * FROM {table}")
        assert rows
        assert rows == on_mariadb.sql(f"SELECT * FROM {table}")
