"""The paper's table 4: how well a lexicon tells positive reviews from negative ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.projection.opinion_words import OpinionWords
from engine.projection.perceptron import cross_validate
from engine.projection.tables import NEGATIVE, POSITIVE

VOTES = {POSITIVE: 1, NEGATIVE: -1}


@dataclass
class Scores:
    micro_precision: float
    """Of the reviews on which the vote was not tied."""
    accuracy: float
    """The paper's micro recall. Here and below, a tie counts as negative."""
    macro_recall: float
    macro_f1: float
    ties: int


def classify(labelled: Sequence[tuple[str, str]], lexicon: OpinionWords) -> dict[str, Scores]:
    """Every method's scores on (text, label) rows. Voting with negation is our addition to the paper's methods."""
    positive = np.array([label == POSITIVE for _, label in labelled])
    reviews = [lexicon.language.words(text) for text, _ in labelled]
    terms = [[word.key for word in words] for words in reviews]
    found = [[(entry, word.negated) for word, entry in lexicon.find(words) if entry] for words in reviews]
    entries = [[entry for entry, _ in matches] for matches in found]
    votes = {entry: VOTES[label] for entry, label in lexicon.labels.items()}
    answers = {
        "commonest_class": [1 if positive.mean() >= 0.5 else -1] * len(labelled),
        "binary_voting": [sum(votes[entry] for entry in set(review)) for review in entries],
        "frequency_voting": [sum(votes[entry] for entry in review) for review in entries],
        "voting_with_negation": [sum(-votes[e] if negated else votes[e] for e, negated in each) for each in found],
        "perceptron": cross_validate(terms, positive),
        "perceptron_delta_tfidf": cross_validate(terms, positive, delta_tfidf=True),
        "perceptron_lexicon": cross_validate(entries, positive),
    }
    return {method: score(np.array(margins, float), positive) for method, margins in answers.items()}


def score(margins: Floats, positive: Bools) -> Scores:
    """A margin above 0 says positive, and 0 is a tie. Macro figures are means over the classes that occur."""
    said = margins > 0
    right, decided = said == positive, margins != 0
    recalls, f1s = [], []
    for label in np.unique(positive):
        hits, actual = (right & (positive == label)).sum(), (positive == label).sum()
        recalls.append(hits / actual)
        f1s.append(2 * hits / (actual + (said == label).sum()))
    precision = right[decided].sum() / max(decided.sum(), 1)
    ties = int((~decided).sum())
    return Scores(float(precision), float(right.mean()), float(np.mean(recalls)), float(np.mean(f1s)), ties)
