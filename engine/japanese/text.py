"""Making text safe and regular for MeCab, and cutting it into sentences."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from engine.analysis import Span

LONGEST_SENTENCE = 240
"""Longer runs are cut, which keeps the work per character bounded in text with no punctuation."""

SPACE = "\u3000"  # MeCab drops an ASCII space, but keeps this one as a word

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_IRREGULAR = re.compile(
    "[ぁ-ヿｦ-ﾝ][ﾞﾟ\u3099\u309a]"  # ｶﾞ, and か with a combining mark
    "|(?<=[ぁ-ヿ])[ーｰ〜～~]{2,}"  # すごーーーい
    "|(?P<dash>(?<=[ァ-ヶ])[-－−―‐])"  # サ－ビス
    "|[\x00-\x09\x0b-\x20\x7f-\xa0\u2000-\u200a\u2028\u2029\ud800-\udfff\uf900-\ufaff\uff01-\uffee"
    f"{_INVISIBLE}]"
)
_STOPS = "。!?♪★☆●■◆◇\n\U0001f300-\U0001faff\u2600-\u27bf"
_SENTENCE = re.compile(
    rf"""(?:[^{_STOPS}.]+
          | [。!?]{{1,5}}(?=[」』)]|と[思言い感]|って)   # the end of a quotation
          | \.(?=[0-9A-Za-z.]) | (?<=\.)\.       # 1.5, an address, an ellipsis
         )+
         [。!?♪.\U0001f300-\U0001faff\u2600-\u27bf]*""",
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_CHINESE = re.compile(
    "[很們们這这嗎吗沒吧呢啊讓让还你妳蠻淨錯错點當對體與會吃]"
    "|還[是不有可]|没有|有点|房[間间]|服[務务]|飯店|酒店|[早午]餐|餐[廳厅]|舒[適适]|干净"
)
"""Everyday Chinese that a Japanese review hardly ever has."""


def is_chinese(text: str) -> bool:
    """Its characters would be read as Japanese words, and mistranslated. 我們住的ホテル很乾淨 has kana too."""
    signs = len(_CHINESE.findall(text))
    return signs > 0 and signs >= len(_HIRAGANA.findall(text))


@lru_cache(maxsize=1024)
def _regular(irregular: str) -> str:
    if re.match(f"[{_INVISIBLE}]", irregular):
        return ""
    if irregular[0] in "ーｰ〜～~" and len(irregular) > 1:
        return "ー"
    if irregular in "\r\u2028\u2029":
        return "\n"
    folded = unicodedata.normalize("NFKC", irregular).strip()
    return folded.replace("~", "〜") if folded.isprintable() and folded else SPACE


def normalise(text: str) -> tuple[str, list[int] | None]:
    """The regular text and, if lengths changed, where each of its offsets lies in `text`."""
    origins: list[int] = []
    mapped = 0

    def replace(found: re.Match[str]) -> str:
        nonlocal mapped
        regular = "ー" if found["dash"] else _regular(found[0])
        if len(regular) != len(found[0]):
            origins.extend(range(mapped, found.start()))
            origins.extend([found.start()] * len(regular))
            mapped = found.end()
        return regular

    regular = _IRREGULAR.sub(replace, text)
    return regular, [*origins, *range(mapped, len(text) + 1)] if mapped else None


def split_sentences(regular: str) -> Iterator[Span]:
    """The sentences of normalised text, without surrounding spaces. Runs with no letter are left out."""
    for found in _SENTENCE.finditer(regular):
        start, stop = found.span()
        while start < stop:
            end = stop if stop - start <= LONGEST_SENTENCE else _pause(regular, start)
            piece = regular[start:end]
            if _LETTER.search(piece):
                yield end - len(piece.lstrip()), start + len(piece.rstrip())
            start = end


def _pause(regular: str, start: int) -> int:
    """Where to cut an overlong sentence: after a comma, a space or a polite ending, if there is one."""
    low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
    pauses = [
        at + len(mark) for mark in ("、", SPACE, "した", "です", "ます") if (at := regular.rfind(mark, low, high)) > 0
    ]
    return max(pauses, default=high)
