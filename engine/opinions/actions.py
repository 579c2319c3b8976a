"""Any verb of the glossary can complain, with no entry in the lexicon: 補充されていない, 直してほしい, 開けにくい."""

import re
from functools import lru_cache

import numpy as np

from engine.arrays import Bools, code
from engine.glossary import Glossary
from engine.japanese.tokens import Tokens
from engine.japanese.words import POTENTIAL, Word
from engine.lexicon import Entry, Sense
from engine.opinions.frames import NEGATED, read_frame
from engine.opinions.match import Match, through_grammar

EASE = {"易い": "easy", "難い": "hard", "辛い": "hard"}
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
_MARKED = re.compile(r"_[-tdbfcsoVBMQZ]*[nlhwyp]|M[-,B]*_")
"""A word with a negation, wish or passive in reach. Most verbs have none, and need no closer look."""


class Actions:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._entry = lru_cache(maxsize=1024)(self._make_entry)

    def places(self, tokens: Tokens, roles: str) -> Bools:
        """The words at which `match_at` may find something."""
        marked = np.roll(np.isin(tokens.codes, [code(key) for key in EASE]), -1)
        marked[[found.start() + found[0].index("_") for found in _MARKED.finditer(roles)]] = True
        has_no_role: Bools = np.frombuffer(roles.encode(), np.uint8) == ord("_")
        return marked & tokens.of_kind("VS") & has_no_role

    def match_at(self, tokens: Tokens, roles: str, first: int) -> Match | None:
        word, following = tokens.words[first : first + 2]
        if word.kind == "S" and roles[first + 1] not in "dcf":
            return None
        ease = EASE.get(following.key, "") if word.kind == "V" else ""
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
            can = word.key.endswith(POTENTIAL) or "c" in tail or (following.key == "られる" and "b" not in tail)
            mood = "possible" if can else "done"
        elif "p" in tail[:2]:
            mood = "suffered"
        else:
            return None
        entry = self._entry(word, word.surface + following.base if ease else word.base, mood)
        return Match(first, through_grammar(tokens, roles, first, end, stop), stop, entry, frame) if entry else None

    def _make_entry(self, verb: Word, headword: str, mood: str) -> Entry | None:
        meanings = self._glossary.meanings([verb])
        if not meanings:
            return None
        polarity, affirmed, negated = _MOODS[mood]
        chinese = meanings[0].translation
        return Entry(headword, [Sense(mood, polarity, False, affirmed.format(chinese), negated.format(chinese))])
