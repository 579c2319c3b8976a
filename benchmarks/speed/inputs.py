"""What is timed: seeded samples of real text. No sentence or review comes twice, so no cache can flatter a figure."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from engine.build.corpora import Corpora
from engine.translator import Translator
from storage.items import Occurrence

SEED = 1
LONGEST_MESSAGE = 4096
OCCURRENCES = 10_000


@dataclass(frozen=True)
class Inputs:
    corpora: Corpora
    scale: float

    def size(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def sizes(self, usual: int) -> tuple[int, int]:
        return self.size(usual), 10 * self.size(usual)

    @cached_property
    def sentences(self) -> list[str]:
        return _shuffled(self.corpora.sentences)

    @cached_property
    def reviews(self) -> list[str]:
        """Those that fit in a Telegram message."""
        return _shuffled(text for text in self.corpora.reviews if len(text) <= LONGEST_MESSAGE)

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        """Words of several senses, with what the engine says of them: something to vote on and to learn from."""
        found = (
            Occurrence(
                *(analysis.text, one.start, one.end, one.word, one.translation, one.polarity, one.confidence),
                candidates=tuple((candidate.sense, candidate.translation) for candidate in one.candidates),
            )
            for analysis in Translator().translate_many(self.sentences)
            for one in analysis.opinions
            if len(one.candidates) > 1
        )
        return list(islice(found, 10 * self.size(OCCURRENCES // 10)))


def as_lines(texts: Iterable[str]) -> bytes:
    return "".join(" ".join(text.splitlines()) + "\n" for text in texts).encode()


def _shuffled(texts: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    random.Random(SEED).shuffle(distinct)
    return distinct
