"""Nouns and verbs in Chinese, from `data/glossary`: the paper's dictionary (3.2) and its feature list (3.5)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.datafiles import read_tables
from engine.japanese.forms import EXACT, HONORIFIC, Forms
from engine.japanese.words import POTENTIAL, Word, dictionary_form

COLUMNS = ("word", "translations", "aspect", "cues")


class Meaning(NamedTuple):
    word: str
    translations: str
    """Separated by spaces, as are the cues. The first is what the reader sees."""
    aspect: str
    """Set for a product feature."""
    cues: str

    @property
    def translation(self) -> str:
        return self.translations.partition(" ")[0]


class Glossary:
    def __init__(self, data: Path, forms: Forms) -> None:
        self.forms = forms
        self.words: dict[str, list[Meaning]] = {}
        for meaning in map(Meaning._make, read_tables(data / "glossary", COLUMNS)):
            self.words.setdefault(meaning.word, []).append(meaning)
        self._by_key = {"".join(forms.keys(word)): meanings for word, meanings in reversed(self.words.items())}
        self._by_key.pop("", None)

    def meanings(self, words: Sequence[Word]) -> list[Meaning]:
        """The meanings of a word or compound, the usual one first: by its spelling if listed, else by lemma."""
        written = dictionary_form(words)
        found = self.words.get(EXACT + written) or self.words.get(written)
        if not found and words[0].key == HONORIFIC and len(words) > 1:
            return self.meanings(words[1:])
        return found or self._by_key.get("".join([word.key for word in words]).removesuffix(POTENTIAL), [])
