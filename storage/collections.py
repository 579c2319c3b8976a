"""Named sets of reviews. Every query names the owner, so nobody reaches another user's."""

from sqlite3 import Connection
from typing import NamedTuple

from storage import users
from storage.connection import now

MAX_COLLECTIONS = 50


class Collection(NamedTuple):
    id: int
    name: str
    size: int


def owned_by(db: Connection, user_id: int) -> list[Collection]:
    rows = db.execute("SELECT id, name, size FROM collections WHERE user_id = ? ORDER BY id", (user_id,))
    return [Collection(*row) for row in rows]


def get(db: Connection, user_id: int, collection_id: int | None) -> Collection | None:
    row = db.execute(
        "SELECT id, name, size FROM collections WHERE user_id = ? AND id = ?", (user_id, collection_id)
    ).fetchone()
    return Collection(*row) if row else None


def named(db: Connection, user_id: int, name: str) -> Collection | None:
    return next((found for found in owned_by(db, user_id) if found.name.casefold() == name.casefold()), None)


def create(db: Connection, user_id: int, name: str) -> Collection | None:
    """None when the user has as many as allowed."""
    if len(owned_by(db, user_id)) >= MAX_COLLECTIONS:
        return None
    users.enrol(db, user_id)
    (collection_id,) = db.execute(
        "INSERT INTO collections (user_id, name, created_at) VALUES (?,?,?) RETURNING id", (user_id, name, now())
    ).fetchone()
    return Collection(collection_id, name, 0)


def delete(db: Connection, user_id: int, collection_id: int) -> None:
    """Its reviews go with it. Votes on them stay."""
    db.execute("DELETE FROM collections WHERE user_id = ? AND id = ?", (user_id, collection_id))
