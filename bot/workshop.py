"""Where slow work runs: on a thread when it is small, and in a process of its own when it is large.

A process takes half a second to start. In return it uses another core, gives its memory back, and can be stopped at
once. Work is a module-level function of a connection, the translator and its own arguments. It only reads the
database. The process imports that module, so keep Telegram's libraries out of it: they take 25 MB.
"""

import asyncio
import multiprocessing
import tempfile
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from bot.cores import follow_parent
from bot.delivery.spool import Spool
from bot.teaching import LiveTranslator
from engine.translator import Translator
from storage.connection import opened
from storage.database import Database

T = TypeVar("T")
Work = Callable[[Connection, LiveTranslator], T]

PROCESSES = 3
"""At most this many at once, which bounds their memory."""


class Workshop:
    def __init__(self, database: Database, translator: LiveTranslator) -> None:
        self._database, self._translator = database, translator
        self._processes = asyncio.Semaphore(PROCESSES)

    async def run(self, work: Work[T], large: bool) -> T:
        """Waits if the disk is full."""

        async def attempt() -> T:
            (result,) = [result async for result in self.stream(partial(_alone, work), large)]
            return result

        return await self._database.patiently(attempt)

    async def stream(self, work: Work[Iterable[T]], large: bool) -> AsyncGenerator[T, None]:
        """A process works ahead only as far as its pipe holds. Close the stream to stop it."""
        if not large:
            for result in await self._database.read(lambda db: list(work(db, self._translator))):
                yield result
            return
        async with self._processes:
            context = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_serve, args=(work, self._database.path, theirs))
            with theirs:
                process.start()
            try:
                while not isinstance(result := await asyncio.to_thread(ours.recv), Exception):
                    yield result
                if not isinstance(result, StopIteration):
                    raise result
            finally:
                process.kill()
                await asyncio.to_thread(process.join)


def _alone(work: Work[T], db: Connection, translator: LiveTranslator) -> list[T]:
    return [work(db, translator)]


def _serve(work: Work[Iterable[object]], path: Path, pipe: Pipe) -> None:
    """Sends the results, and then an exception: `StopIteration` if all went well."""
    follow_parent()
    tempfile.tempdir = str(Spool(path).folder)  # a kill leaves users' text in them, which the next start sweeps
    ending: Exception = StopIteration()
    try:
        with opened(path) as db:
            for result in work(db, LiveTranslator(Translator())):
                pipe.send(result)
    except Exception as error:
        ending = error
    with suppress(ConnectionError):  # the bot was killed
        pipe.send(ending)
