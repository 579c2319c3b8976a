"""The paper's view of each match, in the form that a reader is shown."""

import numpy as np

from engine.analysis import RelatedWord
from engine.disambiguation.chooser import PaperView
from engine.opinions.extraction import Extraction

Reasons = tuple[list[RelatedWord], dict[str, float]]
"""The related words, heaviest first, and the score of each sense."""


def reasons_by_end(found: Extraction, view: PaperView) -> dict[int, Reasons]:
    """For a view of every match of one review. The key is the offset at which the match ends."""
    related: list[list[RelatedWord]] = [[] for _ in found.matches]
    pairs = view.related
    for at in np.argsort(-view.weights, kind="stable"):
        numbers = int(pairs.distance[at]), float(pairs.foa[at]), float(view.weights[at])
        word = RelatedWord(found.terms.items[pairs.term[at]].written, list(view.translations[at]), *numbers)
        related[pairs.owner[at]].append(word)
    ends = found.tokens.end[found.end - 1].tolist()
    return {
        end: (words, {sense.id: score for sense, score in zip(entry.senses, scores, strict=False)})
        for end, entry, words, scores in zip(ends, found.entries, related, view.scores.tolist(), strict=True)
    }
