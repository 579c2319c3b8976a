"""Analyses a review together with those that wait behind it: in a batch, each takes under half the time."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection

from bot.events import Event
from engine.analysis import Analysis
from engine.translator import Translator
from storage import inbox

BATCH = 16
BATCH_CHARACTERS = 4096
"""So that nobody waits longer for a batch than for one long review."""
KEPT = 4 * BATCH


class Lookahead:
    """Used on the database's thread only."""

    def __init__(self) -> None:
        self._translator: Translator | None = None
        self._ready: dict[int, Analysis] = {}

    def analyse(
        self, db: Connection, translator: Translator, entry_id: int, text: str, chats: Sequence[int]
    ) -> Analysis:
        """`chats` are this update's and those whose turns come next."""
        if translator is not self._translator:
            self._translator, self._ready = translator, {}
        if entry_id not in self._ready and len(batch := self._batch(db, entry_id, text, chats)) > 1:
            self._ready = dict(list(self._ready.items())[-KEPT:])
            with suppress(Exception):  # a review that fails must fail alone, in its own turn
                self._ready.update(zip(batch, translator.translate_many(batch.values()), strict=True))
        return self._ready.pop(entry_id, None) or translator.translate(text)

    def _batch(self, db: Connection, entry_id: int, text: str, chats: Sequence[int]) -> dict[int, str]:
        batch, room = {entry_id: text}, BATCH_CHARACTERS - len(text)
        for chat_id in chats:
            for entry in inbox.waiting(db, chat_id, BATCH // len(chats)):
                event = Event.from_bytes(entry.event)
                is_new = entry.id not in batch and entry.id not in self._ready
                if is_new and not event.tap_id and event.command in (None, "translate") and 0 < len(event.text) <= room:
                    batch[entry.id], room = event.text, room - len(event.text)
        return batch
