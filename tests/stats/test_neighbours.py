"""Servers on one MariaDB must not get in each other's way."""

from contextlib import closing

from hungergames.stats import result_rows
from hungergames.stats.address import database_address
from hungergames.stats.database import Database
from tests.stats.support import Round, keep


def test_the_search_for_abandoned_rounds_locks_none_that_are_alive(on_mariadb):
    keep(on_mariadb.store(heartbeat=3600), *Round("Alice", "Bob"))
    database = Database(database_address(on_mariadb.url, on_mariadb.folder))
    with closing(database), database.writing() as owner, database.writing() as neighbour:
        owner.exec_driver_sql("SELECT * FROM rounds FOR UPDATE")
        neighbour.exec_driver_sql("SET innodb_lock_wait_timeout = 0")
        result_rows.interrupt_abandoned(neighbour, 120)
    assert on_mariadb.sql("SELECT outcome FROM rounds") == [(None,)]
