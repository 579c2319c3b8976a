"""Work that keeps its order within a lane, while lanes do not wait for each other."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Lanes(Generic[Key]):
    """Runs one task for each lane that has work. The work itself waits in the database, so memory stays flat."""

    def __init__(self, tasks: asyncio.TaskGroup, drain: Callable[[Key], Awaitable[None]]) -> None:
        self._tasks = tasks
        self._drain = drain
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._woken: set[Key] = set()
        self._closed = False

    def wake(self, key: Key) -> None:
        """Call it after committing new work."""
        self._woken.add(key)
        if key not in self._running and not self._closed:
            self._running[key] = self._tasks.create_task(self._run(key))

    async def until_empty(self, key: Key) -> None:
        if task := self._running.get(key):
            await asyncio.wait([task])

    async def settle(self, seconds: float) -> None:
        """Gives the lanes a moment to finish."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)

    def close(self) -> None:
        self._closed = True
        for task in self._running.values():
            task.cancel()

    async def _run(self, key: Key) -> None:
        try:
            while key in self._woken:  # work may have come just after `drain` last looked
                self._woken.remove(key)
                await self._drain(key)
        finally:
            del self._running[key]
