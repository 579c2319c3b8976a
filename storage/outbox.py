"""Bot API calls, committed together with the change that they report and kept until they are made."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, NamedTuple

import orjson

from storage.connection import now


class Lane(NamedTuple):
    """Calls in one lane are made in order. Answers to taps are urgent: they do not wait behind a chat's replies."""

    chat_id: int
    urgent: bool


@dataclass(slots=True)
class Call:
    lane: Lane
    method: str
    parameters: dict[str, Any]
    file: str | None = None
    """The document to attach, by its name in the spool folder."""
    id: int = 0
    created_at: int = field(default_factory=now)


def add(db: Connection, call: Call, user_id: int | None = None, subject: str | None = None) -> None:
    """A call takes the place of a waiting one with the same `subject`, as an edit does of an earlier edit."""
    db.execute(
        """INSERT OR REPLACE INTO outbox (chat_id, urgent, user_id, method, parameters, file, subject, created_at)
        VALUES (?,?,?,?,?,?,?,?)""",
        (*call.lane, user_id, call.method, orjson.dumps(call.parameters), call.file, subject, call.created_at),
    )


def waiting_lanes(db: Connection) -> list[Lane]:
    return [Lane(chat, bool(urgent)) for chat, urgent in db.execute("SELECT DISTINCT chat_id, urgent FROM outbox")]


def waiting_files(db: Connection) -> set[str]:
    return {file for (file,) in db.execute("SELECT file FROM outbox WHERE file IS NOT NULL")}


def backlog(db: Connection, user_id: int) -> int:
    """How many replies a user is waiting for."""
    return int(db.execute("SELECT count(*) FROM outbox WHERE user_id = ? AND NOT urgent", (user_id,)).fetchone()[0])


def oldest(db: Connection, lane: Lane) -> Call | None:
    row = db.execute(
        """SELECT method, parameters, file, id, created_at FROM outbox
        WHERE chat_id = ? AND urgent = ? ORDER BY id LIMIT 1""",
        lane,
    ).fetchone()
    return Call(lane, row[0], orjson.loads(row[1]), *row[2:]) if row else None


def finish(db: Connection, call: Call) -> Call | None:
    """Returns the next call in the lane."""
    db.execute("DELETE FROM outbox WHERE id = ?", (call.id,))
    return oldest(db, call.lane)
