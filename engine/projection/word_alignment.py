"""Which word translates which, in place of the paper's GIZA++.

Two IBM model 1s, one for each direction, are trained together: a link counts only as far as both believe it
(alignment by agreement). Later rounds add what matters for rare words, which most opinion words are: a link gains
from lying near the diagonal and from the links around it, and at last may not count itself as evidence.

A cell is a source word and a target word of one sentence pair. Cells far outnumber words, so only two numbers last for
each: its belief, and which pair of words it holds. All else is worked out again, a block at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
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
"""Few enough to fit in the processor's cache."""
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
    sentences = alignable(source, target)
    if not len(sentences):
        return Links(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
    sizes = (source.lengths * target.lengths)[sentences]
    bounds = np.concatenate([[0], np.cumsum(sizes)])
    pair = _number_pairs(source, target, sentences)
    belief = np.zeros(len(pair), np.float32)

    def blocks() -> Iterator[_Block]:
        for start, end in _runs(sizes):
            cells = slice(bounds[start], bounds[end])
            yield _Block(source, target, sentences[start:end], pair[cells], belief[cells])

    counts = _Counts(np.zeros(pair.max() + 1), np.zeros(len(source.keys)), np.zeros(len(target.keys)))
    for block in blocks():
        block.begin()
    for round_number in tqdm(range(ROUNDS), "aligning words", disable=not progress):
        for table in counts:
            table.fill(0)
        for block in blocks():
            block.count(counts)
        for block in blocks():
            block.revise(counts, round_number)
    return Links(*map(np.concatenate, zip(*(block.links() for block in blocks()), strict=True)))


def _number_pairs(source: Side, target: Side, sentences: Ints) -> NDArray[np.uint32]:
    """Each cell's pair of words, as a number. Taking a few source words at a time spares sorting every cell at once."""
    rows = _Axis(source, target, sentences)
    first_cell, first_column = np.cumsum(rows.cells) - rows.cells, target.bounds[sentences]
    by_word = np.argsort(rows.words, kind="stable")
    word_bounds = np.concatenate([[0], np.cumsum(np.bincount(rows.words))])
    pair, numbered = np.zeros(rows.cells.sum(), np.uint32), 0
    for start, end in _runs(np.bincount(rows.words, rows.cells)):
        some = by_word[word_bounds[start] : word_bounds[end]]
        row, column = ranges(np.zeros_like(some), rows.cells[some])
        facing = target.words[first_column[rows.sentence[some]][row] + column]
        distinct, number = np.unique(rows.words[some][row] * len(target.keys) + facing, return_inverse=True)
        pair[first_cell[some][row] + column] = numbered + number
        numbered += len(distinct)
    return pair


def _runs(sizes: Ints) -> Iterator[tuple[int, int]]:
    """The start and end of each run of items that makes about a block of cells."""
    block = np.cumsum(sizes) // BLOCK_CELLS
    return pairwise([*np.flatnonzero(np.diff(block, prepend=-1)).tolist(), len(sizes)])


class _Counts(NamedTuple):
    """The links of each pair of words, of each source word and of each target word."""

    pairs: Floats
    sources: Floats
    targets: Floats


class _Axis:
    """One side's words in some sentences."""

    def __init__(self, side: Side, other: Side, sentences: Ints) -> None:
        self._side, self._sentences = side, sentences
        self.sentence, self.positions = ranges(side.bounds[sentences], side.bounds[sentences + 1])
        self.words = side.words[self.positions]
        self.cells = other.lengths[sentences][self.sentence]
        """How many words of the other side each word faces."""

    @property
    def frequencies(self) -> Floats:
        return self._side.frequencies[self.words]

    @property
    def unaligned(self) -> Floats:
        return UNALIGNED * self.cells * self.frequencies

    @property
    def places(self) -> Floats:
        """From 0 at the start of a sentence to 1 at its end."""
        sentence = self._sentences[self.sentence]
        places: Floats = (self.positions - self._side.bounds[sentence] + 0.5) / self._side.lengths[sentence]
        return places.astype(np.float32)


class _Block:
    """Some sentence pairs as one run of cells: a row for each source word, a column for each target word."""

    def __init__(self, source: Side, target: Side, sentences: Ints, pair: NDArray[np.uint32], belief: Floats) -> None:
        self._pair, self._belief = pair.astype(np.int64), belief
        self._rows, self._columns = _Axis(source, target, sentences), _Axis(target, source, sentences)
        row_ends, column_ends = np.cumsum(self._rows.cells), np.cumsum(target.lengths[sentences])
        self._row_starts = row_ends - self._rows.cells
        self._column = np.arange(len(pair)) + np.repeat(column_ends[self._rows.sentence] - row_ends, self._rows.cells)

    def begin(self) -> None:
        """To begin with, a word is as likely beside any word as it is anywhere."""
        self._agree(self._columns.frequencies.take(self._column), self._by_row(self._rows.frequencies))

    def count(self, counts: _Counts) -> None:
        """The M step."""
        np.add.at(counts.pairs, self._pair, self._belief.astype(np.float64))
        np.add.at(counts.sources, self._rows.words, self._row_sums(self._belief))
        np.add.at(counts.targets, self._columns.words, self._column_sums(self._belief))

    def revise(self, counts: _Counts, round_number: int) -> None:
        """The E step. Smoothing over the whole vocabulary makes a word seen once less sure of its translation."""
        together = counts.pairs.take(self._pair) + SMOOTHING
        sources = counts.sources[self._rows.words] + SMOOTHING * len(counts.targets)
        targets = counts.targets[self._columns.words] + SMOOTHING * len(counts.sources)
        if round_number >= LEAVE_OUT_FROM:
            together -= self._belief
            sources -= self._row_sums(self._belief)
            targets -= self._column_sums(self._belief)
        if round_number >= POSITIONS_FROM:
            together *= self._diagonal() * (WITHOUT_NEIGHBOURS + self._neighbours())
        self._agree(together / self._by_row(sources), together / targets.take(self._column))

    def links(self) -> tuple[Ints, Ints, Floats]:
        kept = np.flatnonzero(self._belief >= WEAKEST_LINK)
        rows = np.searchsorted(self._row_starts, kept, side="right") - 1
        return self._rows.positions[rows], self._columns.positions[self._column[kept]], self._belief[kept]

    def _agree(self, forward: Floats, backward: Floats) -> None:
        """Each target word picks among the source words, and each source word among the target words."""
        forward = forward / (self._column_sums(forward) + self._columns.unaligned).take(self._column)
        backward = backward / self._by_row(self._row_sums(backward) + self._rows.unaligned)
        self._belief[:] = forward * backward

    def _diagonal(self) -> Floats:
        apart = np.abs(self._by_row(self._rows.places) - self._columns.places.take(self._column))
        prior: Floats = np.exp(1 - DIAGONAL * apart)
        return prior

    def _neighbours(self) -> Floats:
        """Stands in for an HMM. At a sentence's edge it reads a few unrelated cells, which spares a mask."""
        cells, widths = np.arange(len(self._belief)), np.repeat(self._rows.cells, self._rows.cells)
        above = np.convolve(self._belief, NEIGHBOURS[::-1])[2:-2].take(cells - widths, mode="clip")
        below = np.convolve(self._belief, NEIGHBOURS)[2:-2].take(cells + widths, mode="clip")
        support: Floats = above + below
        return support

    def _by_row(self, values: Floats) -> Floats:
        return np.repeat(values, self._rows.cells)

    def _row_sums(self, cells: Floats) -> Floats:
        sums: Floats = np.add.reduceat(cells, self._row_starts, dtype=np.float64)
        return sums

    def _column_sums(self, cells: Floats) -> Floats:
        return np.bincount(self._column, cells).astype(np.float64)
