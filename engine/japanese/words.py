"""Words with their root forms (the paper's section 3.1). The only module that imports fugashi."""

import shlex
import sys
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import fugashi
import unidic_lite

from engine.arrays import code
from engine.japanese.text import normalise

KINDS = {
    "名詞": "N",
    "名詞,普通名詞,サ変可能": "S",  # 掃除
    "名詞,普通名詞,副詞可能": "T",  # 今回
    "名詞,普通名詞,助数詞可能": "C",  # 階, 円
    "名詞,数詞": "9",
    "名詞,助動詞語幹": "x",
    "代名詞": "R",
    "接頭辞": "P",
    "接尾辞": "s",
    "接尾辞,形容詞的": "a",  # やすい
    "形容詞": "A",
    "形状詞": "J",
    "形状詞,助動詞語幹": "x",  # よう, そう
    "動詞": "V",
    "副詞": "D",
    "連体詞": "M",
    "接続詞": "M",
    "感動詞": "M",
    "助動詞": "x",
    "助詞": "p",
    "助詞,接続助詞": "c",
    "補助記号,読点": ",",
    "補助記号,括弧開": "(",
    "補助記号,括弧閉": ")",
}
"""UniDic's parts of speech as one letter each, so that rules over words can be regular expressions.

Content words are upper case, or 9. A hyphen is itself, any other symbol is a full stop, and $ ends a sentence.
"""

NEGATION = "ない"
POTENTIAL = "+能"
_SAME_WORD = {"無い": NEGATION, "無し": NEGATION, "ず": NEGATION, "てる": "居る"}
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


class Word(NamedTuple):
    surface: str
    base: str
    """The dictionary form in the writer's spelling: きれい, あつい."""
    key: str
    """The same for every spelling: 奇麗."""
    kind: str
    """A letter of `KINDS`."""
    tag: str
    """The full part of speech and inflection."""
    code: int
    length: int

    @property
    def is_adjective(self) -> bool:
        """UniDic's 形容詞 and 形状詞, and its nouns that can be 形状詞, such as 満足."""
        return self.kind in "AJ" or "形状詞可能" in self.tag


BOUNDARY = Word("", "", "$", "$", "$", code("$"), 0)


def dictionary_form(words: Sequence[Word]) -> str:
    """A word or compound as its writer spells it, uninflected."""
    return "".join([word.surface for word in words[:-1]]) + words[-1].base


class _Fields(NamedTuple):
    """What we ask MeCab to print of a word. An unknown word has no lemma."""

    surface: str
    pos1: str
    pos2: str
    pos3: str
    conjugation: str = ""
    inflection: str = ""
    lemma_reading: str = ""
    lemma: str = ""
    base: str = ""
    base_reading: str = ""


def _output_format(*features: int) -> str:
    return r"\t".join(["%M", *(f"%f[{feature}]" for feature in features)]) + r"\n"


class Segmenter:
    """MeCab behind a lock: a tagger that threads share gives wrong results."""

    def __init__(self) -> None:
        folder = Path(unidic_lite.DICDIR)
        # A line of text for each word is read twice as fast as fugashi's nodes, and can be a cache key.
        options = {"-d": str(folder), "-r": str(folder / "mecabrc"), "-O": "", "-B": r"$\n", "-E": "$"}
        options |= {"-F": _output_format(0, 1, 2, 4, 5, 6, 7, 10, 20), "-U": _output_format(0, 1, 2)}
        self._tagger = fugashi.GenericTagger(shlex.join(chain.from_iterable(options.items())))
        self._lock = threading.Lock()
        self._word = lru_cache(maxsize=12_000)(self._read)

    def sentence(self, regular: str) -> list[Word]:
        """The words of one normalised sentence, then `BOUNDARY`. Their lengths add up to their offsets."""
        return list(map(self._word, self._lines(regular)))

    def words(self, text: str) -> list[Word]:
        """The words of any short text, such as a headword."""
        return self.sentence(normalise(text)[0].replace("\n", "。"))[:-1]

    def _lines(self, regular: str) -> list[str]:
        with self._lock:
            output: str = self._tagger.parse(regular)
        return output.split("\n")[1:]

    def _read(self, line: str) -> Word:
        if line == "$":
            return BOUNDARY
        fields = _Fields(*map(sys.intern, line.split("\t")))
        surface = fields.surface
        # Katakana is often emphasis (section 3.2): a word unknown as ショボイ may be known as しょぼい.
        hiragana = surface if fields.base else surface.translate(_HIRAGANA)
        if hiragana != surface and len(lines := self._lines(hiragana)) == 2:
            return self._read(lines[0])._replace(surface=surface)
        key = _key(fields) or surface.lower()
        tag = sys.intern(f"{fields.pos1},{fields.pos2},{fields.pos3},{fields.inflection}")
        return Word(surface, fields.base or surface, key, _kind(fields), tag, code(key), len(surface))


def _key(fields: _Fields) -> str:
    """The lemma, marked where UniDic gives one lemma to words that mean different things in a review."""
    lemma = fields.lemma.partition("-")[0]  # ホテル-hotel
    is_longer = len(fields.base_reading) == len(fields.lemma_reading) + 1
    if fields.pos1 == "動詞" and fields.conjugation.startswith("下一段") and is_longer:
        return lemma + POTENTIAL  # 使える, whose lemma is 使う
    if fields.pos2 == "接続助詞" and lemma in ("が", "と"):
        return lemma + "+接"  # "but" and "if"
    if fields.pos1 == "助動詞" and lemma in ("た", "だ") and fields.inflection.startswith("仮定形"):
        return "ば"  # たら, なら
    if lemma == "下さる" and fields.inflection == "命令形":
        return "下さい"  # a request, where 下さった is thanks
    return _SAME_WORD.get(lemma, lemma)


def _kind(fields: _Fields) -> str:
    if fields.surface == "-":
        return "-"
    broad, narrow = fields.pos1, f"{fields.pos1},{fields.pos2}"
    kind = KINDS.get(f"{narrow},{fields.pos3}") or KINDS.get(narrow) or KINDS.get(broad, ".")
    return "N" if kind == "T" and len(fields.surface) == 1 else kind  # 朝 makes compounds (朝風呂); 今回 does not
