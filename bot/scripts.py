"""Between Taiwan's Chinese, which we write and store, and the mainland's, which a reader may choose."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from engine.datafiles import read_table

KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾟ]")
HAN = re.compile("[一-鿿]")


@lru_cache(maxsize=4096)
def simplify(text: str) -> str:
    """Our Chinese in Simplified characters and mainland wording. Quoted Japanese must not pass through here."""
    listed, mainland = _mainland_words()
    return "".join(mainland.get(part) or _converter("tw2sp")(part) for part in listed.split(text))


def in_traditional(typed: str, simplified: bool) -> str:
    """What a reader typed, as it is stored. Someone who never chose Simplified Chinese may still type it.

    Only the characters change: opencc's change of wording would make 菜单 a computer's 選單.
    """
    is_simplified = simplified or not all(map(_is_in_big5, HAN.findall(typed)))
    return _converter("s2tw")(typed) if is_simplified else typed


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


@cache
def _mainland_words() -> tuple[re.Pattern[str], dict[str, str]]:
    """opencc's wording is that of computing: it knows no 飯店, and would make an itinerary (行程) a process."""
    words = {row[0]: row[1] for row in read_table(Path(__file__).with_name("mainland.tsv"), ("taiwan", "mainland"))}
    return re.compile(f"({'|'.join(sorted(words, key=len, reverse=True))})"), words


@cache
def _converter(name: str) -> Callable[[str], str]:
    import opencc  # its dictionaries cost time and memory that most readers never need

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


def _is_in_big5(text: str) -> bool:
    return b"?" not in text.encode("cp950", "replace")
