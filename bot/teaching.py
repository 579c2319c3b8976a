"""Turns approved feedback and gold files into lessons, and keeps the lessons fitted to the shipped data."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from sqlite3 import Connection
from typing import cast

from engine.example import Example, Kind
from engine.learning.fit import learn
from engine.learning.lessons import Lessons
from engine.learning.report import WordReport, report
from engine.translator import Translator
from storage import decisions, lessons
from storage.decisions import Decision
from storage.items import question_of
from storage.lessons import Lesson, StoredExample
from storage.votes import Vote

Sourced = tuple[int | None, Example]
"""An example and the decision that it came from, if any."""


@dataclass(slots=True)
class Teaching:
    """A lesson that is fitted but not yet saved: fitting takes too long to do under the write lock."""

    examples: list[Sourced]
    model: bytes
    data_version: str
    words: list[WordReport]

    def save(self, db: Connection) -> None:
        stored = [StoredExample(decision, json.dumps(asdict(example))) for decision, example in self.examples]
        lessons.add(db, stored, self.model, self.data_version)


@dataclass(slots=True)
class Refit:
    lesson: Lesson
    model: bytes
    data_version: str

    def save(self, db: Connection) -> None:
        lessons.save_fit(db, self.lesson, self.model, self.data_version)


def as_example(said: Vote | Decision) -> Example:
    kind, sense, chosen, polarity = said.answer
    return Example(said.text, said.start, said.end, said.word, cast(Kind, kind), sense, chosen, polarity)


def prepare(db: Connection, shipped: Translator, gold: Sequence[Example] | None = None) -> Teaching | None:
    """Adds `gold` to what was learned, or else brings in the decisions now in force. None if nothing would change."""
    before = _examples(db, lessons.current(db))
    approved = {as_example(decision): decision.id for decision in decisions.approved(db)}
    sourced: list[Sourced]
    if gold is None:
        sourced = [(None, example) for decision, example in before if decision is None]
        sourced += [(decision, example) for example, decision in approved.items()]
    else:  # rows of our own export stay tied to their decisions, so that /forget reaches them
        sourced = [*before, *((approved.get(example), example) for example in gold)]
    after = list({_question(example): (source, example) for source, example in sourced}.values())
    if set(after) == set(before):
        return None
    old, new = [example for _, example in before], [example for _, example in after]
    return Teaching(after, learn(shipped, new).to_bytes(), shipped.data_version, report(shipped, old, new))


def prepare_approved(db: Connection, translator: "LiveTranslator") -> Teaching | None:
    """For the workshop."""
    return prepare(db, translator.shipped)


def stale_lesson(db: Connection, shipped: Translator, back: int = 0) -> Lesson | None:
    """The current lesson, or one `back` from it, if the shipped data changed or examples were erased since its fit."""
    lesson = lessons.current(db, back)
    return lesson if lesson and lesson.data_version != shipped.data_version else None


def refit(db: Connection, shipped: Translator, back: int = 0) -> Refit | None:
    lesson = stale_lesson(db, shipped, back)
    if lesson is None:
        return None
    examples = [example for _, example in _examples(db, lesson)]
    return Refit(lesson, learn(shipped, examples).to_bytes(), shipped.data_version)


def taught(db: Connection, shipped: Translator) -> Translator:
    """The translator with the current lesson, however long that takes."""
    if fresh := refit(db, shipped):
        fresh.save(db)
    return LiveTranslator(shipped).current(db)


class LiveTranslator:
    """Follows the lesson in force, whichever process saved it."""

    def __init__(self, shipped: Translator) -> None:
        self.shipped = shipped
        self._loaded: tuple[Lesson | None, Translator] = (None, shipped)  # one value, since threads share it

    def current(self, db: Connection) -> Translator:
        """Never fits: until a stale lesson has been through `refit`, the last good one answers."""
        lesson, (loaded, translator) = lessons.current(db), self._loaded
        if lesson != loaded and (lesson is None or lesson.data_version == self.shipped.data_version):
            model = lesson and lessons.fitted(db, lesson)
            translator = self.shipped.taught(Lessons.from_bytes(model) if model else None)
            self._loaded = lesson, translator
        return translator


def _examples(db: Connection, lesson: Lesson | None) -> list[Sourced]:
    stored = lessons.examples(db, lesson) if lesson else []
    return [(decision, Example(**json.loads(example))) for decision, example in stored]


def _question(example: Example) -> tuple[str, int, int, str]:
    """Of several examples that answer the same question, the last stands."""
    return example.text, example.start, example.end, question_of(example.kind)
