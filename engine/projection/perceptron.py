"""The paper's supervised upper bound: a linear perceptron under 10-fold cross-validation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.arrays import Bools, Floats, Ints

FOLDS = 10
EPOCHS = 10
SEED = 0

Document = tuple[Ints, Floats]
"""The numbers of a review's terms, and how often each occurs."""


def cross_validate(reviews: Sequence[Sequence[str]], positive: Bools, delta_tfidf: bool = False) -> Floats:
    """Each review's score from a perceptron that never saw it. Above 0 is positive."""
    numbers: dict[str, int] = {}
    counted = [Counter(numbers.setdefault(term, len(numbers)) for term in review) for review in reviews]
    documents = [(np.array(list(counts), np.int64), np.array(list(counts.values()), float)) for counts in counted]
    random = np.random.default_rng(SEED)
    shuffled = random.permutation(len(reviews))
    fold_of = np.empty(len(reviews), np.int64)
    fold_of[shuffled[np.argsort(positive[shuffled], kind="stable")]] = np.arange(len(reviews)) % FOLDS  # stratified

    scores = np.zeros(len(reviews))
    for fold in np.unique(fold_of):
        training = np.flatnonzero(fold_of != fold)
        scale = _delta_idf(documents, positive, training, len(numbers)) if delta_tfidf else np.ones(len(numbers))
        scaled: list[Document] = [(terms, counts * scale[terms]) for terms, counts in documents]
        order = np.concatenate([random.permutation(training) for _ in range(EPOCHS)])
        weights, bias = _train(scaled, positive, order, len(numbers))
        for held_out in np.flatnonzero(fold_of == fold):
            terms, values = scaled[held_out]
            scores[held_out] = weights[terms] @ values + bias
    return scores


def _delta_idf(documents: Sequence[Document], positive: Bools, training: Ints, size: int) -> Floats:
    """Martineau and Finin's weight, log2(|N| P_t / (|P| N_t)), from the training folds alone.

    Both classes get the same small rate added, so that a term never seen weighs nothing.
    """
    holders = np.zeros((2, size))
    for at in training:
        holders[int(positive[at]), documents[at][0]] += 1
    sizes = np.bincount(positive[training], minlength=2) + 1
    rates = holders / sizes[:, None] + 1 / sizes.sum()
    weights: Floats = np.log2(rates[1] / rates[0])
    return weights


def _train(documents: Sequence[Document], positive: Bools, order: Ints, size: int) -> tuple[Floats, float]:
    """The weights are averaged over training, since the last ones depend on which review came last."""
    weights, average = np.zeros(size), np.zeros(size)
    bias = average_bias = 0.0
    for step, at in enumerate(order):
        terms, values = documents[at]
        sign = 1 if positive[at] else -1
        if sign * (weights[terms] @ values + bias) <= 0:
            remaining = 1 - step / len(order)
            weights[terms] += sign * values
            average[terms] += sign * values * remaining
            bias, average_bias = bias + sign, average_bias + sign * remaining
    return average, average_bias
