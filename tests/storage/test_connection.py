import asyncio
import shutil
import sqlite3
import stat
import threading
from collections import deque
from contextlib import closing

import pytest

from storage import connection, users
from storage.database import Database
from storage.errors import StorageError


def test_the_database_and_its_journal_are_private(path, db):
    users.enrol(db, 1)
    assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()] == [0o600] * 3


def test_a_later_migration_is_applied_whole_or_not_at_all(path, db, tmp_path, monkeypatch):
    users.enrol(db, 1)
    migrations = shutil.copytree(connection.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(connection, "MIGRATIONS", migrations)
    addition = "ALTER TABLE users ADD COLUMN extra DEFAULT 7;\n"
    (migrations / "999_later.sql").write_text(addition + "NONSENSE;\n")
    with pytest.raises(sqlite3.OperationalError):
        connection.connect(path)
    (migrations / "999_later.sql").write_text(addition)
    for _ in range(2):
        with connection.opened(path) as upgraded:
            assert upgraded.execute("SELECT id, extra FROM users").fetchall() == [(1, 7)]


def test_another_programs_database_is_left_alone(path):
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("CREATE TABLE theirs (x)")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="another program"):
        connection.connect(path)
    assert path.read_bytes() == before


def test_a_link_does_not_get_round_the_lock(path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    with connection.sole_use(path), pytest.raises(StorageError, match="already running"), connection.sole_use(link):
        pass


async def test_a_failed_transaction_is_not_committed_by_its_neighbours(path):
    def enrol(db, user_id):
        users.enrol(db, user_id)
        if user_id % 2:
            raise ValueError

    async with Database(path) as database:
        await asyncio.gather(*(database.write(enrol, user) for user in range(6)), return_exceptions=True)
        assert await database.read(lambda db: db.execute("SELECT id FROM users").fetchall()) == [(0,), (2,), (4,)]


@pytest.mark.parametrize("begun", [True, False])
async def test_a_long_read_blocks_no_write_and_can_be_cancelled(path, begun):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT look(i) FROM n"
    waiting, cancelled = threading.Event(), threading.Event()

    def look(number):
        waiting.set()
        cancelled.wait()

    def query(db):
        if not begun:
            look(0)
        db.execute("SELECT * FROM installation").fetchall()
        db.create_function("look", 1, look)
        deque(db.execute(endless), maxlen=0)

    async with Database(path) as database:
        reading = asyncio.create_task(database.read(query))
        await asyncio.to_thread(waiting.wait)
        await database.write(users.enrol, 1)
        reading.cancel()
        await asyncio.sleep(0)
        cancelled.set()
        await asyncio.wait([reading], timeout=120)
        assert reading.cancelled()


async def test_scrubbing_waits_for_a_read_and_holds_up_no_write(path, db):
    async with Database(path) as database:
        await database.write(users.enrol, 1)
        db.execute("BEGIN")
        db.execute("SELECT * FROM users").fetchall()
        scrubbing = asyncio.create_task(database.scrub(seconds=120))
        for user in (2, 3):
            await database.write(users.enrol, user)
        assert not scrubbing.done()
        db.rollback()
        await scrubbing
        assert connection.beside(path, "-wal").stat().st_size == 0
