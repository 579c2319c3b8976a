"""Users' votes: one for each user and occurrence."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from storage import items, users
from storage.connection import now
from storage.items import Answer, Occurrence
from storage.reviews import Review


class Vote(NamedTuple):
    id: int
    item_id: int
    text: str
    start: int
    end: int
    word: str
    answer: Answer
    confirmation: bool
    """Whether it agrees with what the bot said."""


class Tally(NamedTuple):
    answer: Answer
    votes: int
    confirmation: bool


SELECT = """SELECT votes.id, item_id, text, start, "end", word, kind, sense, chosen, polarity, confirmation
    FROM items JOIN votes ON item_id = items.id"""


def cast(db: Connection, user_id: int, review: Review, occurrence: Occurrence, answer: Answer) -> None:
    """Replaces the user's earlier vote on the occurrence. The same vote again changes nothing."""
    earlier = find(db, user_id, occurrence)
    if earlier and earlier.answer == answer:
        return
    withdraw(db, user_id, occurrence)
    users.enrol(db, user_id)
    item_id = items.ensure(db, occurrence, items.question_of(answer.kind))
    predicted = (occurrence.predicted, occurrence.predicted_polarity)
    db.execute(
        """INSERT INTO votes (item_id, user_id, review_id, kind, sense, chosen, polarity,
            predicted, predicted_polarity, confirmation, data_version, created_at)
        VALUES (?,?,?,?,?,?,?,?,?,?,?,?)""",
        (item_id, user_id, review.id, *answer, *predicted, _confirms(answer, occurrence), review.data_version, now()),
    )
    items.refresh(db, [item_id])


def withdraw(db: Connection, user_id: int, occurrence: Occurrence) -> None:
    if vote := find(db, user_id, occurrence):
        db.execute("DELETE FROM votes WHERE id = ?", (vote.id,))
        items.refresh(db, [vote.item_id])


def find(db: Connection, user_id: int, occurrence: Occurrence) -> Vote | None:
    key = (items.digest(occurrence.text), occurrence.start, occurrence.end)
    return next(iter(_select(db, '(digest, start, "end") = (?,?,?) AND user_id = ?', *key, user_id)), None)


def on_sentences(db: Connection, user_id: int, sentences: Iterable[str]) -> list[Vote]:
    """A user's own votes on these sentences, in whichever review they were cast."""
    condition = "digest = ? AND user_id = ?"
    return [vote for text in set(sentences) for vote in _select(db, condition, items.digest(text), user_id)]


def by_user(db: Connection, user_id: int) -> list[Vote]:
    return _select(db, "user_id = ?", user_id)


def tally(db: Connection, item_id: int) -> list[Tally]:
    """The answers given to an item, commonest first, without those of blocked users."""
    rows = db.execute(
        """SELECT kind, sense, chosen, polarity, count(*), min(confirmation) FROM votes
        WHERE item_id = ? AND user_id NOT IN blocks
        GROUP BY kind, sense, chosen, polarity ORDER BY count(*) DESC, min(confirmation), min(id)""",
        (item_id,),
    )
    return [Tally(Answer(*row[:4]), *row[4:]) for row in rows]


def voters(db: Connection, item_id: int) -> list[tuple[int, Answer]]:
    """Who said what, corrections before confirmations."""
    rows = db.execute(
        """SELECT user_id, kind, sense, chosen, polarity FROM votes
        WHERE item_id = ? AND user_id NOT IN blocks ORDER BY confirmation, id DESC""",
        (item_id,),
    )
    return [(user_id, Answer(*answer)) for user_id, *answer in rows]


def _confirms(answer: Answer, occurrence: Occurrence) -> bool:
    if answer.kind == "polarity":
        return answer.polarity == occurrence.predicted_polarity
    return answer.kind == "sense" and occurrence.candidates[:1] == ((answer.sense, answer.chosen),)


def _select(db: Connection, condition: str, *parameters: object) -> list[Vote]:
    rows = db.execute(f"{SELECT} WHERE {condition}", parameters)
    return [Vote._make((*row[:6], Answer(*row[6:10]), bool(row[10]))) for row in rows]
