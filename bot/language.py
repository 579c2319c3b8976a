"""Whether what people send is Japanese."""

import re

from bot.scripts import HAN, KANA
from engine.analysis import Analysis
from engine.japanese.text import is_chinese

URL = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)


def has_words(text: str) -> bool:
    return bool(URL.sub("", text).strip())


def reads_as_japanese(text: str) -> bool:
    """Without analysing it, so only by its kana."""
    return bool(KANA.search(text)) and not is_chinese(text)


def is_japanese(analysis: Analysis) -> bool:
    """清潔、快適、最高 has no kana."""
    text = URL.sub("", analysis.text)
    if is_chinese(text):
        return False
    if KANA.search(text):
        return True
    kanji = HAN.findall(text)  # the engine also knows the "good" and "nice" of an English review
    return bool(kanji and analysis.opinions) and all(one.encode("cp932", errors="ignore") for one in kanji)
