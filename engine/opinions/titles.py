"""Pasted plan titles and headings, which are not the reviewer's words: 【お得なプラン】 praises nothing."""

import re

import numpy as np

from engine.arrays import Bools
from engine.opinions.extraction import Extraction

_INSIDE = r"[^【】「」『』《》〔〕\n]{0,80}"
_TITLE = re.compile(
    rf"""【ご利用の(?:宿泊プラン|お部屋)】 \s{{0,4}} [^\n。]{{0,200}} (?=\n|$)   # Rakuten Travel's footer
       | [【「『《〔] {_INSIDE} プラン {_INSIDE} (?<![すた。]) [】」』》〕]
       | (?: [【「『《〔] {_INSIDE} [】」』》〕] [^\s。、【「『《〔がをはもでにと]{{0,30}} ){{1,5}} (?:という)? プラン
       | (?:良|よ|悪|気にな|残念|改善|不満) [^\s。、]{{0,6}} (?:点|ところ|所) (?=[】＞>》\]）):：\n])""",
    re.VERBOSE,
)


def in_titles(found: Extraction) -> Bools:
    """For each match, whether it stands in a title."""
    inside = np.zeros(len(found.matches), np.bool_)
    review, start = found.tokens.review[found.first], found.tokens.start[found.first]
    for number, text in enumerate(found.texts):
        for title in _TITLE.finditer(text):
            inside |= (review == number) & (title.start() <= start) & (start < title.end())
    return inside
