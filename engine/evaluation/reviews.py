"""How well whole reviews are read, against labelled ones. docs/figures.md defines each measure."""

from collections.abc import Iterable, Iterator
from statistics import fmean

from engine.analysis import Analysis, Opinion, Span, Target
from engine.evaluation.labels import LabelledOpinion, LabelledReview

LONGEST_SPAN = 14
"""A longer span would overlap a label merely by covering its clause."""

Pair = tuple[LabelledOpinion, Opinion | None]


def score_reviews(reviews: Iterable[LabelledReview], analyses: Iterable[Analysis]) -> dict[str, float]:
    pairs: list[Pair] = []
    claims = 0
    for review, analysis in zip(reviews, analyses, strict=True):
        pairs += _pair_up(review, analysis)
        claims += sum(opinion.polarity != 0 for opinion in analysis.opinions)
    judged = [(label, found.polarity if found else 0) for label, found in pairs if label.polarity]
    complaints = [said for label, said in judged if label.polarity < 0]
    both = [(label, found) for label, found in pairs if label.polarity and found]
    return {
        "recall": fmean(said == label.polarity for label, said in judged),
        "precision": sum(bool(found and found.polarity) for _, found in pairs) / claims,
        "complaints": fmean(said < 0 for said in complaints),
        "backwards": fmean(said > 0 for said in complaints),
        "target": fmean(_same_noun(found.target, label.target) for label, found in both if label.target),
        "aspect": fmean(found.aspect == label.aspect for label, found in both),
    }


def _pair_up(review: LabelledReview, analysis: Analysis) -> Iterator[Pair]:
    """Each label takes the first opinion that overlaps it and is not yet taken."""
    free = [opinion for opinion in analysis.opinions if opinion.end - opinion.start <= LONGEST_SPAN]
    for label in review.opinions:
        at = next((at for at, found in enumerate(free) if found.overlaps(label.start, label.end)), None)
        yield label, None if at is None else free.pop(at)


def _same_noun(target: Target | None, label: Span) -> bool:
    """Whether the spans share at least half of what they cover together."""
    if not target:
        return False
    ours, theirs = set(range(target.start, target.end)), set(range(*label))
    return 2 * len(ours & theirs) >= len(ours | theirs)
