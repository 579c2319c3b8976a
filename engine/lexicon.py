"""Opinion words and their senses, from `data/lexicon`. docs/lexicon.md explains the columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from engine.datafiles import DATA, read_tables
from engine.errors import InputError
from engine.japanese.forms import EXACT, Forms

COLUMNS = (
    *("word", "sense", "polarity", "grade", "translation", "negated"),
    *("synonyms", "gloss", "aspect", "cues", "forms"),
)
TYPED = "typed:"
"""What the id of a sense starts with if a user typed it."""
_POLARITIES = {"1": 1, "0": 0, "-1": -1}


class Sense(NamedTuple):
    id: str
    polarity: int
    gradable: bool
    """Whether 非常, 有點 or 太 can stand before the translation."""
    translation: str
    negated: str
    synonyms: str = ""
    gloss: str = ""
    aspect: str = ""
    cues: str = ""
    """`synonyms` and `cues` are separated by spaces."""

    @property
    def typed(self) -> bool:
        return self.id.startswith(TYPED)


@dataclass(eq=False, slots=True)
class Entry:
    word: str
    senses: list[Sense] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """The headword as the file has it, then its other spellings."""
    reported: bool = False
    """Users reported it as missed, so it is an opinion wherever it stands."""

    def find(self, sense_id: str | None, translation: str | None = None) -> Sense | None:
        """The sense with this id, or else with this translation."""
        by_id = (sense for sense in self.senses if sense.id == sense_id)
        by_translation = (sense for sense in self.senses if sense.translation == translation)
        return next(by_id, None) or next(by_translation, None)

    @property
    def sense_names(self) -> list[str]:
        """What built files know the senses by, so that an edit cannot give one sense another's weights."""
        return [f"{self.word}/{sense.id}" for sense in self.senses]

    def sense_rows(self, rows: dict[str, int]) -> list[int]:
        """Each sense's row in a built file. Row 0 is for a sense that is newer than the file."""
        return [rows.get(name, 0) for name in self.sense_names]


def read_entries(data: Path = DATA) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for word, sense, polarity, grade, *wording, forms in read_tables(data / "lexicon", COLUMNS):
        if polarity not in _POLARITIES:
            raise InputError(f"lexicon, {word}: the polarity must be 1, 0 or -1, not {polarity!r}")
        entry = entries.get(word) or entries.setdefault(word, Entry(word.removeprefix(EXACT), forms=[word]))
        entry.senses.append(Sense(sense, _POLARITIES[polarity], grade == "y", *wording))
        entry.forms += forms.split()
    return list(entries.values())


Trie = dict[str, Any]
"""A word's key leads to the next node. `ENTRY` leads to the entry that ends here."""
ENTRY = ""


class Lexicon:
    def __init__(self, entries: Iterable[Entry], forms: Forms) -> None:
        self.entries = {entry.word: entry for entry in entries}
        self.forms = forms

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries.values())

    @cached_property
    def spellings(self) -> dict[str, Entry]:
        """Entries by dictionary form. A spelling wins over a lemma, and a headword over another's form."""
        others = {form.removeprefix(EXACT): entry for entry in self for form in entry.forms[1:]}
        return others | self.entries

    @cached_property
    def trie(self) -> Trie:
        root: Trie = {}
        headwords = [(entry.forms[0], entry) for entry in self]
        others = [(form, entry) for entry in self for form in entry.forms[1:]]
        for form, entry in headwords + others:
            if keys := self.forms.keys(form):
                node = root
                for key in keys:
                    node = node.setdefault(key, {})
                node.setdefault(ENTRY, entry)
        return root
