"""The Chinese that the bot, the terminal and the spreadsheet share. All of it is plain text, not yet escaped."""

import re

from bot.scripts import in_script, target_name
from engine.analysis import Aspect, Opinion
from engine.summary import CommonPoint

ASPECT_NAMES: dict[Aspect, str] = {
    "room": "房間",
    "bath": "衛浴",
    "meal": "餐點",
    "service": "服務",
    "location": "地點",
    "price": "價格",
    "facility": "設施",
    "cleanliness": "清潔",
    "noise": "噪音",
    "overall": "整體",
}
POLARITY_MARKS = {-1: "👎", 1: "👍", 0: "➖"}
POLARITY_NAMES = {-1: "負評", 1: "好評", 0: "中性"}
ABSENT = "沒有"
"""Comes before its noun: 沒有電梯."""
BLANKS = re.compile(r"\s+")
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Telegram drops control characters, a terminal obeys them, and the marks that reverse text scramble both."""


def printable(text: str) -> str:
    """Anyone's text, on one line and safe to show."""
    return CONTROLS.sub("\ufffd", BLANKS.sub(" ", text))


def point_line(opinion: Opinion, simplified: bool = False) -> str:
    """👎 浴室：不乾淨, and the runner-up when the engine is unsure.

    The runner-up is given as a meaning of the Japanese word: a bare 漂亮 beside 不乾淨 would read as praise.
    """
    line = _line(opinion.polarity, opinion.target.label if opinion.target else None, opinion.phrase, simplified)
    if other := opinion.runner_up:
        meaning = other.gloss if other.translation == opinion.word else other.translation  # not 最高 也可能指「最高」
        line += f"（{opinion.word} " + in_script(f"也可能指「{meaning}」）", simplified)
    return line


def common_point_line(point: CommonPoint, simplified: bool = False) -> str:
    """👎 浴室：不乾淨（3 則）"""
    line = _line(point.polarity, point.target, point.phrase, simplified)
    return line + in_script(f"（{point.reviews:,} 則）", simplified)


def unread_line(sentences: int, simplified: bool = False) -> str:
    """Says that a review may hold more than was found, so that a missed complaint does not make it look clean."""
    return in_script(f"另有 {sentences:,} 句未解讀", simplified)


def _line(polarity: int, target: str | None, phrase: str, simplified: bool) -> str:
    name = target_name(target, simplified) if target and target not in phrase else ""
    said = in_script(phrase, simplified)
    words = said + name if phrase == ABSENT or not name else f"{name}：{said}"
    return f"{POLARITY_MARKS[polarity]} {words}"
