"""The language of what people send: Japanese or not, and Simplified Chinese."""

import re
from collections.abc import Callable
from functools import cache

from bot.wording import KANA
from engine.analysis import Analysis

URL = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
HIRAGANA = re.compile("[ぁ-ゖ]")
HAN = re.compile("[一-鿿]")
CHINESE = re.compile("[很們们這这嗎吗沒没吧呢啊讓让还你妳蠻淨錯错點當對體與會]|房間|服務|飯店的")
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


def to_traditional(simplified: str) -> str:
    return _converter()(simplified)


@cache
def _converter() -> Callable[[str], str]:
    import opencc  # its dictionaries cost memory that most installations never need

    convert: Callable[[str], str] = opencc.OpenCC("s2twp").convert
    return convert
