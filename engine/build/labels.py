"""Everything that teaches senses: labelled corpus sentences, written examples, and cue words."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.build.corpora import Corpora
from engine.evaluation.labels import read_sense_labels, read_written_examples
from engine.example import Example
from engine.lexicon import Entry, read_entries


def sense_examples(corpora: Corpora, data: Path) -> list[Example]:
    labelled = read_sense_labels(data / "labels" / "senses", corpora.sentences)
    return [*labelled, *read_written_examples(data / "examples"), *cue_examples(read_entries(data))]


def cue_examples(entries: Iterable[Entry]) -> Iterator[Example]:
    """A cue teaches as the shortest sentence that has it: 夜景が綺麗."""
    for entry in entries:
        for sense in entry.senses:
            for cue in sense.cues.split():
                text = f"{cue}が{entry.word}"
                yield Example(text, len(cue) + 1, len(text), entry.word, sense=sense.id)
