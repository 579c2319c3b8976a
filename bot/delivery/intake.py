"""The one way in, for polling and the webhook alike."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from telegram import User

from bot.events import read_event
from storage import inbox
from storage.database import Database
from storage.inbox import Arrival

log = logging.getLogger(__name__)

ALLOWED_UPDATES = ["message", "edited_message", "callback_query"]
"""Always given: without it Telegram keeps whatever was last asked for with this token."""


class Intake:
    def __init__(self, database: Database, me: User, wake: Callable[[int], None]) -> None:
        self._database, self._me, self._wake = database, me, wake

    async def accept(self, updates: Iterable[dict[str, Any]]) -> None:
        """Returns when the updates are on the disk. Only then may Telegram be told that we have them."""
        arrivals = [arrival for update in updates if (arrival := self._arrival(update))]
        if arrivals:
            await self._database.write_durably(inbox.add, arrivals)
        for arrival in arrivals:
            self._wake(arrival.chat_id)

    def _arrival(self, update: dict[str, Any]) -> Arrival | None:
        try:
            event = read_event(update, self._me)
            if event is None:
                return None
            return Arrival(int(update["update_id"]), event.chat_id, event.to_bytes(), event.album, bool(event.text))
        except (LookupError, TypeError, ValueError, AttributeError):
            log.warning("Dropped an update that is not in the Bot API's form", exc_info=True)
            return None
