"""Whether what people send is Japanese."""

import re

from bot.wording import HAN, KANA
from engine.analysis import Analysis

URL = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
HIRAGANA = re.compile("[ぁ-ゖ]")
CHINESE = re.compile(
    "[很們们這这嗎吗沒没吧呢啊讓让还你妳蠻淨錯错點當對體與會吃]|房間|服務|飯店|[早午]餐|餐[廳厅]|舒[適适]"
)
"""Everyday Chinese that a Japanese review hardly ever has."""


def has_words(text: str) -> bool:
    return bool(URL.sub("", text).strip())


def is_japanese(analysis: Analysis) -> bool:
    """清潔、快適、最高 has no kana, and 我們住的ホテル很乾淨 has some."""
    text = URL.sub("", analysis.text)
    if chinese := len(CHINESE.findall(text)):
        return len(HIRAGANA.findall(text)) > chinese
    if KANA.search(text):
        return True
    kanji = HAN.findall(text)  # the engine also knows the "good" and "nice" of an English review
    return bool(kanji and analysis.opinions) and all(one.encode("cp932", errors="ignore") for one in kanji)
