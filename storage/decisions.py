"""Admins' decisions: one in force for each item."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from storage import items, users, votes
from storage.connection import now
from storage.items import Answer

Verdict = Literal["approved", "rejected"]


class Decision(NamedTuple):
    id: int
    item_id: int
    status: Verdict
    text: str
    start: int
    end: int
    word: str
    answer: Answer


def decide(db: Connection, item_id: int, admin_id: int, status: Verdict, answer: Answer) -> Decision:
    """Takes the place of an earlier decision, and closes the votes cast so far."""
    sources = {user for user, given in votes.voters(db, item_id) if given == answer}
    earlier = of_item(db, item_id)
    if earlier is None or (earlier.status, earlier.answer) != (status, answer):
        sources = sources or _contributors(db, item_id)
        users.enrol(db, admin_id)
        db.execute("UPDATE decisions SET current = 0 WHERE item_id = ?", (item_id,))
        db.execute(
            """INSERT INTO decisions (item_id, admin_id, status, kind, sense, chosen, polarity, created_at)
            VALUES (?,?,?,?,?,?,?,?)""",
            (item_id, admin_id, status, *answer, now()),
        )
    (decision,) = _select(db, "item_id = ?", item_id)
    db.executemany("INSERT OR IGNORE INTO decision_sources VALUES (?, ?)", [(decision.id, user) for user in sources])
    db.execute("UPDATE votes SET status = 'reviewed' WHERE item_id = ? AND user_id NOT IN blocks", (item_id,))
    items.refresh(db, [item_id])
    return decision


def of_item(db: Connection, item_id: int) -> Decision | None:
    return next(iter(_select(db, "item_id = ?", item_id)), None)


def approved(db: Connection) -> list[Decision]:
    return _select(db, "status = 'approved' ORDER BY decisions.id")


def latest(db: Connection, limit: int, offset: int) -> list[Decision]:
    return _select(db, "1 ORDER BY decisions.id DESC LIMIT ? OFFSET ?", limit, offset)


def _contributors(db: Connection, item_id: int) -> set[int]:
    """Everyone who brought the sentence: what a decision rests on when its answer is the admin's own."""
    rows = db.execute(
        """SELECT user_id FROM votes WHERE item_id = :item
        UNION SELECT user_id FROM decision_sources JOIN decisions ON id = decision_id WHERE item_id = :item""",
        {"item": item_id},
    )
    return {user for (user,) in rows}


def _select(db: Connection, condition: str, *parameters: object) -> list[Decision]:
    rows = db.execute(
        f"""SELECT decisions.id, item_id, status, text, start, "end", word, kind, sense, chosen, polarity
        FROM decisions CROSS JOIN items ON items.id = item_id WHERE current AND {condition}""",
        parameters,
    )
    return [Decision._make((*row[:7], Answer(*row[7:]))) for row in rows]
