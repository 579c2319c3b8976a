"""What is voted on: one question about one word of one sentence. Items with waiting votes form the admins' queue."""

import hashlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

import orjson


class Occurrence(NamedTuple):
    """A word in a sentence, and what the bot said about it. A word that the bot missed has no prediction."""

    text: str
    start: int
    end: int
    word: str
    predicted: str | None = None
    predicted_polarity: int | None = None
    confidence: float = 0.0
    candidates: tuple[tuple[str, str], ...] = ()
    """Sense ids and their translations."""


class Answer(NamedTuple):
    """What a vote or a decision says about an occurrence."""

    kind: str
    sense: str | None = None
    chosen: str | None = None
    polarity: int | None = None


class Item(NamedTuple):
    id: int
    question: str
    rank: int | None
    occurrence: Occurrence


def question_of(kind: str) -> str:
    """Answers to the same question exclude each other."""
    return "polarity" if kind == "polarity" else "meaning"


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def ensure(db: Connection, occurrence: Occurrence, question: str) -> int:
    """The item's id. It takes the latest prediction, unless this voter was shown none."""
    (item_id,) = (
        db.execute(
            """INSERT INTO items
            (text, start, "end", word, predicted, predicted_polarity, confidence, candidates, digest, question)
        VALUES (?,?,?,?,?,?,?,?,?,?)
        ON CONFLICT DO UPDATE SET
            (word, predicted, predicted_polarity, confidence, candidates) =
            (excluded.word, excluded.predicted, excluded.predicted_polarity, excluded.confidence, excluded.candidates)
        WHERE excluded.predicted IS NOT NULL
        RETURNING id""",
            (*occurrence[:-1], orjson.dumps(occurrence.candidates), digest(occurrence.text), question),
        ).fetchone()
        or db.execute(
            'SELECT id FROM items WHERE (digest, start, "end", question) = (?,?,?,?)',
            (digest(occurrence.text), occurrence.start, occurrence.end, question),
        ).fetchone()
    )
    return int(item_id)


def get(db: Connection, item_id: int) -> Item | None:
    row = db.execute(
        """SELECT question, rank, text, start, "end", word, predicted, predicted_polarity, confidence, candidates
        FROM items WHERE id = ?""",
        (item_id,),
    ).fetchone()
    if row is None:
        return None
    candidates = tuple((sense, translation) for sense, translation in orjson.loads(row[-1]))
    return Item(item_id, row[0], row[1], Occurrence._make((*row[2:-1], candidates)))


def refresh(db: Connection, item_ids: Iterable[int]) -> None:
    """After their votes changed: gives items their place in the queue, and deletes those that nobody speaks of.

    Disputed items come first, then corrections, each by how sure the model was; then confirmations, least sure first.
    """
    parameters = [(item_id,) for item_id in item_ids]
    db.executemany(
        """UPDATE items SET rank = (
            SELECT CASE WHEN max(status = 'pending') THEN CAST(1000 * CASE
                WHEN count(DISTINCT json_array(kind, sense, chosen, polarity)) > 1 THEN 1 - items.confidence
                WHEN NOT min(confirmation) THEN 2.001 - items.confidence
                ELSE 2.002 + items.confidence END AS INTEGER) END
            FROM votes WHERE item_id = items.id AND user_id NOT IN blocks)
        WHERE id = ?""",
        parameters,
    )
    db.executemany(
        """DELETE FROM items WHERE id = ?
        AND NOT EXISTS (SELECT 1 FROM votes WHERE item_id = items.id)
        AND NOT EXISTS (SELECT 1 FROM decisions WHERE item_id = items.id)""",
        parameters,
    )


def next_in_queue(db: Connection, after: Item | None = None) -> Item | None:
    """The first waiting item, or the first after one that was just seen, so that skipped items stay behind."""
    position = (after.rank, after.id) if after and after.rank is not None else (-1, 0)
    row = db.execute(
        "SELECT id FROM items WHERE rank IS NOT NULL AND (rank, id) > (?, ?) ORDER BY rank, id LIMIT 1", position
    ).fetchone()
    return get(db, row[0]) if row else None


def queue_length(db: Connection, at_most: int = -1) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM items WHERE rank IS NOT NULL LIMIT ?)"
    return int(db.execute(query, (at_most,)).fetchone()[0])
