"""Users: a numeric id, settings, and how much each has stored."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from storage import items

MAX_REVIEWS = 50_000
MAX_CHARACTERS = 20_000_000
MAX_VOTES = 20_000


@dataclass(slots=True)
class User:
    id: int
    simplified: bool = False
    collection_id: int | None = None
    """Where new reviews go."""
    prompt: bytes | None = None
    """What the bot has asked the user to type."""
    flooding: bool = False
    """Whether the user was told that further messages are not being taken."""
    reviews: int = 0
    characters: int = 0
    votes: int = 0

    def has_room_for(self, reviews: int, characters: int) -> bool:
        return self.reviews + reviews <= MAX_REVIEWS and self.characters + characters <= MAX_CHARACTERS


def get(db: Connection, user_id: int) -> User:
    """Someone of whom nothing is stored has the default settings."""
    row = db.execute(
        """SELECT id, simplified, collection_id, prompt, flooding, reviews, characters, votes
        FROM users WHERE id = ?""",
        (user_id,),
    ).fetchone()
    return User(*row) if row else User(user_id)


def enrol(db: Connection, user_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO users (id) VALUES (?)", (user_id,))


def save_settings(db: Connection, user: User) -> None:
    enrol(db, user.id)
    db.execute(
        "UPDATE users SET simplified = ?, collection_id = ?, prompt = ?, flooding = ? WHERE id = ?",
        (user.simplified, user.collection_id, user.prompt, user.flooding, user.id),
    )


def forget(db: Connection, user_id: int) -> None:
    """The schema's cascades take the user's rows, the decisions that rest on them alone, and their examples."""
    touched = db.execute(
        """SELECT item_id FROM votes WHERE user_id = :user
        UNION SELECT item_id FROM decisions JOIN decision_sources ON decision_id = id WHERE user_id = :user""",
        {"user": user_id},
    ).fetchall()
    db.execute("DELETE FROM users WHERE id = ?", (user_id,))
    items.refresh(db, [item for (item,) in touched])


def is_blocked(db: Connection, user_id: int) -> bool:
    return db.execute("SELECT 1 FROM blocks WHERE user_id = ?", (user_id,)).fetchone() is not None


def blocked(db: Connection) -> list[int]:
    return [user for (user,) in db.execute("SELECT user_id FROM blocks")]


def set_blocked(db: Connection, user_id: int, block: bool) -> None:
    """A blocked user's votes are kept, but count for nothing."""
    statement = "INSERT OR IGNORE INTO blocks VALUES (?)" if block else "DELETE FROM blocks WHERE user_id = ?"
    db.execute(statement, (user_id,))
    voted = db.execute("SELECT item_id FROM votes WHERE user_id = ?", (user_id,)).fetchall()
    items.refresh(db, [item for (item,) in voted])


def pseudonyms(db: Connection) -> Callable[[int], str]:
    """Names users under this database's secret key: ids are few enough to guess from a plain hash."""
    (key,) = db.execute("SELECT pseudonym_key FROM installation").fetchone()
    return lambda user_id: "u" + hmac.digest(key, b"%d" % user_id, "sha256")[:8].hex()


def by_pseudonym(db: Connection, pseudonym: str) -> int | None:
    name = pseudonyms(db)
    known = db.execute("SELECT id FROM users UNION SELECT user_id FROM blocks").fetchall()
    return next((user for (user,) in known if name(user) == pseudonym), None)
