"""What was learned: each `learn` keeps its examples and its fitted model, so that it can be undone or fitted again."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from storage.connection import now

HISTORY = 20
"""How many times in a row `learn` can be undone."""


class Lesson(NamedTuple):
    id: int
    revision: int
    data_version: str | None
    """Of the shipped data that it was fitted to. None once any of its examples was erased."""


class StoredExample(NamedTuple):
    decision_id: int | None
    example: str


def current(db: Connection, back: int = 0) -> Lesson | None:
    """The lesson in force, or the one that would be after `back` undos."""
    row = db.execute("SELECT id, revision, data_version FROM lessons ORDER BY id DESC LIMIT ?, 1", (back,)).fetchone()
    return Lesson(*row) if row else None


def fitted(db: Connection, lesson: Lesson) -> bytes | None:
    row = db.execute("SELECT fitted FROM lessons WHERE id = ?", (lesson.id,)).fetchone()
    return row[0] if row else None


def examples(db: Connection, lesson: Lesson) -> list[StoredExample]:
    rows = db.execute("SELECT decision_id, example FROM examples WHERE lesson_id = ? ORDER BY id", (lesson.id,))
    return [StoredExample(*row) for row in rows]


def examples_at_most(db: Connection) -> int:
    """How large the next lesson from feedback can be."""
    (count,) = db.execute(
        """SELECT (SELECT count(*) FROM decisions WHERE current AND status = 'approved')
        + (SELECT count(*) FROM examples WHERE lesson_id = (SELECT max(id) FROM lessons) AND decision_id IS NULL)"""
    ).fetchone()
    return int(count)


def add(db: Connection, examples: Iterable[StoredExample], model: bytes, data_version: str) -> None:
    """An example whose decision was erased during the fitting is left out, and the lesson must be fitted again."""
    (lesson_id,) = db.execute("INSERT INTO lessons (created_at) VALUES (?) RETURNING id", (now(),)).fetchone()
    rows = [(lesson_id, *example) for example in examples]
    stored = db.executemany(
        """INSERT INTO examples (lesson_id, decision_id, example) SELECT * FROM (SELECT ?, ? AS decision, ?)
        WHERE decision IS NULL OR decision IN (SELECT id FROM decisions)""",
        rows,
    ).rowcount
    if stored == len(rows):
        save_fit(db, Lesson(lesson_id, 0, None), model, data_version)
    db.execute("DELETE FROM lessons WHERE id NOT IN (SELECT id FROM lessons ORDER BY id DESC LIMIT ?)", (HISTORY + 1,))


def save_fit(db: Connection, lesson: Lesson, model: bytes, data_version: str) -> None:
    """Does nothing if examples were erased since `lesson` was read."""
    db.execute(
        "UPDATE lessons SET fitted = ?, data_version = ? WHERE id = ? AND revision = ?",
        (model, data_version, lesson.id, lesson.revision),
    )


def undo(db: Connection) -> bool:
    """Whether there was anything to undo."""
    return db.execute("DELETE FROM lessons WHERE id = (SELECT max(id) FROM lessons)").rowcount > 0
