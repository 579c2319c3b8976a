"""A review as one user sees it: the answer that it was given, with that user's own votes applied."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import orjson

from bot.teaching import as_example
from bot.wording import point_line
from engine.analysis import Analysis, Opinion
from engine.corrections import correct
from engine.lexicon import Lexicon
from engine.summary import join_repeats
from storage.items import Occurrence
from storage.reviews import Review
from storage.votes import Vote

WORDS_A_PAGE = 12

Place = tuple[str, int, int]
"""A sentence and a span within it. The same place in two reviews takes one vote."""


@dataclass(slots=True)
class Line:
    """Opinions that read the same, or as many of them as fit on the page."""

    opinions: list[Opinion]
    repeats: int


@dataclass
class Shown:
    review: Review
    given: Analysis
    analysis: Analysis
    votes: dict[Place, Vote]
    private: bool
    collection: str | None = None

    def place(self, opinion: Opinion) -> Place:
        start, end = opinion.sentence
        return self.given.text[start:end], opinion.start - start, opinion.end - start

    def word(self, opinion: Opinion) -> str:
        """冷たい for 冷たかった, but うるさい and not 煩い: it must look like the word in bold."""
        written = self.given.text[opinion.start : opinion.end]
        return opinion.word if written[:1] == opinion.word[:1] else written

    def line(self, opinion: Opinion, simplified: bool) -> str:
        return point_line(replace(opinion, word=self.word(opinion)), simplified)

    def vote_on(self, opinion: Opinion) -> Vote | None:
        return self.votes.get(self.place(opinion))

    def opinion_at(self, start: int) -> Opinion | None:
        return next((opinion for opinion in self.analysis.opinions if opinion.start == start), None)

    def as_given(self, opinion: Opinion) -> Opinion | None:
        """None for a word that the user reported as missed."""
        return next((given for given in self.given.opinions if given.start == opinion.start), None)

    def occurrence(self, opinion: Opinion) -> Occurrence:
        given = self.as_given(opinion)
        if given is None:
            return Occurrence(*self.place(opinion), opinion.word)
        candidates = tuple((candidate.sense, candidate.translation) for candidate in given.candidates)
        return Occurrence(
            *self.place(given), given.word, given.translation, given.polarity, given.confidence, candidates
        )

    @cached_property
    def pages(self) -> list[list[Line]]:
        """Complaints first. Each place has one button, and a page has at most `WORDS_A_PAGE`."""
        pages: list[list[Line]] = [[]]
        room = WORDS_A_PAGE
        for point in join_repeats(self.analysis):
            distinct = list({self.place(opinion): opinion for opinion in point.opinions}.values())
            while distinct:
                if not room:
                    pages.append([])
                    room = WORDS_A_PAGE
                line, distinct = Line(distinct[:room], len(point.opinions)), distinct[room:]
                pages[-1].append(line)
                room -= len(line.opinions)
        return pages

    def on_page(self, page: int) -> list[Opinion]:
        return [opinion for line in self.pages[page] for opinion in line.opinions]

    def page_of(self, start: int) -> int:
        pages = range(len(self.pages))
        return next((page for page in pages if any(opinion.start == start for opinion in self.on_page(page))), 0)


def read_snapshot(snapshot: bytes) -> Analysis:
    return Analysis.from_json(orjson.loads(snapshot))


def sentences(analysis: Analysis) -> Iterator[str]:
    return (analysis.text[start:end] for start, end in analysis.sentences)


def with_votes(analysis: Analysis, own: Iterable[Vote], lexicon: Lexicon) -> Analysis:
    examples = [as_example(vote) for vote in own]
    return correct(analysis, examples, lexicon) if examples else analysis
