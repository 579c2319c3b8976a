"""Fills a database with votes on real sentences."""

import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from benchmarks.speed.inputs import SEED
from storage import connection, items, users
from storage.items import Answer, Occurrence

VOTES_AN_ITEM = 2
VOTERS = range(100, 5_100)
CORRECTIONS = 0.3
INSERT = """INSERT INTO votes (item_id, user_id, kind, sense, chosen, polarity, predicted, predicted_polarity,
    confirmation, data_version, created_at) VALUES (?,?,?,?,?,?,?,?,?,'benchmark',?)"""


def answer(occurrence: Occurrence, chance: random.Random) -> Answer:
    """Confirms the engine's sense, or corrects it to the runner-up."""
    return Answer("sense", *occurrence.candidates[chance.random() < CORRECTIONS])


def fill(path: Path, occurrences: list[Occurrence], votes: int) -> None:
    """In bulk, since `storage.votes.cast` would take minutes over a million."""
    chance, now = random.Random(SEED), connection.now()
    connection.create(path)
    with connection.opened(path) as db, connection.transaction(db):
        db.execute("PRAGMA cache_size = -500000")
        for voter in VOTERS:
            users.enrol(db, voter)
        item_ids = []
        for occurrence in islice(_endless(occurrences), votes // VOTES_AN_ITEM):
            item_ids.append(items.ensure(db, occurrence, items.question_of("sense")))
            predicted = occurrence.predicted, occurrence.predicted_polarity
            for voter in chance.sample(VOTERS, VOTES_AN_ITEM):
                said = answer(occurrence, chance)
                confirms = said.sense == occurrence.candidates[0][0]
                db.execute(INSERT, (item_ids[-1], voter, *said, *predicted, confirms, now))
        items.refresh(db, item_ids)


def _endless(occurrences: list[Occurrence]) -> Iterator[Occurrence]:
    """A number after a sentence makes it a new one to the database."""
    yield from occurrences
    for lap in count(1):
        yield from (occurrence._replace(text=f"{occurrence.text}{lap}") for occurrence in occurrences)
