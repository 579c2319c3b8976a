"""Finding the words and phrases that may be opinions. The reader decides which of them are."""

import re
from operator import attrgetter

import numpy as np

from engine.glossary import Glossary
from engine.japanese.forms import FILLERS
from engine.japanese.text import SPACE
from engine.japanese.tokens import Tokens
from engine.japanese.words import NEGATION, Word
from engine.lexicon import ENTRY, Entry, Lexicon, Trie
from engine.opinions.actions import EASE, Actions
from engine.opinions.frames import read_frame
from engine.opinions.match import Match, through_grammar
from engine.opinions.reported import ReportedWords

LONGEST_GAP = 4
_LATIN = re.compile("[A-Za-z]")
_SKIPPED = FILLERS | {"有る", "居る"}  # 問題はありません is 問題ない, and 行き届いていない is 行き届かない


class Matcher:
    def __init__(self, lexicon: Lexicon, glossary: Glossary) -> None:
        self._spellings, self._trie = lexicon.spellings, lexicon.trie
        self._actions = Actions(glossary)
        self._reported = ReportedWords(lexicon)

    def find(self, tokens: Tokens, roles: str) -> list[Match]:
        """From left to right, the longest entry at each place."""
        reported = self._reported.matches(tokens, roles)
        listed = np.fromiter(map(self._trie.__contains__, tokens.keys), np.bool_, len(tokens))
        listed &= ~tokens.of_kind("p")  # a particle may be an entry (のみ), but starts no phrase
        listed |= np.fromiter(map(self._spellings.__contains__, map(attrgetter("base"), tokens.words)), np.bool_)
        listed &= ~tokens.of_kind("cx,()$-")
        acts = self._actions.places(tokens, roles)
        places = listed | acts
        places[list(reported)] = True

        matches: list[Match] = []
        taken = framed = 0
        for first, may_act in zip(np.flatnonzero(places).tolist(), acts[places].tolist(), strict=True):
            if first < taken:
                continue
            match = reported.get(first) or self._entry_at(tokens, roles, first)
            if may_act and (not match or tokens.kinds[match.end] == "a"):
                match = self._actions.match_at(tokens, roles, first) or match
            if match and match.end > framed:
                matches.append(match)
                taken = match.end
                if match.frame.startswith(("not", "wish", "must")) or "n" in roles[taken : match.stop]:
                    framed = match.stop  # the ない of 綺麗ではない is no opinion of its own
        return matches

    def _entry_at(self, tokens: Tokens, roles: str, first: int) -> Match | None:
        entry, end = self._longest(tokens.words, first)
        if not entry or (end == first + 1 and roles[first] in "VB" and self._modifies(tokens, roles, end)):
            return None
        if tokens.words[first].surface.isascii() and _is_in_english(tokens.words, first, end):
            return None
        frame, stop = read_frame(roles, first, end)
        last, following = tokens.words[end - 1 : end + 1]
        rather = _is_rather(entry, last, following)
        adjective = last.is_adjective or rather or last.kind in "aM" or "形状詞的" in last.tag  # 大きな, 良心的
        if not adjective:
            end = through_grammar(tokens, roles, first, end, stop)
        frame = "rather" if rather and frame == "plain" else frame
        return Match(first, end, stop, entry, frame, adjective and last.key != NEGATION)

    def _longest(self, words: list[Word], first: int) -> tuple[Entry | None, int]:
        node: Trie = self._trie.get(words[first].key, {})
        entry, end = self._spellings.get(words[first].base) or node.get(ENTRY), first + 1
        at, gap = end, 0
        while gap <= LONGEST_GAP and len(node) > (ENTRY in node):
            word = words[at]
            at += 1
            if word.key in node and not (gap and word.key in EASE):  # 歩くのは辛い is not 歩き辛い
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


def _is_in_english(words: list[Word], first: int, end: int) -> bool:
    """Japanese reviewers write "good" too, but in "not too good" we could not read the negation."""
    spaced = (words[first - 2 : first][::-1], words[end : end + 2])
    return any(len(pair) == 2 and pair[0].surface == SPACE and _LATIN.match(pair[1].surface) for pair in spaced)


def _is_rather(entry: Entry, last: Word, following: Word) -> bool:
    """甘め and 薄目, whether MeCab makes one word of them or two; but not 駄目 or 控えめ."""
    return entry.word.endswith("い") and (
        last.surface[-1] in "め目" or (following.kind == "s" and following.surface in "め目")
    )
