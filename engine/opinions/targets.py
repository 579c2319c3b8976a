"""Naming, in Chinese, the noun that an opinion judges."""

from bisect import bisect_right

from engine.analysis import Target
from engine.disambiguation.nouns import NounChooser
from engine.opinions.extraction import Extraction
from engine.opinions.match import Match


class Nouns:
    """The terms of one extraction."""

    def __init__(self, found: Extraction, chooser: NounChooser) -> None:
        self._found, self._chooser = found, chooser
        self._term_first, self._term_end = found.terms.first.tolist(), found.terms.end.tolist()

    def target(self, term: int, match: Match, text: str) -> Target | None:
        if term < 0 or (self._term_first[term] == match.first and self._term_end[term] == match.end):
            return None
        found = self._found
        first = self._term_first[term] + found.terms.items[term].skipped
        start, end = found.tokens.start.item(first), found.tokens.end.item(self._term_end[term] - 1)
        meaning = self._chooser.choose(found, term)
        if not meaning:
            return Target(start, end, text[start:end])
        return Target(start, end, meaning.translation, self._owner(term, meaning.translation))

    def _owner(self, term: int, translation: str) -> str:
        """フロントの対応 is 櫃檯服務. The owner must be a product feature, which leaves out 今回の and 主人の."""
        found, first = self._found, self._term_first[term]
        if term == 0 or self._term_end[term - 1] != first - 1 or found.tokens.keys[first - 1] != "の":
            return ""
        if found.tokens.keys[first - 2] == "方":  # フロントの方の対応
            return self._owner(term - 1, translation)
        meaning = self._chooser.choose(found, term - 1)
        if not meaning or meaning.aspect in ("", "overall") or set(meaning.translation) & set(translation):
            return ""
        return meaning.translation if len(meaning.translation) > 1 else f"{meaning.translation}的"

    def is_part_of_one(self, match: Match) -> bool:
        """Whether the word is only a part of a noun of the glossary, as in 空気清浄機 and ソフトドリンク."""
        term = bisect_right(self._term_first, match.first) - 1
        if term < 0 or self._found.tokens.kinds[match.first] == "A":
            return False
        end, item = self._term_end[term], self._found.terms.items[term]
        return bool(item.meanings) and not item.skipped and match.end < end and self._found.tokens.keys[end - 1] != "さ"
