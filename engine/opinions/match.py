"""A word or phrase that may be an opinion."""

import re
from typing import NamedTuple

from engine.japanese.tokens import Tokens
from engine.lexicon import Entry
from engine.opinions.frames import Frame

LONGEST_SPAN = 14
_MEANINGFUL_TAIL = re.compile(r".*[nlhwyp]")


class Match(NamedTuple):
    first: int
    end: int
    """The entry is the words [first, end); its predicate, with any negation or wish, runs on to `stop`."""
    stop: int
    entry: Entry
    frame: Frame
    is_adjective: bool = False


def through_grammar(tokens: Tokens, roles: str, first: int, end: int, stop: int) -> int:
    """An adjective is an opinion by itself, but 配慮 and 補充 are one only as 配慮に欠ける and 補充されない."""
    tail = _MEANINGFUL_TAIL.match(roles, end, stop)
    return tail.end() if tail and tokens.end[tail.end() - 1] - tokens.start[first] <= LONGEST_SPAN else end
