"""What the engine says about a review. Offsets count code points of the text as it was sent."""

from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

MAX_REVIEW_LENGTH = 100_000
UNSURE_BELOW = 0.7

Aspect = Literal["room", "bath", "meal", "service", "location", "price", "facility", "cleanliness", "noise", "overall"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
Method = Literal["pmi", "pmi-exp", "pmi-exp-d", "paper", "default"]
METHODS: tuple[Method, ...] = get_args(Method)
Span = tuple[int, int]


@dataclass(slots=True)
class Candidate:
    """One sense of an opinion word. A word's scores sum to 1."""

    sense: str
    translation: str
    score: float
    gloss: str


@dataclass(slots=True)
class Target:
    """The noun that an opinion judges. A noun that the glossary lacks keeps its Japanese as `translation`."""

    start: int
    end: int
    translation: str
    owner: str = ""
    """Whose it is, where the noun says little alone: 櫃檯 in フロントの対応."""
    group: str = ""
    """The whole list, where the noun is judged as one of several: 房間、浴室 in 部屋も風呂も狭い."""

    @property
    def name(self) -> str:
        return self.owner + self.translation

    @property
    def label(self) -> str:
        """What the reader sees. Summaries count by `name`, so that 房間、浴室：狹小 adds to 浴室：狹小."""
        return self.group or self.name


@dataclass(slots=True)
class Opinion:
    """One occurrence of an opinion word."""

    start: int
    end: int
    word: str
    """The lexicon's headword: 暖かい for 温かかった."""
    sense: str
    translation: str
    """The bare word: 乾淨."""
    phrase: str
    """What the reader sees, with negation, degree and wish: 不太乾淨."""
    polarity: int
    """What the reviewer means: 1, -1, or 0 where the word judges nothing."""
    confidence: float
    """The chance that `sense` is right."""
    aspect: Aspect
    target: Target | None
    candidates: list[Candidate]
    """Best first."""
    frame: str
    """How the sentence wraps the word (`plain`, `not`, `very`, `wish`, ...): what turns a translation into a phrase."""
    quote: Span
    """The Japanese words to show beside the phrase."""
    sentence: Span

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    @property
    def runner_up(self) -> Candidate | None:
        """The second candidate, when the first is too doubtful to show alone."""
        return self.candidates[1] if self.confidence < UNSURE_BELOW and len(self.candidates) > 1 else None


@dataclass(slots=True)
class Analysis:
    """A review with its opinions in text order. `orjson.dumps` of it is a line of `translate --json`."""

    text: str
    opinions: list[Opinion]
    sentences: list[Span]

    @property
    def unread(self) -> list[Span]:
        """The sentences that yielded neither praise nor a complaint."""
        read = {opinion.sentence for opinion in self.opinions if opinion.polarity}
        return [sentence for sentence in self.sentences if sentence not in read]

    def opinion_at(self, start: int, end: int) -> Opinion | None:
        return next((opinion for opinion in self.opinions if opinion.overlaps(start, end)), None)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        opinions = [
            Opinion(
                **opinion
                | {
                    "target": opinion["target"] and Target(**opinion["target"]),
                    "candidates": [Candidate(**candidate) for candidate in opinion["candidates"]],
                    "quote": tuple(opinion["quote"]),
                    "sentence": tuple(opinion["sentence"]),
                }
            )
            for opinion in fields["opinions"]
        ]
        return cls(fields["text"], opinions, [(start, end) for start, end in fields["sentences"]])


@dataclass(slots=True)
class RelatedWord:
    """A word of the same sentence, with its pull on the choice of translation."""

    word: str
    translations: list[str]
    distance: int
    foa: float
    weight: float


@dataclass(slots=True)
class Explanation:
    """Why an opinion got its translation."""

    opinion: Opinion
    related: list[RelatedWord]
    """Heaviest first."""
    paper_scores: dict[str, float]
    """Equation 1 for each sense id. The scores that decided are in `opinion.candidates`."""
