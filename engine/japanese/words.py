"""Words with their root forms (the paper's section 3.1). The only module that imports fugashi."""

import csv
import shlex
import threading
from collections.abc import Sequence
from functools import lru_cache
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


class Segmenter:
    """MeCab behind a lock: a tagger that threads share gives wrong results."""

    def __init__(self) -> None:
        folder = Path(unidic_lite.DICDIR)
        # One line of text a word is read twice as fast as fugashi's nodes, and can be a cache key.
        options = ["-d", str(folder), "-r", str(folder / "mecabrc"), "-O", "", "-F", r"%M\t%H\n", "-U", r"%M\t%H\n"]
        self._tagger = fugashi.GenericTagger(shlex.join([*options, "-B", r"$\n", "-E", "$"]))
        self._lock = threading.Lock()
        self._word = lru_cache(maxsize=30_000)(self._read)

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
        surface, features = line.split("\t")
        fields = next(csv.reader([features]))
        if len(fields) <= 10:
            return self._unknown(surface, fields)
        return _word(surface, fields[10], _key(fields) or surface, fields)

    def _unknown(self, surface: str, fields: list[str]) -> Word:
        """Katakana is often emphasis (section 3.2): a word unknown as ショボイ may be known as しょぼい."""
        hiragana = surface.translate(_HIRAGANA)
        if hiragana != surface and len(lines := self._lines(hiragana)) == 2:
            return self._read(lines[0])._replace(surface=surface)
        return _word(surface, surface, surface.lower(), fields)


def _key(fields: list[str]) -> str:
    """The lemma, marked where UniDic gives one lemma to words that mean different things in a review."""
    lemma = fields[7].partition("-")[0]  # ホテル-hotel
    if fields[0] == "動詞" and fields[4].startswith("下一段") and len(fields[20]) == len(fields[6]) + 1:
        return lemma + POTENTIAL  # 使える, whose lemma is 使う
    if fields[1] == "接続助詞" and lemma in ("が", "と"):
        return lemma + "+接"  # "but" and "if"
    if fields[0] == "助動詞" and lemma in ("た", "だ") and fields[5].startswith("仮定形"):
        return "ば"  # たら, なら
    return _SAME_WORD.get(lemma, lemma)


def _word(surface: str, base: str, key: str, fields: list[str]) -> Word:
    kind = KINDS.get(",".join(fields[:3])) or KINDS.get(",".join(fields[:2])) or KINDS.get(fields[0], ".")
    if kind == "T" and len(surface) == 1:
        kind = "N"  # 朝 makes compounds, as in 朝風呂; 今回 does not
    if surface == "-":
        kind = "-"
    return Word(surface, base, key, kind, ",".join((*fields[:3], fields[5])), code(key), len(surface))
