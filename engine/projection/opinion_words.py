"""A list of labelled words, and finding them in text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from engine.projection.languages import Language, Word


class OpinionWords:
    """A word that is listed with two labels says nothing, and is left out."""

    def __init__(self, rows: Iterable[tuple[str, str]], language: Language) -> None:
        self.language = language
        given = defaultdict(set)
        for entry, label in rows:
            given[entry.lower()].add(label)
        self.labels = {entry: next(iter(labels)) for entry, labels in given.items() if len(labels) == 1}
        self._by_key: dict[str, str] = {}
        self._beginnings: set[str] = set()
        for entry in self.labels:
            self._index(entry)

    def find(self, words: Sequence[Word]) -> Iterator[tuple[Word, str | None]]:
        """Every word, with the entry that it matches. The longest phrase wins, and comes as one word."""
        start = 0
        while start < len(words):
            word = words[start]
            end, entry = start + 1, self._entry(word)
            phrase, next_word = word.key, start + 1
            while phrase in self._beginnings and next_word < len(words):
                phrase += self.language.separator + words[next_word].key
                next_word += 1
                if phrase in self._by_key:
                    end, entry = next_word, self._by_key[phrase]
            yield (word if end == start + 1 else self._join(words[start:end])), entry
            start = end

    def _entry(self, word: Word) -> str | None:
        if word.written in self.labels and self.language.lists_inflections:
            return word.written
        return word.base if word.base in self.labels else self._by_key.get(word.key)

    def _index(self, entry: str) -> None:
        words = self.language.words(entry)
        is_whole = "".join(word.written for word in words) == "".join(entry.split())  # "a+" is not "a"
        is_inflected = len(words) == 1 and words[0].key != entry
        if is_whole and not (is_inflected and self.language.lists_inflections):
            keys = [word.key for word in words]
            join = self.language.separator.join
            self._by_key.setdefault(join(keys), entry)
            self._beginnings.update(join(keys[:end]) for end in range(1, len(keys)))

    def _join(self, words: Sequence[Word]) -> Word:
        """A negator inside the phrase is part of its meaning, so only one outside it counts."""
        join = self.language.separator.join
        written = join(word.written for word in words)
        return Word(written, written, join(word.key for word in words), words[0].negated and words[-1].negated)
