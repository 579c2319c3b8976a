"""A real bot process on the loopback server, with the time of everything that it says and its memory."""

import asyncio
import gc
import re
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, cast

from benchmarks.speed.shell import PATIENCE_SECONDS, Cost, Shell
from tests.loopback.installation import Installation
from tests.loopback.people import Person
from tests.loopback.server import TOKEN, Message, Telegram

SAMPLE_SECONDS = 0.02


class Stage:
    """Waits by watching the server. Asking the database, as `Installation.settle` does, would slow the bot."""

    def __init__(self, shell: Shell, telegram: Telegram) -> None:
        self.telegram, self.bot = telegram, Installation(telegram, shell.folder)
        self.touched: dict[int | str, float] = {}
        """When each message was last edited, and each tap answered, by its id."""
        self.sent = 0
        self._peak = 0.0
        telegram.after = self._note

    async def wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if self._process.returncode is not None or time.monotonic() > deadline:
                raise RuntimeError(f"the bot stopped, or gave no answer:\n{self.bot.log.read_text()}")
            self._sample_memory()
            await asyncio.sleep(SAMPLE_SECONDS)

    @property
    def megabytes(self) -> float:
        """The peak of the bot or of any of its workers, since it started or since the last `ask` or `tap` began."""
        self._sample_memory()
        return self._peak

    async def ask(
        self, person: Person, post: Callable[[], object], is_last: Callable[[Message], object] = bool
    ) -> Cost:
        """From the posting of a message to the last message of its answer."""
        before, started = len(person.received), self._begin()
        post()
        await self.wait(lambda: any(map(is_last, person.received[before:])))
        return Cost(person.received[-1].sent_at - started, self.megabytes)

    async def tap(self, person: Person, message: Message, label: str) -> Cost:
        """From a tap to the edit that it brings."""
        started = self._begin()
        person.post_tap(message, message.data(label))
        await self.wait(lambda: self.touched.get(message.id, 0) > started)
        return Cost(self.touched[message.id] - started, self.megabytes)

    @property
    def _process(self) -> asyncio.subprocess.Process:
        return cast(asyncio.subprocess.Process, self.bot.process)

    def _begin(self) -> float:
        self._peak = 0.0
        Path(f"/proc/{self._process.pid}/clear_refs").write_text("5")  # Linux's way to reset the peak
        return time.monotonic()

    def _sample_memory(self) -> None:
        pid = self._process.pid
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread or worker has just ended
            workers = [one for file in Path(f"/proc/{pid}/task").glob("*/children") for one in file.read_text().split()]
            for process in (pid, *workers):
                for kilobytes in re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text()):
                    self._peak = max(self._peak, int(kilobytes) / 1024)

    async def _note(self, method: str, parameters: dict[str, Any]) -> None:
        self.sent += method == "sendMessage"
        if subject := parameters.get("message_id") or parameters.get("callback_query_id"):
            self.touched[subject] = time.monotonic()


@asynccontextmanager
async def kuchikomi(shell: Shell) -> AsyncIterator[Stage]:
    """`kuchikomi run` with SEND_LIMITS=off, once it is listening."""
    async with _stage(shell) as stage:
        await stage.bot.spawn(PYTHONPATH=shell.environment["PYTHONPATH"], ALLOWED_IDS="", WEBHOOK_URL="")
        await stage.wait(lambda: stage.telegram.count("getUpdates"))
        yield stage


@asynccontextmanager
async def echo_bot(shell: Shell, at_once: int) -> AsyncIterator[Stage]:
    async with _stage(shell) as stage:
        command = [sys.executable, "-m", "benchmarks.speed.echo", stage.telegram.url, TOKEN, str(at_once)]
        with stage.bot.log.open("ab") as log:
            stage.bot.process = await asyncio.create_subprocess_exec(*command, env=shell.environment, stderr=log)
        await stage.wait(lambda: stage.telegram.count("getUpdates"))
        yield stage


@asynccontextmanager
async def _stage(shell: Shell) -> AsyncIterator[Stage]:
    gc.freeze()  # the server must not pause to walk the corpora
    telegram = Telegram()
    await telegram.start()
    stage = Stage(shell, telegram)
    try:
        yield stage
    finally:
        await stage.bot.stop(signal.SIGKILL)
        await telegram.stop()
