"""Naming, in Chinese, the noun that an opinion judges."""

from bisect import bisect_right

from engine.analysis import Target
from engine.disambiguation.nouns import NounChooser
from engine.opinions.extraction import Extraction
from engine.opinions.match import Match

_PAUSES = frozenset("、・")
_AND = _PAUSES | {"と", "や", "も", "とか", "及び"}
_IN_CLAUSE = ("が", "から", "た")
_ELSEWHERE = ("隣", "お隣", "向かい", "他", "ほか")
LONGEST_GROUP = 4


class Nouns:
    """The terms of one extraction."""

    def __init__(self, found: Extraction, chooser: NounChooser) -> None:
        self._found, self._chooser = found, chooser
        self._term_first, self._term_end = found.terms.first.tolist(), found.terms.end.tolist()

    def meant(self, term: int) -> int:
        """方 says nothing by itself: フロントの方 is the front desk, and 本館の方 the main building."""
        is_side = term > 0 and self._found.terms.items[term].written in ("方", "ほう", "かた")
        return term - 1 if is_side and self._follows_owner(term) else term

    def target(self, term: int, match: Match, text: str) -> Target | None:
        if term < 0 or (self._term_first[term] == match.first and self._term_end[term] == match.end):
            return None
        found = self._found
        first = self._term_first[term] + found.terms.items[term].skipped
        start, end = found.tokens.start.item(first), found.tokens.end.item(self._term_end[term] - 1)
        meaning = self._chooser.choose(found, term)
        if not meaning:
            return Target(start, end, text[start:end])
        owner = self._owner(term, meaning.translation)
        return Target(start, end, meaning.translation, owner, "" if owner else self._group(term, match))

    def _owner(self, term: int, translation: str) -> str:
        """フロントの対応 is 櫃檯服務. The owner must be a product feature, which leaves out 今回の and 主人の."""
        keys, first = self._found.tokens.keys, self._term_first[term]
        if not self._follows_owner(term):
            return ""
        if keys[first - 2] == "方":  # フロントの方の対応
            return self._owner(term - 1, translation)
        meaning = self._chooser.choose(self._found, term - 1)
        if not meaning or set(meaning.translation) & set(translation):
            return ""
        if self._is_elsewhere(term - 1):
            return meaning.translation
        is_counted = self._found.tokens.kinds[self._term_first[term - 1] - 1] == "9"  # 3階の部屋
        if is_counted or meaning.aspect in ("", "overall"):
            return ""
        whose = self._owner(term - 1, meaning.translation) if self._is_elsewhere(term - 2) else ""
        return whose + (meaning.translation if len(meaning.translation) > 1 else f"{meaning.translation}的")

    def _follows_owner(self, term: int) -> bool:
        link = self._term_first[term] - 1
        return term > 0 and self._term_end[term - 1] == link and self._found.tokens.keys[link] == "の"

    def _is_elsewhere(self, term: int) -> bool:
        """Without 隣の, the noise of 隣の部屋の声 would be put in the reviewer's own room."""
        return term >= 0 and self._found.terms.items[term].written in _ELSEWHERE

    def _group(self, term: int, match: Match) -> str:
        """The product features that are listed with this one, before the match."""
        low = high = term
        while low and high - low + 1 < LONGEST_GROUP and self._are_listed_together(low - 1, match):
            low -= 1
        while high - low + 1 < LONGEST_GROUP and self._are_listed_together(high, match):
            high += 1
        if low == high:
            return ""
        meanings = (self._chooser.choose(self._found, member) for member in range(low, high + 1))
        names = dict.fromkeys(meaning.translation for meaning in meanings if meaning)
        return "、".join(names) if len(names) > 1 else ""

    def _are_listed_together(self, left: int, match: Match) -> bool:
        """Whether this term and the next are. In 朝食も種類が多い and 朝食は、種類が多い they are not."""
        keys, kinds = self._found.tokens.keys, self._found.tokens.kinds
        items, link = self._found.terms.items, self._term_end[left]
        if keys[link] not in _AND or left + 1 == len(items) or self._term_first[left + 1] != link + 1:
            return False
        if keys[link] in _PAUSES and (keys[self._term_first[left] - 1] in _IN_CLAUSE or kinds[link - 1] not in "NSs"):
            return False  # 駅から近く、立地も良い
        after = self._term_end[left + 1]
        is_closed = keys[after] == "も" if keys[link] == "も" else keys[after] != "の"
        return is_closed and after <= match.first and items[left].aspect > 0 < items[left + 1].aspect

    def is_compared(self, term: int) -> bool:
        """Whether the noun is what the reviewer would rather have had: 無地の方が良い."""
        end = self._term_end[term] if term >= 0 else 0
        return end > 0 and self._found.tokens.keys[end : end + 3] == ["の", "方", "が"]

    def is_part_of_one(self, match: Match) -> bool:
        """Whether the word is only a part of a noun of the glossary, as in 空気清浄機 and ソフトドリンク."""
        term = bisect_right(self._term_first, match.first) - 1
        if term < 0 or self._found.tokens.kinds[match.first] == "A":
            return False
        end, item = self._term_end[term], self._found.terms.items[term]
        return bool(item.meanings) and not item.skipped and match.end < end and self._found.tokens.keys[end - 1] != "さ"
