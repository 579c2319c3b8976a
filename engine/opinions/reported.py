"""Words that users reported as missed. They are often slang, which MeCab cuts differently each time."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

import numpy as np

from engine.japanese.text import normalise
from engine.japanese.tokens import Tokens
from engine.japanese.words import dictionary_form
from engine.lexicon import Lexicon
from engine.opinions.frames import read_frame
from engine.opinions.match import Match

MOST_PIECES = 4


class ReportedWords:
    """They match as written, wherever MeCab cuts."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._entries = {word: entry for entry in lexicon if entry.reported and (word := normalise(entry.word)[0])}

    def matches(self, tokens: Tokens, roles: str) -> dict[int, Match]:
        """By their first words."""
        if not self._entries:
            return {}
        written = "".join(word.surface or "\n" for word in tokens.words)
        ends = list(accumulate(word.length or 1 for word in tokens.words))
        matches = self._inflected(tokens, roles)
        for found in re.finditer("|".join(map(re.escape, sorted(self._entries, key=len, reverse=True))), written):
            first, end = bisect_right(ends, found.start()), bisect_left(ends, found.end()) + 1
            # 毛 is not found in 毛布, though もにょもにょ may be in もにょも+にょで.
            if "\n" not in found[0] and (end - first > 1 or tokens.words[first].length == len(found[0])):
                frame, stop = read_frame(roles, first, end)
                matches[first] = Match(first, end, stop, self._entries[found[0]], frame)
        return matches

    def _inflected(self, tokens: Tokens, roles: str) -> dict[int, Match]:
        """MeCab lacks ぎとつく, but knows how its last piece inflects: ぎ+と+つい+た."""
        endings, matches = {word[-2:] for word in self._entries}, {}
        for end in (np.flatnonzero(tokens.of_kind("VA")) + 1).tolist():
            if tokens.words[end - 1].base[-2:] not in endings:
                continue
            for first in range(max(0, end - MOST_PIECES), end - 1):
                entry = self._entries.get(dictionary_form(tokens.words[first:end]))
                if entry and "$" not in tokens.kinds[first:end]:
                    frame, stop = read_frame(roles, first, end)
                    matches[first] = Match(first, end, stop, entry, frame)
        return matches
