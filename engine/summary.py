"""The points that one review makes, and the points that many reviews have in common."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine.analysis import ASPECTS, Analysis, Aspect, Opinion, Span
from engine.opinions.frames import AFFIRMED

POLARITY_ORDER = (-1, 1, 0)
"""Complaints come first: they are what someone choosing a hotel must not miss."""
MENTIONS_KEPT = 5


class PointKey(NamedTuple):
    """What makes two opinions one point of a summary."""

    aspect: Aspect
    polarity: int
    target: str | None
    translation: str
    affirmed: bool
    """太大 and 不大 are both complaints, and opposite ones."""

    @classmethod
    def of(cls, opinion: Opinion) -> Self:
        affirmed = opinion.frame in AFFIRMED or opinion.frame == "too"
        target = opinion.target.name if opinion.target else None
        return cls(opinion.aspect, opinion.polarity, target, opinion.translation, affirmed)


@dataclass(slots=True)
class Point:
    """The opinions of one review that read the same, in text order."""

    opinions: list[Opinion]

    @property
    def opinion(self) -> Opinion:
        return self.opinions[0]


def join_repeats(analysis: Analysis) -> list[Point]:
    """A review's points: complaints, then praise, then words that judge nothing, each in text order."""
    points: dict[tuple[int, str | None, str], Point] = {}
    for opinion in analysis.opinions:
        subject = opinion.target.label if opinion.target else None
        points.setdefault((opinion.polarity, subject, opinion.phrase), Point([])).opinions.append(opinion)
    return sorted(points.values(), key=lambda point: POLARITY_ORDER.index(point.opinion.polarity))


@dataclass(slots=True)
class Mention:
    """Where a point was made. `review` counts from 0, in the order in which the reviews were added."""

    review: int
    sentence: Span
    text: str
    """The sentence itself."""


@dataclass(slots=True)
class CommonPoint:
    """One judgement of one thing, however strongly it was put: 好吃 and 非常好吃 count together."""

    aspect: Aspect
    polarity: int
    target: str | None
    phrases: Counter[str] = field(default_factory=Counter)
    """How many reviews put it each way."""
    mentions: list[Mention] = field(default_factory=list)
    """From the first `MENTIONS_KEPT` reviews that make the point."""

    @property
    def reviews(self) -> int:
        return self.phrases.total()

    @property
    def phrase(self) -> str:
        """The commonest wording. A tie goes to the shorter, which claims less."""
        return min(self.phrases, key=lambda phrase: (-self.phrases[phrase], len(phrase)))


@dataclass(slots=True)
class AspectSummary:
    """Counts are of reviews, not of opinions. A review that both praises and complains counts in both."""

    praise: int = 0
    complaints: int = 0
    points: dict[PointKey, CommonPoint] = field(default_factory=dict)

    def commonest(self, polarity: int, limit: int) -> list[CommonPoint]:
        """Among points made equally often, those that name their target say more, and come first."""
        points = [point for point in self.points.values() if point.polarity == polarity]
        return sorted(points, key=lambda point: (-point.reviews, point.target is None))[:limit]


@dataclass(slots=True)
class Summary:
    """What many reviews say. Every aspect is present, in one order, so summaries can be laid side by side."""

    reviews: int = 0
    sentences: int = 0
    unread: int = 0
    """Sentences that yielded neither praise nor a complaint."""
    aspects: dict[Aspect, AspectSummary] = field(default_factory=lambda: {name: AspectSummary() for name in ASPECTS})

    @property
    def mentioned(self) -> dict[Aspect, AspectSummary]:
        """The aspects that any review judges, the most complained of first."""
        judged = [(name, aspect) for name, aspect in self.aspects.items() if aspect.points]
        return dict(sorted(judged, key=lambda item: (-item[1].complaints, -item[1].praise)))

    def add(self, analysis: Analysis) -> None:
        firsts: dict[PointKey, Opinion] = {}
        for opinion in analysis.opinions:
            if opinion.polarity:
                firsts.setdefault(PointKey.of(opinion), opinion)
        for key, opinion in firsts.items():
            self._count_point(key, opinion, analysis.text)
        for aspect, polarity in {(key.aspect, key.polarity) for key in firsts}:
            self.aspects[aspect].praise += polarity > 0
            self.aspects[aspect].complaints += polarity < 0
        self.reviews += 1
        self.sentences += len(analysis.sentences)
        self.unread += len(analysis.unread)

    def _count_point(self, key: PointKey, opinion: Opinion, text: str) -> None:
        points = self.aspects[key.aspect].points
        if key not in points:
            points[key] = CommonPoint(key.aspect, key.polarity, key.target)
        point = points[key]
        point.phrases[opinion.phrase] += 1
        if len(point.mentions) < MENTIONS_KEPT:
            point.mentions.append(Mention(self.reviews, opinion.sentence, text[slice(*opinion.sentence)]))


def summarise(analyses: Iterable[Analysis]) -> Summary:
    """Keeps no analysis, so memory grows only with the number of different points."""
    summary = Summary()
    for analysis in analyses:
        summary.add(analysis)
    return summary
