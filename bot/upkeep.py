"""Work that no update asks for: expiry, fitting lessons again, and the alarm for a full disk."""

import asyncio
import logging
import time
from contextlib import suppress

from telegram.error import TelegramError

from bot import teaching, texts
from bot.turn import Services
from storage import inbox, reviews, uploads

log = logging.getLogger(__name__)

ROUND_SECONDS = 3600
LOOK_SECONDS = 5
QUIET_SECONDS = 3600


async def tidy(services: Services) -> None:
    database = services.database
    await database.write(inbox.expire)
    await database.write(uploads.expire)
    while await database.write(reviews.expire):  # in small transactions, so that replies go on between them
        pass
    await database.scrub()


async def keep_tidy(services: Services) -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        await tidy(services)


async def keep_fitted(services: Services) -> None:
    """After an upgrade, the new `kuchikomi learn` saves lessons fitted to other data than this process has."""
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        await refit(services)


async def refit(services: Services, back: int = 0) -> None:
    """Fits the current lesson, or one `back` from it, again if it needs that."""
    if not await services.database.write(teaching.stale_lesson, services.translator.shipped, back):
        return
    if fresh := await services.database.read(teaching.refit, services.translator.shipped, back):
        await services.database.write(fresh.save)


class Alarm:
    """Says once that nothing can be written. It goes round the outbox, which is in the database."""

    def __init__(self, tasks: asyncio.TaskGroup, services: Services) -> None:
        self._tasks, self._services = tasks, services
        self._last_trouble = -float("inf")

    def __call__(self, trouble: OSError) -> None:
        if time.monotonic() - self._last_trouble > QUIET_SECONDS:
            log.error("%s. Nothing is lost: the bot waits, and goes on by itself.", trouble)
            for admin in self._services.settings.admin_ids:
                self._tasks.create_task(self._tell(admin))
        self._last_trouble = time.monotonic()

    async def _tell(self, admin: int) -> None:
        with suppress(TelegramError):
            await self._services.api.call("sendMessage", chat_id=admin, text=texts.ADMIN_DISK_FULL)
