"""The words that count as context (the paper's table 2), with compounds put back together (its table 1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.analysis import ASPECTS
from engine.arrays import Bools, Floats, Ints, code, unit
from engine.datafiles import read_table
from engine.glossary import Glossary, Meaning
from engine.japanese.forms import HONORIFIC
from engine.japanese.tokens import Tokens
from engine.japanese.vocabulary import Embedded
from engine.japanese.words import Word, dictionary_form

LONGEST_COMPOUND = 6

_TERM = re.compile(
    rf"""P{{0,2}} [NS] (?:-?[NSCs]){{0,{LONGEST_COMPOUND - 1}}}   # comnoun and location: 従業員, お手洗い, Wi-Fi
       | P? [AJVCT] s{{1,2}}                                     # 広さ, 使い方
       | Va                                                      # comadj: 使いやすい
       | P? [CT] | [AJV]""",
    re.VERBOSE,
)
ASPECT_NUMBERS = {"": 0} | {aspect: number for number, aspect in enumerate(ASPECTS, 1)}


class Term(NamedTuple):
    written: str
    meanings: list[Meaning]
    """Empty if the glossary lacks the term."""
    translations: tuple[str, ...]
    """Those of every meaning."""
    skipped: int
    """How many words at the start `meanings` leave out: 男性用大浴場 is known as 大浴場."""
    code: int
    aspect: int
    is_noun: bool


@dataclass
class Terms:
    """Term i is the words [first[i], end[i])."""

    items: list[Term]
    first: Ints
    end: Ints
    codes: Ints
    aspects: Ints
    """Above 0 for a product feature."""
    is_noun: Bools
    vectors: Floats


class TermFinder:
    def __init__(self, data: Path, glossary: Glossary) -> None:
        self._glossary = glossary
        self._stop_words = frozenset(key for (key,) in read_table(data / "stopwords.tsv", ("key",)))
        self._term = lru_cache(maxsize=6000)(self._make_term)

    def find(self, tokens: Tokens, embedded: Embedded, predicates: Iterable[int]) -> Terms:
        """A compound never runs on into one of `predicates`: コスパ最高 is a clause."""
        kinds = list(tokens.kinds)
        for at in predicates:
            kinds[at] = "J"
        words = tuple(tokens.words)
        spans = [compound.span() for compound in _TERM.finditer("".join(kinds))]
        found = [(start, end, term) for start, end in spans if (term := self._term(words[start:end]))]
        numbers = [(start, end, term.code, term.aspect, term.is_noun) for start, end, term in found]
        first, end, codes, aspects, is_noun = np.array(numbers, np.int64).reshape(-1, 5).T
        vectors = embedded.vectors[end - 1]
        for back in range(2, LONGEST_COMPOUND):
            longer = np.flatnonzero(end - back >= first)
            vectors[longer] += embedded.vectors[end[longer] - back]
        return Terms([term for _, _, term in found], first, end, codes, aspects, is_noun > 0, unit(vectors))

    def _make_term(self, words: tuple[Word, ...]) -> Term | None:
        key = "".join(word.key for word in words if word.key != HONORIFIC)
        if key in self._stop_words:
            return None
        meanings, skipped = self._look_up(words)
        translations = tuple(dict.fromkeys(word for meaning in meanings for word in meaning.translations.split()))
        aspect = ASPECT_NUMBERS[meanings[0].aspect] if meanings else 0
        return Term(
            dictionary_form(words), meanings, translations, skipped, code(key), aspect, words[-1].kind in "NSTCs"
        )

    def _look_up(self, words: tuple[Word, ...]) -> tuple[list[Meaning], int]:
        """The whole compound; or a known head after a known noun or a name (朝食会場, 強羅駅); or the head alone.

        A part of one character says too little of a compound to be translated.
        """
        look_up = self._glossary.meanings
        if meanings := look_up(words):
            return meanings, 0
        if len(words) > 1 and words[-1].key in self._stop_words:  # スタッフさん, 部屋自体
            return self._look_up(words[:-1])
        for split in range(1, len(words)):
            modifier, rest = words[:split], words[split:]
            is_name = "固有名詞" in modifier[0].tag
            if not (head := look_up(rest)) or not (dictionary_form(rest)[1:] or (is_name and rest[0].key == "駅")):
                continue
            known = look_up(modifier) if dictionary_form(modifier)[1:] else []
            prefix = known[0].translation if len(known) == 1 else dictionary_form(modifier) if is_name else ""
            if not prefix or set(prefix) & set(head[0].translation):
                return head, split
            return [meaning._replace(translations=prefix + meaning.translations) for meaning in head], 0
        return [], 0
