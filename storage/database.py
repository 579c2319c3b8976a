"""The database as the async bot sees it.

Tasks that share an aiosqlite connection share its transaction, and commit each other's half-done work. So a
transaction here is one plain function, handed whole to the connection's thread: nothing can come between its
statements, and a cancelled task cannot leave it open.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from storage.connection import BUSY_SECONDS, connect, explaining, transaction
from storage.errors import is_passing

P = ParamSpec("P")
T = TypeVar("T")

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 8.0
SCRUB_PAUSE = 0.1
STEPS_BETWEEN_LOOKS = 100_000
"""Of SQLite's machine: a read looks every few milliseconds whether it is still wanted."""


class _Thread(aiosqlite.Connection):
    """aiosqlite has no public way to run a function on its thread, so its version is pinned."""

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)

    async def run(self, work: Callable[[Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    """One writer, and a connection of its own for each long read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_trouble: Callable[[OSError], None] = lambda trouble: None
        """Called each time that work has to wait for a full disk or another program's lock."""
        self._writer = _Thread(path)

    async def __aenter__(self) -> Self:
        await self._writer
        return self

    async def __aexit__(self, *exception: Any) -> None:  # noqa: ANN401
        await self._writer.close()

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `query` as one transaction. Its commit survives a crash of the process.

        It runs again if the disk is full, so it must change nothing outside the database that a repeat would trust.
        """

        def work(db: Connection) -> T:
            with transaction(db):
                return query(db, *args, **kwargs)

        return await self._on_writer(work)

    async def write_durably(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, but this commit and all before it survive a power cut too."""

        def work(db: Connection) -> T:
            db.execute("PRAGMA synchronous = FULL")
            try:
                with transaction(db):
                    return query(db, *args, **kwargs)
            finally:
                db.execute("PRAGMA synchronous = NORMAL")

        return await self._on_writer(work)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a slow `query` on one snapshot, while writing goes on."""
        unwanted = threading.Event()

        def work(db: Connection) -> T:
            db.set_progress_handler(unwanted.is_set, STEPS_BETWEEN_LOOKS)
            db.execute("BEGIN")
            return query(db, *args, **kwargs)

        async def attempt() -> T:
            async with _Thread(self.path) as reader:
                assert isinstance(reader, _Thread)
                try:
                    return await reader.run(work)
                except asyncio.CancelledError:
                    unwanted.set()  # or closing would wait for the whole query
                    raise

        return await self.patiently(attempt)

    async def scrub(self, seconds: float = 0) -> None:
        """Empties the write-ahead log, which still holds what was deleted. Waits this long for reads that use it."""

        def is_in_use(db: Connection) -> bool:
            db.execute("PRAGMA busy_timeout = 0")  # waiting here would hold up every write
            try:
                return bool(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0])
            finally:
                db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

        deadline = time.monotonic() + seconds
        while await self._on_writer(is_in_use) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(SCRUB_PAUSE)

    async def patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Repeats `attempt` while the disk is full or the database locked. One that fails must leave nothing behind."""
        pause = FIRST_PAUSE
        while True:
            try:
                with explaining(self.path):
                    return await attempt()
            except OSError as trouble:
                if not is_passing(trouble):
                    raise
                self.on_trouble(trouble)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _on_writer(self, work: Callable[[Connection], T]) -> T:
        return await self.patiently(partial(self._writer.run, work))
