"""The plainest ways to say what the labelled reviews say: 朝食が美味しい, 美味しい朝食。

Real reviews are seldom so short, and the written examples are mostly traps. Without these, the reader took one bare
phrase in ten for the start of a trap, and called 豪華な朝食 a complaint.
"""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.evaluation.labels import LabelledOpinion, LabelledReview
from engine.japanese.words import Segmenter
from engine.lexicon import Lexicon

AFFIRMING = (
    "{stem}{now}",
    "{noun}が{stem}{now}",
    "{noun}は{stem}{past}",
    "{noun}もとても{stem}{now}です",
    "{stem}{before}{noun}",
    "とても{stem}{before}{noun}",
    "{stem}{before}{noun}でした",
    "{stem}{before}{noun}だと思う",
)
DENYING = ("{noun}は{stem}{not}ない", "{noun}が{stem}{not}ありません", "{noun}は{stem}{now}とは言えません")
I_ENDINGS = {"now": "い", "before": "い", "past": "かった", "not": "く"}
NA_ENDINGS = {"now": "", "before": "な", "past": "だった", "not": "では"}
STOPS = ("", "。", "。", "！")
FURTHEST = 2
"""Characters between an adjective and its noun."""


class Judgement(NamedTuple):
    noun: str
    adjective: str
    inflects: bool
    """True of 広い, and not of 綺麗."""
    polarity: int
    aspect: str


def plain_sentences(
    reviews: Iterable[LabelledReview], segmenter: Segmenter, lexicon: Lexicon, seed: int
) -> Iterator[LabelledReview]:
    """Two for each adjective and noun that a label puts side by side."""
    chance = random.Random(seed)
    for judgement in dict.fromkeys(one for review in reviews for one in _judgements(review, segmenter, lexicon)):
        for template in chance.sample(AFFIRMING + DENYING, 2):
            yield _sentence(judgement, template, chance.choice(STOPS))


def _judgements(review: LabelledReview, segmenter: Segmenter, lexicon: Lexicon) -> Iterator[Judgement]:
    """Only where the word has its usual polarity, which therefore owes nothing to the rest of the sentence."""
    for start, end, target, polarity, aspect in review.opinions:
        if not polarity or not target or not 0 <= max(start - target[1], target[0] - end) <= FURTHEST:
            continue
        word, *others = segmenter.words(review.text[start:end])
        entry = lexicon.spellings.get(word.base) if word.base != "いい" else None  # it has no いかった
        if (
            entry
            and word.is_adjective
            and not others
            and {sense.polarity for sense in entry.senses} - {0} == {polarity}
        ):
            yield Judgement(review.text[slice(*target)], word.base, word.kind == "A", polarity, aspect)


def _sentence(judgement: Judgement, template: str, stop: str) -> LabelledReview:
    noun, word, inflects, polarity, aspect = judgement
    stem = word[:-1] if inflects else word
    text = template.format_map({"noun": noun, "stem": stem} | (I_ENDINGS if inflects else NA_ENDINGS))
    noun_first = template.startswith("{noun}")
    start = text.index(stem, len(noun) if noun_first else 0)
    at = 0 if noun_first else text.rfind(noun)
    target = (at, at + len(noun)) if "{noun}" in template else None
    opinion = LabelledOpinion(start, start + len(stem), target, -polarity if template in DENYING else polarity, aspect)
    return LabelledReview(text + stop, [opinion])
