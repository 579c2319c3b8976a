"""Applying examples to an analysis: a user's own votes at once, and approved ones for everybody."""

from collections.abc import Iterable
from dataclasses import replace

from engine.analysis import Analysis, Candidate, Opinion, Span
from engine.example import Example
from engine.lexicon import Lexicon, Sense
from engine.opinions.frames import AFFIRMED, NEGATED
from engine.opinions.phrasing import phrase, settle_frame, typed_sense

_ORDER = ("missed", "sense", "typed", "polarity", "not-opinion")
"""A change of sense can change the polarity, so what was said about polarity itself comes after it."""


def correct(analysis: Analysis, examples: Iterable[Example], lexicon: Lexicon) -> Analysis:
    """The analysis as the examples would have it. An example's `text` is the whole review or one of its sentences."""
    places: dict[str, set[int]] = {analysis.text: {0}}
    for start, end in analysis.sentences:
        places.setdefault(analysis.text[start:end], set()).add(start)
    opinions = list(analysis.opinions)
    for example in sorted(examples, key=lambda example: _ORDER.index(example.kind)):
        for offset in places.get(example.text, ()):
            start, end = offset + example.start, offset + example.end
            at = next((at for at, found in enumerate(opinions) if found.overlaps(start, end)), None)
            if at is not None:
                opinions[at] = _corrected(opinions[at], example, lexicon)
            elif example.kind != "not-opinion" and example.chosen:
                opinions.append(_corrected(_unseen(analysis, (start, end), example), example, lexicon))
    return replace(analysis, opinions=sorted(opinions, key=lambda opinion: opinion.start))


def _corrected(opinion: Opinion, example: Example, lexicon: Lexicon) -> Opinion:
    current = _sense(opinion, opinion.sense, opinion.translation, lexicon)
    if example.kind == "not-opinion":
        return replace(opinion, polarity=0)
    if example.kind == "polarity":
        return _reworded(opinion, current, example.polarity or 0)
    chosen = _sense(opinion, example.sense, example.chosen, lexicon) if example.sense or example.chosen else current
    polarity = opinion.polarity
    if example.kind == "missed" and example.polarity is not None:
        polarity = example.polarity
    elif chosen.polarity not in (0, current.polarity) and opinion.frame in AFFIRMED | NEGATED:
        polarity = -chosen.polarity if opinion.frame in NEGATED else chosen.polarity  # 冰冷 corrected to 冰涼
    others = [replace(other, score=0.0) for other in opinion.candidates if other.translation != chosen.translation]
    candidates = [Candidate(chosen.id, chosen.translation, 1.0, chosen.gloss), *others]
    return _reworded(replace(opinion, confidence=1.0, candidates=candidates), chosen, polarity)


def _sense(opinion: Opinion, sense_id: str | None, translation: str | None, lexicon: Lexicon) -> Sense:
    """The word's sense with this id or translation, or else a typed one."""
    entry = lexicon.entries.get(opinion.word)
    if entry and (sense := entry.find(sense_id, translation)):
        return sense
    if sense_id == opinion.sense or not translation:  # a verb of the glossary, or a sense since removed
        return Sense(opinion.sense, 0, False, opinion.translation, opinion.phrase, gloss=opinion.candidates[0].gloss)
    return typed_sense(translation, 0)


def _reworded(opinion: Opinion, sense: Sense, polarity: int) -> Opinion:
    frame = settle_frame(opinion.frame, sense, polarity) if polarity != opinion.polarity else opinion.frame
    wording = phrase(sense, frame)
    return replace(
        opinion, sense=sense.id, translation=sense.translation, phrase=wording, polarity=polarity, frame=frame
    )


def _unseen(analysis: Analysis, span: Span, example: Example) -> Opinion:
    """An opinion where the engine found none."""
    sentence = next((found for found in analysis.sentences if found[0] <= span[0] < found[1]), span)
    sense = typed_sense(example.chosen or "", 0)
    candidate = Candidate(sense.id, sense.translation, 1.0, sense.gloss)
    wording = sense.translation
    return Opinion(
        *span, example.word, sense.id, wording, wording, 0, 1.0, "overall", None, [candidate], "plain", span, sentence
    )
