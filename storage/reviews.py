"""Reviews, each with the answer that it was given, so that its buttons outlive restarts and new models."""

import zlib
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

from storage import users
from storage.connection import now

KEPT_DAYS = 30
EXPIRED_AT_ONCE = 500


class Review(NamedTuple):
    user_id: int
    chat_id: int
    analysis: bytes
    characters: int
    data_version: str
    collection_id: int | None = None
    message_id: int | None = None
    upload_id: int | None = None
    opinions: int = 0
    id: int = 0


COLUMNS = ", ".join(Review._fields)


def add(db: Connection, review: Review) -> Review:
    users.enrol(db, review.user_id)
    (review_id,) = db.execute(
        f"INSERT INTO reviews ({COLUMNS}, created_at) VALUES (?,?,?,?,?,?,?,?,?,NULL,?) RETURNING id",
        (*review._replace(analysis=zlib.compress(review.analysis, 1))[:-1], now()),
    ).fetchone()
    return review._replace(id=review_id)


def get(db: Connection, review_id: int, chat_id: int) -> Review | None:
    """A review is found only from the chat that it was sent in."""
    row = db.execute(f"SELECT {COLUMNS} FROM reviews WHERE id = ? AND chat_id = ?", (review_id, chat_id)).fetchone()
    return _unpack(row) if row else None


def of_message(db: Connection, chat_id: int, message_id: int | None) -> Review | None:
    """The latest version of a message that was edited."""
    row = db.execute(
        f"SELECT {COLUMNS} FROM reviews WHERE chat_id = ? AND message_id = ? ORDER BY id DESC LIMIT 1",
        (chat_id, message_id),
    ).fetchone()
    return _unpack(row) if row else None


def in_collection(db: Connection, collection_id: int) -> Iterator[bytes]:
    query = "SELECT analysis FROM reviews WHERE collection_id = ? ORDER BY created_at, id"
    return (zlib.decompress(analysis) for (analysis,) in db.execute(query, (collection_id,)))


def count_in_upload(db: Connection, upload_id: int) -> int:
    return int(db.execute("SELECT count(*) FROM reviews WHERE upload_id = ?", (upload_id,)).fetchone()[0])


def take_out_of_collection(db: Connection, review_id: int) -> None:
    db.execute("UPDATE reviews SET collection_id = NULL WHERE id = ?", (review_id,))


def move_chat(db: Connection, old_chat_id: int, new_chat_id: int) -> None:
    """A group gets a new id, and new message ids, when it becomes a supergroup."""
    db.execute(
        "UPDATE reviews SET chat_id = ?, message_id = NULL WHERE chat_id = ? AND message_id IS NOT NULL",
        (new_chat_id, old_chat_id),
    )


def expire(db: Connection) -> int:
    """Deletes some of the old reviews that have no vote and are in no collection, and says how many."""
    return db.execute(
        """DELETE FROM reviews WHERE id IN (
            SELECT id FROM reviews WHERE collection_id IS NULL AND created_at < ?
            AND NOT EXISTS (SELECT 1 FROM votes WHERE review_id = reviews.id) LIMIT ?)""",
        (now() - KEPT_DAYS * 24 * 3600, EXPIRED_AT_ONCE),
    ).rowcount


def _unpack(row: tuple[Any, ...]) -> Review:
    review = Review(*row)
    return review._replace(analysis=zlib.decompress(review.analysis))
