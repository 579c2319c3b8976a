"""Shows how far the analysis of a file has come."""

import time

from bot import texts
from bot.scripts import in_script
from bot.turn import Errand
from storage.outbox import Call, Lane

PROGRESS_SECONDS = 2.0


class Progress:
    """One message, edited now and then."""

    def __init__(self, errand: Errand, total: int) -> None:
        self._errand, self._total = errand, total
        self._message_id: int | None = None
        self._shown_at = 0.0

    async def begin(self, done: int) -> None:
        sender, event = self._errand.services.sender, self._errand.event
        lane = Lane(event.chat_id, False)
        await sender.lanes.until_empty(lane)  # earlier replies come first
        text = await self._errand.step(lambda turn: in_script(self._text(done), turn.user.simplified))
        parameters = {"chat_id": event.chat_id, "message_thread_id": event.topic_id, "text": text}
        message = await sender.send_unrecorded(Call(lane, "sendMessage", parameters))
        self._message_id, self._shown_at = message and message["message_id"], time.monotonic()

    async def advance(self, done: int) -> None:
        if (message_id := self._message_id) and (done == self._total or self._is_due()):
            self._shown_at = time.monotonic()
            await self._errand.step(lambda turn: turn.edit(message_id, self._text(done)))

    def _is_due(self) -> bool:
        return time.monotonic() - self._shown_at > PROGRESS_SECONDS

    def _text(self, done: int) -> str:
        return (texts.PROGRESS_DONE if done == self._total else texts.PROGRESS).format(done=done, total=self._total)
