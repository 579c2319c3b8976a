"""The linear model that is added to the shipped one, and whether it is worth adding."""

from collections.abc import Iterable

import numpy as np

from engine.disambiguation.linear import LinearModel
from engine.learning.regression import Case, fit_model, fit_words, join_cases

PENALTY = 1.0
"""How firmly the shipped weights hold against the examples."""
FOLDS = 5
FEWEST_ROWS = 10
"""Fewer cannot be cross-validated, and hardly move the weights."""
SMALLEST_GAIN = 3
"""In right answers. Adjusting a word that is already answered well only adds noise, which cost 0.3 points."""
SCORED_AT_ONCE = 200
"""Scoring copies a case's vector twice for each sense."""


def adjust(words: Iterable[list[Case]], width: int) -> LinearModel:
    """Leaves a word as it is, unless its cases show that adjusting it helps with sentences that were held out."""
    return fit_words((cases for cases in words if len(cases) < FEWEST_ROWS or _helps(cases)), width, PENALTY)


def right_answers(taught: list[Case], asked: list[Case]) -> int:
    """How many of `asked` a model fitted to `taught` gets right. All are cases of one word."""
    adjustment = fit_model(taught, len(asked[0].vector), PENALTY)
    return sum(_right(adjustment, asked[at : at + SCORED_AT_ONCE]) for at in range(0, len(asked), SCORED_AT_ONCE))


def cross_validated(always: list[Case], cases: list[Case]) -> int:
    """How many of `cases` are right when each is answered by a model fitted without it."""
    return sum(
        right_answers(always + [case for at, case in enumerate(cases) if at % FOLDS != fold], cases[fold::FOLDS])
        for fold in range(FOLDS)
    )


def _right(adjustment: LinearModel, cases: list[Case]) -> int:
    scores = adjustment.scores([case.entry for case in cases], join_cases(cases))
    best = (scores + np.stack([case.head_start for case in cases])).argmax(axis=1)
    return int((best == [case.sense for case in cases]).sum())


def _helps(cases: list[Case]) -> bool:
    needed = right_answers([], cases) + SMALLEST_GAIN
    return needed <= len(cases) and cross_validated([], cases) >= needed
