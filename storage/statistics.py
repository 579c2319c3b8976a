"""The figures that admins see. Blocked users' votes count for nothing."""

from sqlite3 import Connection
from typing import NamedTuple

from storage import items


class Statistics(NamedTuple):
    reviews: int
    users: int
    votes: int
    corrections: int
    answers: int
    """Every opinion that the bot has given. Reviews with votes are kept longer, so those stored are no fair sample."""
    answers_corrected: int
    queue: int
    most_corrected: list[tuple[str, int]]


def gather(db: Connection, words: int = 10) -> Statistics:
    users, reviews, votes = db.execute(
        "SELECT count(*), total(reviews), total(votes * (id NOT IN blocks)) FROM users"
    ).fetchone()
    corrected = db.execute(
        """SELECT word, count(*) FROM votes CROSS JOIN items ON items.id = item_id
        WHERE NOT confirmation AND user_id NOT IN blocks GROUP BY word ORDER BY count(*) DESC, word"""
    ).fetchall()
    corrections = sum(count for _, count in corrected)
    return Statistics(
        int(reviews), users, int(votes), corrections, *_answers(db), items.queue_length(db), corrected[:words]
    )


def _answers(db: Connection) -> tuple[int, int]:
    """An answer that several members of a group correct counts once. A missed word was no answer."""
    given, corrected = db.execute(
        """SELECT answers, (SELECT count(*) FROM (SELECT DISTINCT review_id, item_id FROM votes NOT INDEXED
            WHERE NOT confirmation AND kind != 'missed' AND user_id NOT IN blocks)) FROM installation"""
    ).fetchone()
    return given, corrected
