"""The equations of Lai, Guo and Tsai, section 3.6, each for many related words at once.

`owner` gives the opinion word that each related word belongs to, numbered from 0.
"""

import numpy as np

from engine.arrays import Bools, Floats, Ints

LAMBDA = 1500


def translation_scores(association_t: Floats, association_s: Floats, sizes: Ints, owner: Ints, count: int) -> Floats:
    """Equation 1: a row of candidates' scores for each of `count` opinion words.

    Row i of `association_t` is for one translation of a related word that has `sizes[i]` translations.
    """
    terms = association_t * (association_s / sizes)[:, None]
    return np.stack([np.bincount(owner, candidate, count) for candidate in terms.T], axis=1)


def pmi(together: Floats, by_chance: Floats) -> Floats:
    """Equation 2, from p(t, t') and p(t) p(t'), or from counts in proportion to them."""
    ratio: Floats = np.log2(together / by_chance)
    return ratio


def pmi_exp(pmi: Floats) -> Floats:
    """Equation 3."""
    return np.exp(pmi)


def decay_rate(distance: Ints, owner: Ints) -> Floats:
    """Equation 5, which the paper misprints: μ = log2(1 + 1 / E[k]), over the opinion word's own related words."""
    mean = np.bincount(owner, distance)[owner] / np.bincount(owner)[owner]
    rate: Floats = np.log2(1 + 1 / mean)
    return rate


def foa(jaccard: Floats, is_feature: Bools) -> Floats:
    """Equation 6. The paper prints min, but describes a lower bound and computes one in section 3.7."""
    return np.maximum(jaccard * is_feature, 1 / LAMBDA)


def jaccard(together: Ints, opinion: Ints, feature: Ints) -> Floats:
    """Equation 7, from counts of sentences."""
    return together / (opinion + feature - together)


def association_s(mu: Floats, distance: Ints, foa: Floats | float = 1 / LAMBDA) -> Floats:
    """Equation 8. Without an FOA, IFOA is 1 and this is equation 4."""
    inverse_foa = 1 / (LAMBDA * foa)
    return mu * np.exp(-mu * inverse_foa * distance)
