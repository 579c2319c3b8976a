"""Sentences and normalised words of the four languages. Each library is imported when its language is used."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from engine.errors import InputError
from engine.japanese.forms import HONORIFIC
from engine.japanese.text import normalise, split_sentences
from engine.japanese.words import Segmenter

LETTER = re.compile(r"[^\W_]")
NEGATION_REACH = 2
"""In words: "not very clean", не очень чистый."""


class Word(NamedTuple):
    written: str
    base: str
    """The dictionary form, which a lexicon lists: きれい."""
    key: str
    """The same for every spelling and inflection: 奇麗."""
    negated: bool = False


class Language(ABC):
    separator = " "
    """What stands between the words of a phrase."""
    shortest_word = 3
    """The paper drops shorter words from its lexicons."""
    lists_inflections = False
    """Whether lexicons list forms apart, so that "leading" says nothing of "lead"."""
    negators: frozenset[str] = frozenset()
    spelling: re.Pattern[str]
    """One word in the language's own script: no space, hyphen or digit, and no name left untranslated."""

    @abstractmethod
    def sentences(self, text: str) -> list[str]: ...

    @abstractmethod
    def _tokens(self, text: str) -> Iterator[Word]:
        """Words and punctuation."""

    def is_fit(self, word: str) -> bool:
        """Whether the paper would keep this word in a lexicon."""
        return len(word) >= self.shortest_word and self.spelling.fullmatch(word) is not None

    def words(self, text: str) -> list[Word]:
        """The words without punctuation. Those that closely follow a negator in their clause are marked."""
        words = []
        reach = 0
        for token in self._tokens(text):
            if not LETTER.search(token.written):
                reach = 0
                continue
            words.append(token._replace(negated=True) if reach > 0 else token)
            reach = NEGATION_REACH if token.key in self.negators else reach - 1
        return words


class SpacedLanguage(Language):
    code: str

    def __init__(self, lemma: Callable[[str], str]) -> None:
        import simplemma

        self._simplemma = simplemma
        self._lemma = lemma
        self._word = cache(self._normalise)

    def sentences(self, text: str) -> list[str]:
        split = self._simplemma.split_sentences
        return [
            sentence for line in text.splitlines() for sentence in split(line, self.code) if LETTER.search(sentence)
        ]

    def _tokens(self, text: str) -> Iterator[Word]:
        return map(self._word, self._simplemma.simple_tokenizer(unicodedata.normalize("NFKC", text).lower()))

    def _normalise(self, written: str) -> Word:
        base = self._lemma(written).lower()
        return Word(written, base, base.replace("ё", "е"))  # most Russians leave the dots off


class English(SpacedLanguage):
    code = "en"
    spelling = re.compile("[a-zà-ÿ]+")
    lists_inflections = True
    negators = frozenset(["not", "no", "never", "without", "cannot", "hardly"])
    CONTRACTION = re.compile(r"n ?['’] ?t\b", re.IGNORECASE)

    def __init__(self) -> None:
        super().__init__(lambda word: self._simplemma.lemmatize(word, "en"))

    def _tokens(self, text: str) -> Iterator[Word]:
        return super()._tokens(self.CONTRACTION.sub(" not", text))

    def _normalise(self, written: str) -> Word:
        """A participle is listed as it is: "stunning" is praise, and "stun" is not."""
        word = super()._normalise(written)
        return word._replace(base=written) if written.endswith(("ed", "ing")) else word


class Russian(SpacedLanguage):
    code = "ru"
    spelling = re.compile("[а-яё]+")
    negators = frozenset(["не", "нет", "ни", "без", "никакой", "нельзя"])

    def __init__(self) -> None:
        try:
            import pymorphy3
        except ImportError as error:
            raise InputError("Russian needs an extra: pip install 'kuchikomi[russian]'") from error
        analyser = pymorphy3.MorphAnalyzer()
        super().__init__(lambda word: analyser.parse(word)[0].normal_form)


class UnspacedLanguage(Language):
    separator = ""
    shortest_word = 1
    spelling = re.compile("[ぁ-ゖァ-ヺー々㐀-鿿]+")

    def sentences(self, text: str) -> list[str]:
        regular, _ = normalise(text)
        return [regular[start:end] for start, end in split_sentences(regular)]


class Chinese(UnspacedLanguage):
    """Keys are Simplified, so that a Traditional lexicon matches a Simplified corpus. Words keep their script."""

    negators = frozenset(
        ["不", "不是", "不太", "不会", "不能", "不够", "不算", "并不", "没", "没有", "无法", "并非", "毫无"]
    )

    def __init__(self) -> None:
        import opencc
        import rjieba

        self._simplify = opencc.OpenCC("tw2s").convert
        self._cut = rjieba.cut

    def _tokens(self, text: str) -> Iterator[Word]:
        regular = normalise(text)[0].lower()
        simplified = self._simplify(regular)
        original = regular if len(regular) == len(simplified) else simplified
        start = 0
        for key in self._cut(simplified):
            written = original[start : start + len(key)]
            start += len(key)
            yield Word(written, written, key)


class Japanese(UnspacedLanguage):
    # UniDic splits 不十分, 効果的 and 使いにくい, whose parts would be given the label of the whole.
    WORD = re.compile(r"P[NSJA]z?|[NS]z|Va|.")
    NEGATION = re.compile(r"[xp]{0,2}v?x?n")
    """Both are patterns over `engine.japanese.words.KINDS`, with these letters added."""
    OWN_KINDS = MappingProxyType({"的": "z", "ない": "n", "有る": "v", "為る": "v"})

    def __init__(self) -> None:
        self._segmenter = Segmenter()

    def words(self, text: str) -> list[Word]:
        return [word for word in self._tokens(text) if LETTER.search(word.written)]

    def _tokens(self, text: str) -> Iterator[Word]:
        """Negation follows the word here: 良くない, 綺麗ではありません."""
        for sentence in self.sentences(text):
            parts = [part for part in self._segmenter.sentence(sentence)[:-1] if part.key != HONORIFIC]
            kinds = "".join(self.OWN_KINDS.get(part.key, part.kind) for part in parts)
            for found in self.WORD.finditer(kinds):
                *stem, last = parts[found.start() : found.end()]
                prefix = "".join(part.surface for part in stem)
                key = "".join(part.key for part in stem) + last.key
                negated = self.NEGATION.match(kinds, found.end()) is not None
                yield Word(prefix + last.surface, prefix + last.base, key, negated)


LANGUAGES: dict[str, Callable[[], Language]] = {"en": English, "ja": Japanese, "ru": Russian, "zh": Chinese}
