"""Updates that have arrived, kept until they are handled."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from storage.connection import now

REMEMBERED_SECONDS = 3 * 24 * 3600
"""Telegram repeats an update for a day at most, and may use its id again after a quiet week."""


class Arrival(NamedTuple):
    update_id: int
    chat_id: int
    event: bytes
    album: str | None
    has_text: bool


class Entry(NamedTuple):
    id: int
    event: bytes
    tries: int


def add(db: Connection, arrivals: Iterable[Arrival]) -> None:
    """An update that was seen before is dropped."""
    db.executemany(
        "INSERT OR IGNORE INTO inbox (update_id, chat_id, event, album, has_text, created_at) VALUES (?,?,?,?,?,?)",
        [(*arrival, now()) for arrival in arrivals],
    )


def waiting_chats(db: Connection) -> list[int]:
    return [chat for (chat,) in db.execute("SELECT DISTINCT chat_id FROM inbox WHERE chat_id IS NOT NULL")]


def waiting(db: Connection, chat_id: int, limit: int) -> list[Entry]:
    rows = db.execute("SELECT id, event, tries FROM inbox WHERE chat_id = ? ORDER BY id LIMIT ?", (chat_id, limit))
    return [Entry(*row) for row in rows]


def oldest(db: Connection, chat_id: int) -> Entry | None:
    return next(iter(waiting(db, chat_id, 1)), None)


def count_try(db: Connection, entry_id: int) -> None:
    db.execute("UPDATE inbox SET tries = tries + 1 WHERE id = ?", (entry_id,))


def forgive(db: Connection, entry_id: int) -> None:
    """A long job that is getting on is on its first try, however often it was interrupted."""
    db.execute("UPDATE inbox SET tries = 1 WHERE id = ?", (entry_id,))


def finish(db: Connection, entry_id: int) -> None:
    """Keeps nothing of the sender or of what was said."""
    db.execute("UPDATE inbox SET chat_id = NULL, event = NULL WHERE id = ?", (entry_id,))


def speaks_for_album(db: Connection, entry_id: int, album: str | None) -> bool:
    """Whether this is the first item of an album in which none has a caption."""
    first, captioned = db.execute("SELECT min(id), max(has_text) FROM inbox WHERE album = ?", (album,)).fetchone()
    return first == entry_id and not captioned


def expire(db: Connection) -> None:
    db.execute("DELETE FROM inbox WHERE chat_id IS NULL AND created_at < ?", (now() - REMEMBERED_SECONDS,))
