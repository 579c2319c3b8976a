"""Opens the database file, brings its schema up to date, and copies it."""

import fcntl
import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from storage.errors import StorageError, damaged, explain, unwritable

MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = int.from_bytes(b"kuch")
BUSY_SECONDS = 10
ID_GAPS = range(10**7, 10**8)
"""Wider than the ids used between two backups, yet five ids still fit in a button after many restores."""


def now() -> int:
    return int(time.time())


def connect(path: Path) -> Connection:
    """A connection to an existing file, with the schema of this release."""
    if not path.exists():
        raise StorageError(f"there is no database at {path}: set DATABASE_PATH to the file that the bot uses")
    with explaining(path):
        db = sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS, isolation_level=None)
        try:
            _migrate(db, path)
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    with explaining(path), closing(connect(path)) as db:
        yield db


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error, path) or error from None


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """Takes the write lock at once: a reader that asks for it later fails without waiting."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def create(path: Path) -> None:
    """Makes sure that the file exists and only its owner can read it. SQLite gives its journals the same mode.

    Call it before connecting: closing any descriptor of the file drops the locks that SQLite holds on it.
    """
    if path.exists() and not path.is_file():
        raise unwritable(path)
    try:
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        for file in (path, beside(path, "-wal"), beside(path, "-shm")):
            if file.is_file() and file.stat().st_mode & 0o077:
                file.chmod(0o600)
    except OSError as error:
        raise unwritable(path) from error


def beside(path: Path, suffix: str) -> Path:
    """A companion of the database, the same through any link to it."""
    return Path(f"{path.resolve()}{suffix}")


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keeps a second bot off the database. The system lifts the lock however the process ends."""
    try:
        lock = os.open(beside(path, ".lock"), os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise unwritable(path) from error
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StorageError(f"another copy of the bot is already running on {path}: stop it first") from None
        yield
    finally:
        os.close(lock)


def check(path: Path) -> None:
    """Reads every page, so that nothing is written over a damaged file."""
    with opened(path) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise damaged(path)


def refuse_to_overwrite(path: Path, target: Path) -> None:
    """Keeps a slip of the shell's completion from writing over the database."""
    if any(target.resolve() == beside(path, suffix) for suffix in ("", "-wal", "-shm", ".lock")):
        raise StorageError(f"{target} is part of the database itself: name another file")


def back_up(db: Connection, target: Path) -> None:
    """A consistent copy in one file, which takes the name `target` only when it is whole."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder, explaining(target):
        draft = Path(folder, target.name)
        create(draft)
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.executescript("UPDATE installation SET is_backup = 1")
        draft.replace(target)


def skip_lost_ids(db: Connection) -> None:
    """After a restore, buttons still carry the ids of rows that were lost, so new rows must not take them.

    The gap is drawn now, and not when the backup is made, since one backup may be restored twice.
    """
    if db.execute("UPDATE installation SET is_backup = 0 WHERE is_backup").rowcount:
        db.execute(
            """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
            WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"""
        )
        db.execute("UPDATE sqlite_sequence SET seq = seq + ?", (random.SystemRandom().choice(ID_GAPS),))


def _migrate(db: Connection, path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    if _version(db, path, len(scripts)) == len(scripts):
        return
    with transaction(db):  # the version is read again, as another process may have been first
        for script in scripts[_version(db, path, len(scripts)) :]:
            for statement in _statements(script):
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(scripts)}")


def _version(db: Connection, path: Path, newest: int) -> int:
    version, application, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > newest:
        raise StorageError(f"the database {path} was written by a newer release: upgrade kuchikomi")
    if tables and application != APPLICATION_ID:
        raise StorageError(f"the database {path} belongs to another program: set DATABASE_PATH to another file")
    return int(version)


def _statements(script: Path) -> Iterator[str]:
    """One at a time, since `executescript` would commit the open transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
