"""Finding the occurrences that examples speak of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.example import Example, by_text
from engine.opinions.extraction import Extraction, Extractor, batches


@dataclass
class Located:
    """A batch of texts, with the matches whose sense an example gives."""

    found: Extraction
    matches: list[int]
    senses: list[int]
    examples: list[Example]


def locate(extractor: Extractor, examples: Iterable[Example]) -> Iterator[Located]:
    """An example is passed over if its word is not found there, has one sense, or lacks the sense named."""
    grouped = by_text(examples)
    for texts in batches(grouped):
        batch = Located(extractor.extract(texts), [], [], [])
        for review, text in enumerate(texts):
            for example in grouped[text]:
                match = batch.found.match_at(review, example.start, example.end)
                if match is None or len((entry := batch.found.entries[match]).senses) < 2:
                    continue
                if sense := entry.find(example.sense, example.chosen):
                    batch.matches.append(match)
                    batch.senses.append(entry.senses.index(sense))
                    batch.examples.append(example)
        if batch.matches:
            yield batch
