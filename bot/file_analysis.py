"""Analyses a file that a user sent, for the workshop."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, Self

import orjson

from bot import cores
from bot.teaching import LiveTranslator
from engine.files.reviews import read_reviews
from engine.learning.lessons import Lessons
from engine.translator import Translator
from storage.reviews import Review, count_in_upload
from storage.uploads import Upload

BATCH = 50
"""Reviews committed together. Other users' turns come between batches."""


class Batch(NamedTuple):
    reviews: list[Review]
    done: int
    total: int
    characters_to_come: int = 0


def analyse_file(upload: Upload, path: Path, large: bool, db: Connection, live: LiveTranslator) -> Iterator[Batch]:
    """The reviews that are not stored yet. The first batch is empty, and only says how many will come."""
    found = read_reviews(path.read_bytes(), upload.name, upload.chosen_column)
    stored = count_in_upload(db, upload.id)
    yield Batch([], stored, len(found), sum(map(len, found[stored:])))
    analyse, waiting = Analyser(live.current(db), upload.user_id), list(enumerate(found, 1))[stored:]
    analysed = chain.from_iterable(cores.spread(analyse, [waiting]) if large else [analyse(waiting)])
    while batch := list(islice(analysed, BATCH)):
        stored += len(batch)
        yield Batch(batch, stored, len(found))


@dataclass
class Analyser:
    translator: Translator
    user: int

    def __call__(self, reviews: list[cores.Review]) -> list[Review]:
        analyses, version = self.translator.translate_many(text for _, text in reviews), self.translator.data_version
        return [
            Review(self.user, self.user, orjson.dumps(one), len(one.text), version, opinions=len(one.opinions))
            for one in analyses
        ]

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that is not forked loads the models for itself."""
        lessons = self.translator.lessons
        return self._load, (lessons and lessons.to_bytes(), self.user)

    @classmethod
    def _load(cls, lessons: bytes | None, user: int) -> Self:
        return cls(Translator(lessons=Lessons.from_bytes(lessons) if lessons else None), user)
