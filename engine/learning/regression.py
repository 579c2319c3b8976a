"""Fitting the linear model to labelled occurrences, one word at a time. Builds and `learn` both do it here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, SparseTable, softmax
from engine.disambiguation.linear import Evidence, LinearModel, cue_codes
from engine.lexicon import Entry

STEPS = 150
SMALLEST_CUE_WEIGHT = 0.12


@dataclass
class Case:
    """One occurrence whose sense is known."""

    entry: Entry
    sense: int
    vector: Floats
    paper: Floats
    cues: Ints
    strengths: Floats
    head_start: Floats
    """The scores that its senses have before this model's are added."""


def split_cases(evidence: Evidence, entries: list[Entry], senses: list[int], head_starts: Floats) -> Iterator[Case]:
    order = np.argsort(evidence.owner, kind="stable")
    own_cues = np.split(order, np.searchsorted(evidence.owner[order], np.arange(1, len(entries))))
    for at, (entry, sense) in enumerate(zip(entries, senses, strict=True)):
        count, cues = len(entry.senses), own_cues[at]
        yield Case(
            entry,
            sense,
            evidence.vectors[at],
            evidence.paper[at, :count],
            evidence.cues[cues],
            evidence.strengths[cues],
            head_starts[at, :count],
        )


def by_word(cases: Iterable[Case]) -> dict[Entry, list[Case]]:
    grouped: dict[Entry, list[Case]] = {}
    for case in cases:
        grouped.setdefault(case.entry, []).append(case)
    return grouped


def join_cases(cases: list[Case]) -> Evidence:
    """The evidence of some cases of one word."""
    return Evidence(
        np.stack([case.vector for case in cases]),
        np.stack([case.paper for case in cases]),
        np.repeat(np.arange(len(cases)), [len(case.cues) for case in cases]),
        np.concatenate([case.cues for case in cases]),
        np.concatenate([case.strengths for case in cases]),
    )


def fit_model(cases: Iterable[Case], width: int, penalty: float, balance: float = 0) -> LinearModel:
    """Logistic regression under an L2 `penalty`, for evidence vectors of this `width`.

    `balance` runs from 0, where each case counts alike, to 1, where each sense does.
    """
    return fit_words(by_word(cases).values(), width, penalty, balance)


def fit_words(words: Iterable[list[Case]], width: int, penalty: float, balance: float = 0) -> LinearModel:
    """As `fit_model`, from each word's cases in turn, so that they need not all be in memory."""
    names = [""]
    weights: list[Floats] = [np.zeros((1, width + 1))]
    codes: list[Ints] = [np.zeros(0, np.int64)]
    values: list[Floats] = [np.zeros(0)]
    for cases in words:
        entry = cases[0].entry
        dense, cues, cue_weights = _fit_word(cases, penalty, balance)
        rows = np.arange(len(entry.senses)) + len(names)
        kept = abs(cue_weights) > SMALLEST_CUE_WEIGHT
        codes.append(cue_codes(rows[:, None], cues)[kept])
        values.append(cue_weights[kept])
        weights.append(dense.astype(np.float32))  # a view would keep every cue's weight
        names += entry.sense_names
    table = SparseTable.of(np.concatenate(codes), np.concatenate(values))
    return LinearModel({name: row for row, name in enumerate(names)}, np.vstack(weights, dtype=np.float32), table)


def _fit_word(cases: list[Case], penalty: float, balance: float) -> tuple[Floats, Ints, Floats]:
    """The senses' weight vectors; the word's cues; and each sense's weight for each cue."""
    evidence = join_cases(cases)
    vectors, paper, owner, strengths = evidence.vectors, evidence.paper, evidence.owner, evidence.strengths
    head_start = np.stack([case.head_start for case in cases])
    cues, column = np.unique(evidence.cues, return_inverse=True)
    truth = np.eye(paper.shape[1])[[case.sense for case in cases]]
    importance = (truth @ truth.sum(axis=0)) ** -balance
    importance /= importance.mean()
    width = vectors.shape[1]

    def gradient(weights: Floats) -> Floats:
        dense, on_paper, on_cues = weights[:, :width], weights[:, width], weights[:, width + 1 :]
        scores = head_start + vectors @ dense.T.astype(np.float32) + paper * on_paper
        scores += np.stack([np.bincount(owner, row[column] * strengths, len(cases)) for row in on_cues], axis=1)
        error = ((softmax(scores) - truth) * importance[:, None]).T
        by_cue = [np.bincount(column, row[owner] * strengths, len(cues)) for row in error]
        by_paper = (error * paper.T).sum(axis=1, keepdims=True)
        slope: Floats = np.hstack((error.astype(np.float32) @ vectors, by_paper, by_cue)) + penalty * weights
        return slope

    # Nesterov's method, with a step that the loss's greatest curvature allows.
    weights = previous = np.zeros((paper.shape[1], width + 1 + len(cues)))
    step = 1 / (penalty + 0.25 * len(cases) + 1)
    for turn in range(STEPS):
        ahead = weights + turn / (turn + 3) * (weights - previous)
        previous, weights = weights, ahead - step * gradient(ahead)
    return weights[:, : width + 1], cues, weights[:, width + 1 :]
