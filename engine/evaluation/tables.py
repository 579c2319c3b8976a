"""The paper's tables 5 and 6, from which rows of a gold file each system got right."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.evaluation import significance
from engine.example import Example

SEED = 1
FEWEST_ROWS = 10
"""Samples of fewer rows hardly differ, so any gain would look certain."""


@dataclass
class Comparison:
    """A line of table 6: `system` against `baseline`."""

    baseline: str
    system: str
    baseline_mean: float
    system_mean: float
    """Mean accuracies over the paper's samples."""
    t_test_p: float
    gain: float
    """The difference in accuracy on all the rows."""
    gain_interval: tuple[float, float]
    """The middle 95% of the bootstrap's gains."""
    bootstrap_p: float


@dataclass
class Scores:
    """Those of one word, or of an average over words."""

    rows: int
    accuracy: dict[str, float]
    """A line of table 5."""
    comparisons: list[Comparison]
    """Each system against the one before it. Empty with too few rows."""


@dataclass
class Tables:
    words: dict[str, Scores]
    micro: Scores
    macro: Scores


def tabulate(examples: Sequence[Example], right: Mapping[str, Sequence[bool]]) -> Tables:
    """`right` says, for each system, whether it got each example right."""
    words, word = _number([example.word for example in examples])
    _, sentence = _number([example.text for example in examples])
    systems, hits, random = list(right), np.array(list(right.values())), np.random.default_rng(SEED)
    whole = _accuracy(hits, word, np.ones_like(word))

    def accuracies(samples: Iterator[Ints], count: int) -> Floats:
        """With the samples on the last axis."""
        tables = (_accuracy(hits, word, drawn) for drawn in samples)
        return np.moveaxis(np.fromiter(tables, (np.float64, whole.shape), count), 0, -1)

    sampled = accuracies(significance.paper_samples(word, random), significance.SAMPLES)
    resampled = accuracies(significance.bootstrap_samples(sentence, random), significance.RESAMPLES)
    counts = [*np.bincount(word).tolist(), len(examples), len(examples)]
    *by_word, micro, macro = (_scores(systems, *line) for line in zip(counts, whole, sampled, resampled, strict=True))
    return Tables(dict(zip(words, by_word, strict=True)), micro, macro)


def _number(names: list[str]) -> tuple[list[str], Ints]:
    """The distinct names in order of appearance, and the place of each name among them."""
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    return list(places), np.array([places[name] for name in names])


def _accuracy(hits: Bools, word: Ints, drawn: Ints) -> Floats:
    """Equation 9 on a sample: a column a system; a line a word (NaN if none was drawn), then micro and macro."""
    right = np.stack([np.bincount(word, system * drawn) for system in hits], axis=1)
    rows = np.bincount(word, drawn)[:, None]
    by_word = right / np.where(rows, rows, np.nan)
    return np.vstack([by_word, right.sum(axis=0) / rows.sum(), np.nanmean(by_word, axis=0)])


def _scores(systems: list[str], rows: int, whole: Floats, sampled: Floats, resampled: Floats) -> Scores:
    """The arrays have a line for each system."""
    scores = Scores(rows, dict(zip(systems, whole.tolist(), strict=True)), [])
    if rows < FEWEST_ROWS:
        return scores
    resampled = resampled[:, ~np.isnan(resampled[0])]
    for old, new in pairwise(range(len(systems))):
        gain, gains = float(whole[new] - whole[old]), resampled[new] - resampled[old]
        comparison = Comparison(
            baseline=systems[old],
            system=systems[new],
            baseline_mean=float(sampled[old].mean()),
            system_mean=float(sampled[new].mean()),
            t_test_p=significance.paired_t_test(sampled[new] - sampled[old]),
            gain=gain,
            gain_interval=(float(np.quantile(gains, 0.025)), float(np.quantile(gains, 0.975))),
            bootstrap_p=significance.bootstrap_test(gains, gain),
        )
        scores.comparisons.append(comparison)
    return scores
