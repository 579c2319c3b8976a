"""Long polling."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from telegram.error import BadRequest

from bot.delivery.api import Api, describe, pauses, persist
from bot.delivery.intake import ALLOWED_UPDATES, Intake

log = logging.getLogger(__name__)

POLL_SECONDS = 30
SHORTEST_POLL_SECONDS = 0.05
"""A server or a proxy that does not hold a poll open would otherwise be asked in a tight loop."""
WEBHOOK_SECONDS = 2.0


async def poll(api: Api, intake: Intake) -> None:
    """Waits only a moment for `deleteWebhook`: there is seldom a webhook, so polling works without it."""
    async with asyncio.TaskGroup() as tasks:
        await asyncio.wait([tasks.create_task(_delete_webhook(api))], timeout=WEBHOOK_SECONDS)
        log.info("Ready: polling for updates")
        await _receive(api, intake)


async def _delete_webhook(api: Api) -> None:
    try:
        await persist(partial(api.call, "deleteWebhook"))
    except BadRequest as error:
        log.warning("deleteWebhook failed (%s); polling anyway", describe(error))


async def _receive(api: Api, intake: Intake) -> None:
    """An offset confirms every update below it, so one is sent only for updates that are committed.

    It is never held over a long wait: after a quiet week Telegram may give a lower id, which it would confirm unseen.
    """
    offset = None
    while True:
        asked_at = time.monotonic()
        updates = await _get_updates(api, offset)
        await intake.accept(updates)
        if not updates and offset is None:
            await asyncio.sleep(asked_at + SHORTEST_POLL_SECONDS - time.monotonic())
        offset = updates[-1]["update_id"] + 1 if updates else None


async def _get_updates(api: Api, offset: int | None) -> list[dict[str, Any]]:
    """A refusal is ridden out too: a proxy answers 404 while the server behind it restarts."""
    timeout = POLL_SECONDS if offset is None else 0
    request = partial(api.call, "getUpdates", offset=offset, timeout=timeout, allowed_updates=ALLOWED_UPDATES)
    waits = pauses()
    while True:
        try:
            return list(await persist(request))
        except BadRequest as error:
            log.error("getUpdates was refused (%s); trying again", describe(error))
            await asyncio.sleep(next(waits))
