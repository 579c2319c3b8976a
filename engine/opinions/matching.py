"""Finding the words and phrases that may be opinions. The reader decides which of them are."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.glossary import Glossary
from engine.japanese.forms import FILLERS
from engine.japanese.text import normalise
from engine.japanese.tokens import Tokens
from engine.japanese.words import NEGATION, POTENTIAL, Word
from engine.lexicon import ENTRY, Entry, Lexicon, Sense, Trie
from engine.opinions.frames import NEGATED, Frame, read_frame

LONGEST_GAP = 4
LONGEST_SPAN = 14
_SKIPPED = FILLERS | {"有る", "居る"}  # 問題はありません is 問題ない, and 行き届いていない is 行き届かない
_STARTS = re.compile(r"[^cx,()$-]")
_MEANINGFUL_TAIL = re.compile(r".*[nlhwyp]")
_EASE = {"易い": "easy", "難い": "hard", "辛い": "hard"}
_MOODS = {
    "easy": (1, "容易{}", "不容易{}"),
    "hard": (-1, "不好{}", "不難{}"),
    "wished": (0, "能{}", "不要{}"),
    "possible": (0, "可以{}", "無法{}"),
    "done": (0, "有{}", "沒有{}"),
    "obliged": (0, "{}", "不必{}"),
    "suffered": (0, "被{}", "沒有被{}"),
}
"""The senses that any verb can have: polarity, translation and negated translation."""


class Match(NamedTuple):
    first: int
    end: int
    """The entry is the words [first, end); its predicate, with any negation or wish, runs on to `stop`."""
    stop: int
    entry: Entry
    frame: Frame


class Matcher:
    def __init__(self, lexicon: Lexicon, glossary: Glossary) -> None:
        self._spellings, self._trie = lexicon.spellings, lexicon.trie
        self._glossary = glossary
        self._reported = {normalise(entry.word)[0]: entry for entry in lexicon if entry.reported}
        self._action = lru_cache(maxsize=1024)(self._make_action)

    def find(self, tokens: Tokens, roles: str) -> list[Match]:
        """From left to right, the longest entry at each place."""
        words, kinds = tokens.words, tokens.kinds
        matches: list[Match] = []
        taken = framed = 0
        reported = self._reported_matches(tokens, roles) if self._reported else {}
        for first in sorted([*(found.start() for found in _STARTS.finditer(kinds)), *reported]):
            word = words[first]
            if first < taken:
                continue
            known = word.key in self._trie or word.base in self._spellings
            match = self._entry_at(tokens, roles, first) if known else None
            if word.kind in "VS" and roles[first] == "_" and (not match or kinds[match.end] == "a"):
                match = self._action_at(tokens, roles, first) or match
            if (match := reported.get(first, match)) and match.end > framed:
                matches.append(match)
                taken = match.end
                if (
                    match.frame in NEGATED
                    or match.frame.startswith(("wish", "must"))
                    or "n" in roles[taken : match.stop]
                ):
                    framed = match.stop  # the ない of 綺麗ではない is no opinion of its own
        return matches

    def _reported_matches(self, tokens: Tokens, roles: str) -> dict[int, Match]:
        """Words that users reported are often slang, which MeCab cuts differently each time. They match as written."""
        written = "".join(word.surface or "\n" for word in tokens.words)
        ends = list(accumulate(word.length or 1 for word in tokens.words))
        matches = {}
        for found in re.finditer("|".join(map(re.escape, sorted(self._reported, key=len, reverse=True))), written):
            first, end = bisect_right(ends, found.start()), bisect_left(ends, found.end()) + 1
            # 毛 is not found in 毛布, though もにょもにょ may be in もにょも+にょで.
            if "\n" not in found[0] and (end - first > 1 or tokens.words[first].length == len(found[0]) > 0):
                frame, stop = read_frame(roles, first, end)
                matches[first] = Match(first, end, stop, self._reported[found[0]], frame)
        return matches

    def _entry_at(self, tokens: Tokens, roles: str, first: int) -> Match | None:
        entry, end = self._longest(tokens.words, first)
        if not entry or (end == first + 1 and roles[first] in "VB" and self._modifies(tokens, roles, end)):
            return None
        frame, stop = read_frame(roles, first, end)
        last, following = tokens.words[end - 1 : end + 1]
        if not last.is_adjective:
            end = _through_grammar(tokens, roles, first, end, stop)
        elif frame == "plain" and _is_rather(entry, last, following):
            frame = "rather"
        return Match(first, end, stop, entry, frame)

    def _longest(self, words: list[Word], first: int) -> tuple[Entry | None, int]:
        node: Trie = self._trie.get(words[first].key, {})
        entry, end = self._spellings.get(words[first].base) or node.get(ENTRY), first + 1
        at, gap = end, 0
        while gap <= LONGEST_GAP and len(node) > (ENTRY in node):
            word = words[at]
            at += 1
            if word.key in node and not (gap and word.key in _EASE):  # 歩くのは辛い is not 歩き辛い
                node, gap = node[word.key], 0
                if ENTRY in node:
                    entry, end = node[ENTRY], at
            elif word.key in _SKIPPED or word.kind == "D":
                gap += 1
            else:
                break
        return entry, end

    def _modifies(self, tokens: Tokens, roles: str, after: int) -> bool:
        """Whether a word of degree grades what follows it, as in 大変満足, and not in 階段が大変 or 凄い量."""
        words = tokens.words
        degree, following = words[after - 1], words[after]
        if following.surface == "に" or (following.kind == "," and words[after - 2].key != "が"):
            following = words[after + 1]
            return following.is_adjective or (
                degree.kind != "A" and following.key in self._trie and roles[after + 1] != "b"
            )
        if following.key == NEGATION or roles[after] in "dbo":
            return False
        if degree.kind == "A" and not degree.surface.endswith("く"):
            return following.is_adjective or following.kind == "D"
        return following.kind.isupper()

    def _action_at(self, tokens: Tokens, roles: str, first: int) -> Match | None:
        """Any verb of the glossary can complain: 補充されていない, 直してほしい, 消された, 開けにくい."""
        word, following = tokens.words[first : first + 2]
        if word.kind == "S" and roles[first + 1] not in "dcf":
            return None
        ease = _EASE.get(following.key, "") if word.kind == "V" else ""
        end = first + 1 + bool(ease)
        frame, stop = read_frame(roles, first, end)
        tail = roles[end:stop]
        if ease:
            mood = ease
        elif frame.startswith("wish"):
            mood = "wished"
        elif frame == "must":
            mood = "obliged"
        elif frame in NEGATED:
            mood = "possible" if word.key.endswith(POTENTIAL) or "c" in tail else "done"
        elif "p" in tail[:2]:
            mood = "suffered"
        else:
            return None
        entry = self._action(word, word.surface + following.base if ease else word.base, mood)
        return Match(first, _through_grammar(tokens, roles, first, end, stop), stop, entry, frame) if entry else None

    def _make_action(self, verb: Word, headword: str, mood: str) -> Entry | None:
        meanings = self._glossary.meanings([verb])
        if not meanings:
            return None
        polarity, affirmed, negated = _MOODS[mood]
        chinese = meanings[0].translation
        return Entry(headword, [Sense(mood, polarity, False, affirmed.format(chinese), negated.format(chinese))])


def _is_rather(entry: Entry, last: Word, following: Word) -> bool:
    """甘め and 薄目, whether MeCab makes one word of them or two; but not 駄目 or 控えめ."""
    return entry.word.endswith("い") and (
        last.surface[-1] in "め目" or (following.kind == "s" and following.surface in "め目")
    )


def _through_grammar(tokens: Tokens, roles: str, first: int, end: int, stop: int) -> int:
    """An adjective is an opinion by itself, but 配慮 and 補充 are one only as 配慮に欠ける and 補充されない."""
    tail = _MEANINGFUL_TAIL.match(roles, end, stop)
    return tail.end() if tail and tokens.end[tail.end() - 1] - tokens.start[first] <= LONGEST_SPAN else end
