"""Whether one system really beats another: the paper's t-tests (its section 4.2), and a paired bootstrap.

A sample is a weight for each row of the gold file: how many times that row was drawn.
"""

import math
from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints

SAMPLES, SAMPLE_SHARE = 30, 0.85
RESAMPLES = 2000
_ROUNDING = 1e-12


def paper_samples(word: Ints, random: np.random.Generator) -> Iterator[Ints]:
    """Each sample has the same share of every word's rows, drawn without replacement."""
    rows_by_word = np.split(np.argsort(word, kind="stable"), np.cumsum(np.bincount(word))[:-1])
    for _ in range(SAMPLES):
        drawn = [random.choice(rows, round(SAMPLE_SHARE * len(rows)), replace=False) for rows in rows_by_word]
        yield np.bincount(np.concatenate(drawn), minlength=len(word))


def bootstrap_samples(sentence: Ints, random: np.random.Generator) -> Iterator[Ints]:
    """Sentences are drawn with replacement. The rows of one sentence are not independent, so they stay together."""
    count = int(sentence.max()) + 1
    for _ in range(RESAMPLES):
        yield np.bincount(random.integers(count, size=count), minlength=count)[sentence]


def paired_t_test(differences: Floats) -> float:
    """The two-tailed p-value of a mean difference of 0."""
    mean, error = abs(differences.mean()), differences.std(ddof=1) / math.sqrt(len(differences))
    if mean < _ROUNDING:
        return 1.0
    freedom = len(differences) - 1
    # With t = √freedom · cot θ, Student's density is in proportion to a power of sin θ, and its tail starts at θ = 0.
    angle = math.atan2(math.sqrt(freedom) * error, mean)
    return _sine_power_integral(freedom - 1, angle) / _sine_power_integral(freedom - 1, math.pi / 2)


def _sine_power_integral(power: int, end: float) -> float:
    """By Gauss-Legendre quadrature, which keeps its relative precision at the paper's p-values of 1e-40."""
    points, weights = np.polynomial.legendre.leggauss(32)
    return float(weights @ np.sin((points + 1) * end / 2) ** power * end / 2)


def bootstrap_test(differences: Floats, observed: float) -> float:
    """The two-tailed p-value: how often a resample strays from the observed difference by as much as that is from 0."""
    strays = np.abs(differences - observed) >= abs(observed) - _ROUNDING
    return (int(strays.sum()) + 1) / (len(differences) + 1)
