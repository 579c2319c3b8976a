"""Telegram's sending limits: about one message a second in a chat, 20 a minute in a group, 30 a second in all."""

import asyncio
import time
from typing import NamedTuple

from storage.outbox import Call

FORGET_AFTER_SECONDS = 60.0


class Rate(NamedTuple):
    """A burst of sends, then one each `interval`. The burst counts towards the limit, so the interval is longer."""

    interval: float
    burst: int


PRIVATE = Rate(1.0, 3)
GROUP = Rate(60 / 17, 3)
OVERALL = Rate(1 / 27, 2)


class Pace:
    """One limit, for any number of chats, by the generic cell rate algorithm."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._due: dict[int, float] = {}
        self._swept = time.monotonic()

    def delay(self, key: int) -> float:
        return self._due.get(key, 0) - self._rate.interval * (self._rate.burst - 1) - time.monotonic()

    def spend(self, key: int) -> None:
        self.hold(key, max(0, self._due.get(key, 0) - time.monotonic()) + self._rate.interval)

    def hold(self, key: int, seconds: float) -> None:
        now = time.monotonic()
        if now - self._swept > FORGET_AFTER_SECONDS:
            self._due, self._swept = {key: due for key, due in self._due.items() if due > now}, now
        self._due[key] = max(self._due.get(key, 0), now + seconds)

    async def wait(self, key: int) -> None:
        while (delay := self.delay(key)) > 0:  # noqa: ASYNC110  # a hold may come while it sleeps
            await asyncio.sleep(delay)


class Pacer:
    """New messages count towards their chat's limit and the overall one; edits towards the overall one alone.

    An edit answers a tap, so a person sets its pace. Answers to taps are not limited.
    """

    def __init__(self, limited: bool) -> None:
        self._limited = limited
        self._holds = Pace(Rate(0, 1))
        self._private, self._group, self._overall = Pace(PRIVATE), Pace(GROUP), Pace(OVERALL)
        self._line = asyncio.Lock()

    def hold(self, call: Call, seconds: float) -> None:
        """Honours `retry_after` for the whole chat, even with limits off. Other chats go on."""
        self._holds.hold(call.lane.chat_id, seconds)

    async def acquire(self, call: Call, slots: asyncio.Semaphore) -> None:
        """Returns holding a slot, at a moment when the call may go. Chats take turns."""
        chat_id = call.lane.chat_id
        await self._holds.wait(chat_id)
        if not self._limited or call.method == "answerCallbackQuery":
            await slots.acquire()
            return
        chat = (self._private if chat_id > 0 else self._group) if call.method.startswith("send") else None
        if chat:
            await chat.wait(chat_id)
            await self._holds.wait(chat_id)
        async with self._line:  # counted only once it has a slot, or stalled calls would leave in a bunch
            await self._overall.wait(0)
            await slots.acquire()
            self._overall.spend(0)
        if chat:
            chat.spend(chat_id)
