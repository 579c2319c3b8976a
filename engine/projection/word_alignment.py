"""Which word translates which, in place of the paper's GIZA++.

Two IBM model 1s, one for each direction, are trained together: a link counts only as far as both believe it
(alignment by agreement). Later rounds add what matters for rare words, which most opinion words are: a link gains
from lying near the diagonal and from the links around it, and at last may not count itself as evidence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tqdm import tqdm

from engine.arrays import Floats, Ints, ranges
from engine.projection.corpus import Side

ROUNDS = 9
POSITIONS_FROM = 2
"""Used from the first round, positions would tie "dirty" to です, because both end their sentences."""
LEAVE_OUT_FROM = 7
"""Used earlier, it would starve the right link of a rare word along with the wrong ones."""
DIAGONAL = 3.0
"""How strongly a word is expected in the same part of both sentences."""
NEIGHBOURS = (2.0, 5.0, 1.5, 1.5, 0.5)
"""What a link gains if the previous source word is linked 2 or 1 to its left, to the same word, or 1 or 2 right."""
WITHOUT_NEIGHBOURS = 0.25
UNALIGNED = 0.05
"""The prior odds that a word translates nothing."""
SMOOTHING = 1e-4
LONGEST_SENTENCE = 400
"""In words. Work grows with the product of the two lengths, so a longer pair is passed over."""
BLOCK_CELLS = 200_000
WEAKEST_LINK = 0.02


@dataclass
class Links:
    """Positions in the two sides' `words`, and how far each link is believed."""

    source: Ints
    target: Ints
    weight: Floats


def alignable(source: Side, target: Side) -> Ints:
    """The sentence pairs that have words on both sides, and not too many."""
    shorter, longer = np.minimum(source.lengths, target.lengths), np.maximum(source.lengths, target.lengths)
    return np.flatnonzero((shorter > 0) & (longer <= LONGEST_SENTENCE))


def align(source: Side, target: Side, progress: bool = False) -> Links:
    """Nothing here is random, so the same corpus always gives the same links."""
    blocks = [_Block(source, target, sentences) for sentences in _split(source, target)]
    if not blocks:
        return Links(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
    codes = np.sort(np.concatenate([block.pairs for block in blocks]))
    codes = codes[np.diff(codes, prepend=-1) > 0]
    for block in blocks:
        block.pairs = np.searchsorted(codes, block.pairs)
    source_words, target_words = np.divmod(codes, len(target.keys))

    for round_number in tqdm(range(ROUNDS), "aligning words", disable=not progress):
        counts = np.zeros(len(codes))
        for block in blocks:
            counts[block.pairs] += np.bincount(block.pair, block.belief)
        source_totals = np.bincount(source_words, counts).astype(float)
        target_totals = np.bincount(target_words, counts).astype(float)
        for block in blocks:
            block.revise(counts, source_totals, target_totals, round_number)
    return Links(*map(np.concatenate, zip(*(block.links() for block in blocks), strict=True)))


class _Axis:
    """One side's words in some sentences."""

    def __init__(self, side: Side, other: Side, sentences: Ints) -> None:
        starts, ends = side.bounds[sentences], side.bounds[sentences + 1]
        self.sentence, self.positions = ranges(starts, ends)
        self.words = side.words[self.positions]
        self.places = ((self.positions - starts[self.sentence] + 0.5) / (ends - starts)[self.sentence]).astype("f4")
        self.cells = other.lengths[sentences][self.sentence]
        """How many words of the other side each word faces."""
        self.unaligned = UNALIGNED * self.cells * side.frequencies[self.words]
        self.vocabulary = len(side.keys)


class _Block:
    """Some sentence pairs as one run of cells: a row for each source word, a column for each target word."""

    def __init__(self, source: Side, target: Side, sentences: Ints) -> None:
        self._rows, self._columns = _Axis(source, target, sentences), _Axis(target, source, sentences)
        ends = np.cumsum(target.lengths[sentences])[self._rows.sentence]
        row, column = ranges(ends - self._rows.cells, ends)
        self._column = column.astype(np.int32)
        self._row_starts = np.cumsum(self._rows.cells) - self._rows.cells
        codes = self._rows.words[row] * len(target.keys) + self._columns.words[column]
        self.pairs, pair = np.unique(codes, return_inverse=True)
        """The block's distinct pairs of words: as codes, until `align` numbers those of the whole corpus."""
        self.pair = pair.astype(np.int32)
        # To begin with, a word is as likely beside any word as it is anywhere.
        self._agree(target.frequencies[self._columns.words][column], source.frequencies[self._rows.words][row])

    def revise(self, counts: Floats, source_totals: Floats, target_totals: Floats, round_number: int) -> None:
        """The E step. Smoothing over the whole vocabulary makes a word seen once less sure of its translation."""
        together = counts[self.pairs].take(self.pair) + SMOOTHING
        sources = source_totals[self._rows.words] + SMOOTHING * self._columns.vocabulary
        targets = target_totals[self._columns.words] + SMOOTHING * self._rows.vocabulary
        if round_number >= LEAVE_OUT_FROM:
            together -= self.belief
            sources -= self._row_sums(self.belief)
            targets -= self._column_sums(self.belief)
        if round_number >= POSITIONS_FROM:
            together *= self._diagonal() * (WITHOUT_NEIGHBOURS + self._neighbours())
        self._agree(together / self._by_row(sources), together / targets.take(self._column))

    def links(self) -> tuple[Ints, Ints, Floats]:
        kept = np.flatnonzero(self.belief >= WEAKEST_LINK)
        rows = np.searchsorted(self._row_starts, kept, side="right") - 1
        return self._rows.positions[rows], self._columns.positions[self._column[kept]], self.belief[kept]

    def _agree(self, forward: Floats, backward: Floats) -> None:
        """Each target word picks among the source words, and each source word among the target words."""
        forward = forward / (self._column_sums(forward) + self._columns.unaligned).take(self._column)
        backward = backward / self._by_row(self._row_sums(backward) + self._rows.unaligned)
        self.belief: Floats = (forward * backward).astype(np.float32)

    def _diagonal(self) -> Floats:
        apart = np.abs(self._by_row(self._rows.places) - self._columns.places.take(self._column))
        prior: Floats = np.exp(1 - DIAGONAL * apart)
        return prior

    def _neighbours(self) -> Floats:
        """Stands in for an HMM. At a sentence's edge it reads a few unrelated cells, which spares a mask."""
        cells, widths = np.arange(len(self.belief)), np.repeat(self._rows.cells, self._rows.cells)
        above = np.convolve(self.belief, NEIGHBOURS[::-1])[2:-2].take(cells - widths, mode="clip")
        below = np.convolve(self.belief, NEIGHBOURS)[2:-2].take(cells + widths, mode="clip")
        support: Floats = above + below
        return support

    def _by_row(self, values: Floats) -> Floats:
        return np.repeat(values, self._rows.cells)

    def _row_sums(self, cells: Floats) -> Floats:
        sums: Floats = np.add.reduceat(cells, self._row_starts, dtype=np.float64)
        return sums

    def _column_sums(self, cells: Floats) -> Floats:
        return np.bincount(self._column, cells).astype(np.float64)


def _split(source: Side, target: Side) -> Iterator[Ints]:
    """Groups of sentence pairs whose cells fit in the processor's cache."""
    sentences = alignable(source, target)
    block = np.cumsum((source.lengths * target.lengths)[sentences]) // BLOCK_CELLS
    for start, end in pairwise([*np.flatnonzero(np.diff(block, prepend=-1)), len(sentences)]):
        yield sentences[start:end]
