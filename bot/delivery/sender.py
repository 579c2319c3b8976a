"""Makes the calls that wait in the outbox: in order within a chat, within the limits, and through outages."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import islice
from typing import Any

from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from bot.delivery.api import Api, ConnectionLost, describe, pauses, seconds_to_wait
from bot.delivery.lanes import Lanes
from bot.delivery.pacing import Pacer
from bot.delivery.spool import Spool
from storage import outbox, reviews
from storage.connection import now
from storage.database import Database
from storage.outbox import Call, Lane

log = logging.getLogger(__name__)

MAX_UNRECORDED = 8
"""Calls that may have arrived but are still in the outbox. A crash repeats at most these."""
GIVE_UP_SECONDS = 24 * 3600
TAP_ANSWER_TRIES = 5
"""An answer to a tap is soon too old to show, and the edit that says that the vote was saved waits behind it."""
PAUSE_IN_DOUBT = 1.0
RESENDS = {TimedOut: 1, ConnectionLost: 3}
"""A send that timed out has often arrived. A lost connection is more often an idle one that the server closed."""
CLOSING_SECONDS = 2.0
HARMLESS = ("message is not modified", "query is too old")


class Sender:
    def __init__(self, tasks: asyncio.TaskGroup, api: Api, database: Database, spool: Spool, limited: bool) -> None:
        self._api, self._database, self._spool = api, database, spool
        self._pacer = Pacer(limited)
        self._slots = asyncio.Semaphore(MAX_UNRECORDED)
        self._closing = False
        self.lanes = Lanes(tasks, self._drain)

    async def resume(self) -> None:
        self._spool.sweep(await self._database.write(outbox.waiting_files))
        for lane in await self._database.write(outbox.waiting_lanes):
            self.lanes.wake(lane)

    async def close(self) -> None:
        """Sends what it can in a moment, and records the calls under way. The rest wait for the next start."""
        await self.lanes.settle(CLOSING_SECONDS)
        self._closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                for _ in range(MAX_UNRECORDED):
                    await self._slots.acquire()
        self.lanes.close()

    async def send_unrecorded(self, call: Call) -> Any:  # noqa: ANN401
        """For what need not survive a crash, such as progress. Returns Telegram's result, or None if it refused."""
        async with self._delivered(call) as result:
            return result

    async def _drain(self, lane: Lane) -> None:
        call = await self._database.write(outbox.oldest, lane)
        while call:
            async with self._delivered(call):
                if call.file:  # first, so that no document outlives its row
                    (self._spool.folder / call.file).unlink(missing_ok=True)
                call = await self._database.write(outbox.finish, call)

    @asynccontextmanager
    async def _delivered(self, call: Call) -> AsyncIterator[Any]:
        """Enters once the call is made or given up, and holds its slot until the block has recorded that."""
        patience = _Patience(call)
        while True:
            await self._pacer.acquire(call, self._slots)
            try:
                if self._closing:
                    raise asyncio.CancelledError
                result, pause = await self._attempt(call, patience)
                if pause is None:
                    yield result
                    return
            finally:
                self._slots.release()
            await asyncio.sleep(pause)
            if patience.doubts:  # few tries are left, so none is spent on a server that does not answer
                await self._api.until_reachable()

    async def _attempt(self, call: Call, patience: "_Patience") -> tuple[Any, float | None]:
        """The result, and how long to wait before trying again, or None if that is not called for."""
        try:
            return await self._request(call), None
        except RetryAfter as error:
            self._pacer.hold(call, seconds_to_wait(error))
            return None, 0
        except ChatMigrated as error:
            await self._database.write(reviews.move_chat, call.lane.chat_id, error.new_chat_id)
            return None, 0 if _readdress(call, error.new_chat_id) else None
        except TelegramError as error:
            return None, patience.pause_after(error)
        except FileNotFoundError:  # it was sent just before a crash, or the database was restored from a backup
            log.warning("A document that was waiting to be sent is gone")
            return None, None

    async def _request(self, call: Call) -> Any:  # noqa: ANN401
        if call.file is None:
            return await self._api.call(call.method, **call.parameters)
        with (self._spool.folder / call.file).open("rb") as file:
            document = InputFile(file, call.parameters["document"], read_file_handle=False)
            return await self._api.call(call.method, **call.parameters | {"document": document})


class _Patience:
    """Decides whether a call that failed is tried again."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._pauses = pauses()
        if call.method == "answerCallbackQuery":
            self._pauses = islice(self._pauses, TAP_ANSWER_TRIES - 1)
        self.doubts = 0
        """How often the call may have arrived unanswered."""

    def pause_after(self, error: TelegramError) -> float | None:
        pause = self._choose(error)
        if not any(phrase in error.message.lower() for phrase in HARMLESS):
            outcome = "giving up" if pause is None else "trying again"
            log.warning("%s failed (%s); %s", self._call.method, describe(error), outcome)
        return pause

    def _choose(self, error: TelegramError) -> float | None:
        if isinstance(error, BadRequest | Forbidden):
            return None
        if isinstance(error, TimedOut | ConnectionLost):
            self.doubts += 1
            return PAUSE_IN_DOUBT if self.doubts <= RESENDS[type(error)] else None
        return next(self._pauses, None) if now() - self._call.created_at < GIVE_UP_SECONDS else None


def _readdress(call: Call, chat_id: int) -> bool:
    """Follows a group that became a supergroup. Its old messages can be neither quoted nor edited there."""
    if not call.method.startswith("send") or call.parameters["chat_id"] == chat_id:
        return False
    call.parameters["chat_id"] = chat_id
    call.parameters.pop("reply_parameters", None)
    return True
