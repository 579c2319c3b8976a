"""Files of reviews: enough to ask which column holds them, and to carry on after a restart."""

from dataclasses import dataclass
from sqlite3 import Connection

import orjson

from storage import users
from storage.connection import now
from storage.reviews import KEPT_DAYS


@dataclass(slots=True)
class Upload:
    id: int
    user_id: int
    file_id: str
    name: str
    columns: list[str]
    chosen_column: str | None
    collection_id: int | None
    finished: bool


def add(db: Connection, upload_id: int, user_id: int, file_id: str, name: str) -> None:
    users.enrol(db, user_id)
    db.execute(
        "INSERT OR IGNORE INTO uploads (id, user_id, file_id, name, created_at) VALUES (?,?,?,?,?)",
        (upload_id, user_id, file_id, name, now()),
    )


def get(db: Connection, user_id: int, upload_id: int) -> Upload | None:
    row = db.execute(
        """SELECT file_id, name, columns, chosen_column, collection_id, finished FROM uploads
        WHERE user_id = ? AND id = ?""",
        (user_id, upload_id),
    ).fetchone()
    return Upload(upload_id, user_id, row[0], row[1], orjson.loads(row[2] or b"[]"), *row[3:]) if row else None


def save(db: Connection, upload: Upload) -> None:
    db.execute(
        "UPDATE uploads SET columns = ?, chosen_column = ?, collection_id = ?, finished = ? WHERE id = ?",
        (orjson.dumps(upload.columns), upload.chosen_column, upload.collection_id, upload.finished, upload.id),
    )


def expire(db: Connection) -> None:
    db.execute("DELETE FROM uploads WHERE created_at < ?", (now() - KEPT_DAYS * 24 * 3600,))
