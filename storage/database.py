"""The database as the async bot sees it.

Tasks that share an aiosqlite connection share its transaction, and commit each other's half-done work. So a
transaction here is one plain function, handed whole to the connection's thread: nothing can come between its
statements, and a cancelled task cannot leave it open.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from storage.connection import connect, explaining, transaction
from storage.errors import PASSING, StorageError, explain, primary_code

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 1.0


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
        self.on_trouble: Callable[[StorageError], None] = lambda trouble: None
        """Called each time that a write has to wait for a full disk or another program's lock."""
        self._writer = _Thread(path)

    async def __aenter__(self) -> Self:
        await self._writer
        return self

    async def __aexit__(self, *exception: Any) -> None:  # noqa: ANN401
        await self._writer.close()

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `query` as one transaction. Its commit survives a crash of the process."""

        def work(db: Connection) -> T:
            with transaction(db):
                return query(db, *args, **kwargs)

        return await self._patiently(work)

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

        return await self._patiently(work)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a slow `query` on one snapshot, while writing goes on."""

        def work(db: Connection) -> T:
            db.execute("BEGIN")
            return query(db, *args, **kwargs)

        async with _Thread(self.path) as reader:
            assert isinstance(reader, _Thread)
            try:
                with explaining(self.path):
                    return await reader.run(work)
            except asyncio.CancelledError:
                await reader.interrupt()  # or closing would wait for the whole query
                raise

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what was deleted. Gives up if a long read is using it."""

        def work(db: Connection) -> None:
            (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
            db.execute("PRAGMA busy_timeout = 100")
            try:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                db.execute(f"PRAGMA busy_timeout = {patience}")

        await self._patiently(work)

    async def _patiently(self, work: Callable[[Connection], T]) -> T:
        while True:
            try:
                return await self._writer.run(work)
            except sqlite3.Error as error:
                trouble = explain(error, self.path)
                if trouble is None or primary_code(error) not in PASSING:
                    raise trouble or error from None
                self.on_trouble(trouble)
            await asyncio.sleep(RETRY_SECONDS)
