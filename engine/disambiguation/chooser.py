"""How likely each sense of each match is, by any method."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.analysis import Method
from engine.arrays import Floats, Ints, softmax
from engine.disambiguation.linear import Evidence, LinearModel, gather_evidence
from engine.disambiguation.nouns import NounChooser
from engine.disambiguation.paper import Paper, Related
from engine.japanese.forms import EXACT
from engine.network import NEVER
from engine.opinions.extraction import Extraction
from engine.opinions.reader import Reading

READER_WEIGHT, LINEAR_WEIGHT = 0.2, 0.85
"""The two models' scores are added with these weights, chosen by likelihood on held-out labels."""


@dataclass
class PaperView:
    """Some matches as the paper sees them."""

    related: Related
    translations: list[tuple[str, ...]]
    weights: Floats
    scores: Floats
    shares: Floats


class SenseChooser:
    def __init__(self, data: Path, nouns: NounChooser) -> None:
        self._paper = Paper(data)
        self._nouns = nouns

    def paper_view(self, found: Extraction, matches: Ints, method: Method) -> PaperView:
        related = self._paper.relate(found, matches)
        translations = [self._translations(found, term, method) for term in related.term.tolist()]
        weights = related.weights(method)
        scores = self._paper.scores(found, related, translations, weights, method)
        has_sense = found.has_sense[matches]
        # Plain PMI can be negative, so its scores are not shares of a whole.
        logits = scores if method == "pmi" else np.log(scores + 1e-9)
        return PaperView(related, translations, weights, scores, softmax(np.where(has_sense, logits, NEVER)))

    def evidence(self, found: Extraction, reading: Reading, matches: Ints) -> Evidence:
        view = self.paper_view(found, matches, "default")
        return gather_evidence(found, reading, view.related, view.weights, view.shares)

    def _translations(self, found: Extraction, term: int, method: Method) -> tuple[str, ...]:
        """The paper lets every meaning of はし vote (its section 5.1); the default first settles which is meant."""
        item = found.terms.items[term]
        is_kana_homonym = len(item.meanings) > 1 and item.meanings[0].word.startswith(EXACT)
        if is_kana_homonym and method == "default" and (meaning := self._nouns.choose(found, term)):
            return tuple(meaning.translations.split())
        return item.translations


def default_scores(
    found: Extraction, reading: Reading, matches: Ints, evidence: Evidence, model: LinearModel
) -> Floats:
    """The shipped data's score for each sense of these matches. Their softmax is `confidence`."""
    linear = model.scores([found.entries[match] for match in matches.tolist()], evidence)
    scores: Floats = READER_WEIGHT * reading.sense_scores[matches] + LINEAR_WEIGHT * linear
    return scores
