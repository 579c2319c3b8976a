"""What has been learned on top of the shipped data. The shipped files themselves never change."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import orjson

from engine.analysis import Analysis
from engine.disambiguation.linear import LinearModel
from engine.example import Example, by_text
from engine.lexicon import Entry, Lexicon, Sense
from engine.opinions.phrasing import typed_sense


@dataclass
class Lessons:
    data_version: str
    """The shipped data that `adjustment` was fitted to."""
    examples: list[Example]
    """Each is about one sentence, and is answered as taught whenever that sentence comes again."""
    adjustment: LinearModel
    """Added to the shipped scores, which carries the examples over to other sentences."""

    def to_bytes(self) -> bytes:
        about = np.frombuffer(orjson.dumps([self.data_version, self.examples]), np.uint8)
        stored = io.BytesIO()
        np.savez_compressed(stored, allow_pickle=False, about=about, **self.adjustment.to_arrays())
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        arrays = dict(np.load(io.BytesIO(stored)))
        data_version, examples = orjson.loads(arrays["about"].tobytes())
        return cls(data_version, [Example(**fields) for fields in examples], LinearModel.from_arrays(arrays))

    def about(self, analysis: Analysis) -> list[Example]:
        sentences = dict.fromkeys(analysis.text[start:end] for start, end in analysis.sentences)
        return [example for sentence in sentences for example in self._by_sentence.get(sentence, ())]

    @cached_property
    def _by_sentence(self) -> dict[str, list[Example]]:
        return by_text(self.examples)


def extend_lexicon(lexicon: Lexicon, examples: list[Example]) -> Lexicon:
    """The lexicon with the words that users found missing, and the translations that they typed."""
    entries = dict(lexicon.entries)
    for example in examples:
        if example.kind not in ("typed", "missed") or not example.chosen:
            continue
        sense = _new_sense(example, example.chosen)
        entry = entries.get(example.word)
        if example.kind == "missed" and not entry:
            entries[example.word] = Entry(example.word, [sense], [example.word], reported=True)
        elif entry:
            senses = entry.senses if entry.find(None, example.chosen) else [*entry.senses, sense]
            entries[entry.word] = replace(entry, senses=senses, reported=entry.reported or example.kind == "missed")
    return Lexicon(entries.values(), lexicon.forms)


def _new_sense(example: Example, translation: str) -> Sense:
    """It will be negated in other sentences, where neither 不耳環 nor an unchanged 不衛生 would do."""
    sense = typed_sense(translation, example.polarity or 0)
    if example.kind == "missed" and example.text.startswith(("が", "は", "も", "を"), example.end):  # a thing
        return sense._replace(negated="沒有" + translation.removeprefix("沒").removeprefix("有"))
    return sense._replace(negated=f"不會{translation}") if sense.negated == translation else sense
