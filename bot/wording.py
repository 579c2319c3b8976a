"""The Chinese that the bot, the terminal and the spreadsheet share. All of it is plain text, not yet escaped."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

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
EVERYDAY_WORDS = re.compile("(行程|遮蔽|整合|呼叫|桌布|裝置|互動|查詢|儲存|資料|文件)")
"""opencc takes these for computing terms: it would make an itinerary a process, and a tablecloth a wallpaper."""
KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾟ]")
HAN = re.compile("[一-鿿]")
BLANKS = re.compile(r"\s+")
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Telegram drops control characters, a terminal obeys them, and the marks that reverse text scramble both."""


def printable(text: str) -> str:
    """Anyone's text, on one line and safe to show."""
    return CONTROLS.sub("\ufffd", BLANKS.sub(" ", text))


@cache
def _converter(name: str) -> Callable[[str], str]:
    import opencc  # its dictionaries cost time and memory that most readers never need

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


@lru_cache(maxsize=4096)
def simplify(text: str) -> str:
    """Our Chinese in Simplified characters and mainland wording. Quoted Japanese must not pass through here."""
    parts = EVERYDAY_WORDS.split(text)
    return "".join(_converter("tw2s" if at % 2 else "tw2sp")(part) for at, part in enumerate(parts))


def in_traditional(typed: str, simplified: bool) -> str:
    """What a reader typed, as it is stored. Someone who never chose Simplified Chinese may still type it."""
    is_simplified = simplified or not all(map(_is_in_big5, HAN.findall(typed)))
    return _converter("s2twp")(typed) if is_simplified else typed


def in_script(chinese: str, simplified: bool) -> str:
    """Our Chinese, in the script that the reader chose."""
    return simplify(chinese) if simplified else chinese


def target_name(target: str, simplified: bool = False) -> str:
    """A noun that the glossary lacks is still Japanese, and is left as it was written.

    Kana give it away, and so do characters that Taiwan's Big5 lacks: 図書館.
    """
    if not simplified or KANA.search(target) or not _is_in_big5(target):
        return target
    return simplify(target)


def point_line(opinion: Opinion, simplified: bool = False) -> str:
    """👎 浴室：不乾淨, and the runner-up when the engine is unsure.

    The runner-up is given as a meaning of the Japanese word: a bare 漂亮 beside 不乾淨 would read as praise.
    """
    line = _line(opinion.polarity, opinion.target.label if opinion.target else None, opinion.phrase, simplified)
    if opinion.runner_up:
        line += f"（{opinion.word} " + in_script(f"也可能指「{opinion.runner_up.translation}」）", simplified)
    return line


def common_point_line(point: CommonPoint, simplified: bool = False) -> str:
    """👎 浴室：不乾淨（3 則）"""
    line = _line(point.polarity, point.target, point.phrase, simplified)
    return line + in_script(f"（{point.reviews:,} 則）", simplified)


def unread_line(sentences: int, simplified: bool = False) -> str:
    """Says that a review may hold more than was found, so that a missed complaint does not make it look clean."""
    return in_script(f"另有 {sentences:,} 句未解讀", simplified)


def _line(polarity: int, target: str | None, phrase: str, simplified: bool) -> str:
    subject = f"{target_name(target, simplified)}：" if target and target not in phrase else ""
    return f"{POLARITY_MARKS[polarity]} {subject}{in_script(phrase, simplified)}"


def _is_in_big5(text: str) -> bool:
    return b"?" not in text.encode("cp950", "replace")
