"""From a language model's log probabilities and a small corpus's counts to a PMI for every pair, stored thin.

Every matrix has a column for each Chinese word. `rates` says how often a sentence of a review has that word.
"""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats

SPREAD = 0.6
"""The standard deviation of the model's PMI. With much more, e^PMI lets one stray word outvote a sentence."""
COUNTS_WEIGHT = 0.25
COMMON_RATE, DAMPING = 1 / 270, 0.3
"""A commoner word (房間, 服務) is mostly there for reasons of its own, so its PMI shrinks by this power of its rate."""
RANK = 48


def dense_pmi(fits: Floats, synonyms: Sequence[Sequence[int]], counted: Floats, rates: Floats) -> Floats:
    """Senses by words. `fits` has a row of log probabilities for each synonym; `synonyms` lists each sense's rows.

    Each row is brought to one mean and one spread, so no sense gains by being a common word in Chinese.
    """
    weights = np.sqrt(rates) / np.sqrt(rates).sum()
    modelled = _centre(fits, weights)
    modelled *= SPREAD / np.sqrt(modelled**2 @ weights)[:, None]
    by_sense = np.stack([modelled[list(rows)].mean(axis=0) for rows in synonyms])
    pmi: Floats = by_sense * np.minimum(COMMON_RATE / rates, 1) ** DAMPING + COUNTS_WEIGHT * _centre(counted, weights)
    return pmi


def _centre(scores: Floats, weights: Floats) -> Floats:
    """Equation 2's division by p(t) and p(t'), as the subtraction of each row's and each column's mean logarithm."""
    by_row = scores - (scores @ weights)[:, None]
    centred: Floats = by_row - by_row.mean(axis=0)
    return centred


def factor(pmi: Floats, rates: Floats) -> tuple[Floats, Floats]:
    """Vectors for senses and for words whose products are near `pmi`, and nearest for the common words."""
    importance = (rates / rates.max()) ** 0.25
    left, strengths, right = np.linalg.svd(pmi * importance, full_matrices=False)
    scale = np.sqrt(strengths[:RANK])
    return left[:, :RANK] * scale, (right[:RANK] / importance).T * scale
