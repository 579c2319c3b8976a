"""Hands each update in the inbox to its handler: in order within a chat, and with its effect once."""

import asyncio
import logging
from dataclasses import dataclass
from itertools import islice
from sqlite3 import Connection

from telegram.error import NetworkError, RetryAfter

from bot import texts
from bot.config import SettingError
from bot.delivery.api import seconds_to_wait
from bot.delivery.lanes import Lanes
from bot.events import Event
from bot.lookahead import BATCH
from bot.turn import Errand, Job, Services, Step, Turn
from storage import inbox
from storage.errors import StorageError
from storage.outbox import Lane

log = logging.getLogger(__name__)

MAX_TRIES = 4
FIRST_PAUSE = 0.5
CLOSING_SECONDS = 1.0


@dataclass(slots=True)
class _Begun:
    errand: Errand
    job: Job | None
    lanes: set[Lane]
    more: bool


class Dispatcher:
    def __init__(self, tasks: asyncio.TaskGroup, services: Services, route: Step) -> None:
        self._services, self._route = services, route
        self._turns = asyncio.Lock()  # or the sender would wait for the database behind hundreds of handlers
        self._in_line: dict[int, None] = {}  # an ordered set
        self.lanes = Lanes(tasks, self._drain)

    async def resume(self) -> None:
        for chat_id in await self._services.database.write(inbox.waiting_chats):
            self.lanes.wake(chat_id)

    async def close(self) -> None:
        """A job that is cut short stays in the inbox, and carries on at the next start."""
        await self.lanes.settle(CLOSING_SECONDS)
        self.lanes.close()

    async def _drain(self, chat_id: int) -> None:
        while True:
            begun = None
            try:
                begun = await self._take_turn(chat_id)
                if begun is None:
                    return
                begun.errand.wake(begun.lanes)
                if begun.job:
                    await begun.errand.run(begun.job)
                elif not begun.more:
                    return
            except (StorageError, SettingError):
                raise
            except Exception as error:
                log.exception("An update failed")
                await self._pause_after(error, chat_id, counted=begun is not None)

    async def _take_turn(self, chat_id: int) -> _Begun | None:
        """Chats take turns, one update each, so a flood in one delays no other."""
        self._in_line[chat_id] = None
        async with self._turns:
            del self._in_line[chat_id]
            return await self._services.database.write(self._begin, chat_id, list(islice(self._in_line, BATCH - 1)))

    def _begin(self, db: Connection, chat_id: int, next_chats: list[int]) -> _Begun | None:
        entry = inbox.oldest(db, chat_id)
        if entry is None:
            return None
        errand = Errand(self._services, entry.id, Event.from_bytes(entry.event), next_chats)
        turn = Turn(db, errand)
        job = self._route(turn) if entry.tries < MAX_TRIES else _set_aside(turn)
        turn.acknowledge()
        if job:  # counted beforehand, in case the job takes the process down with it
            inbox.count_try(db, entry.id)
        else:
            inbox.finish(db, entry.id)
        return _Begun(errand, job, turn.post(), more=inbox.oldest(db, chat_id) is not None)

    async def _pause_after(self, error: Exception, chat_id: int, counted: bool) -> None:
        def count(db: Connection) -> int:
            entry = inbox.oldest(db, chat_id)
            if entry and not counted:
                inbox.count_try(db, entry.id)
            return entry.tries + (not counted) if entry else 0

        tries = await self._services.database.write(count)
        if tries < MAX_TRIES:
            await asyncio.sleep(seconds_to_wait(error) if isinstance(error, RetryAfter) else FIRST_PAUSE * 2**tries)
            if isinstance(error, NetworkError):  # an outage, however long, costs one try
                await self._services.api.until_reachable()


def _set_aside(turn: Turn) -> Job | None:
    log.error("Update %d was set aside after %d tries", turn.errand.id, MAX_TRIES)
    turn.tell(texts.SET_ASIDE)
    turn.notify_admins(texts.ADMIN_SET_ASIDE.format(number=turn.errand.id))
    return None
