"""Long polling."""

import logging
from functools import partial

from bot.delivery.api import Api, persist
from bot.delivery.intake import ALLOWED_UPDATES, Intake

log = logging.getLogger(__name__)

POLL_SECONDS = 30


async def poll(api: Api, intake: Intake) -> None:
    """An offset confirms every update below it, so one is sent only for updates that are committed.

    It is never held over a long wait: after a quiet week Telegram may give a lower id, which it would confirm unseen.
    """
    await persist(partial(api.call, "deleteWebhook"))
    log.info("Ready: polling for updates")
    offset = None
    while True:
        timeout = POLL_SECONDS if offset is None else 0
        request = partial(api.call, "getUpdates", offset=offset, timeout=timeout, allowed_updates=ALLOWED_UPDATES)
        updates = await persist(request)
        await intake.accept(updates)
        offset = updates[-1]["update_id"] + 1 if updates else None
