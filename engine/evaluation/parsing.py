"""Treebanks, and how many of their dependencies the parser finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Bools, Ints
from engine.japanese.parser import Parser
from engine.japanese.tokens import Tokens, tokenise
from engine.japanese.vocabulary import Vocabulary
from engine.japanese.words import Segmenter


@dataclass
class Treebank:
    tokens: Tokens
    opens: Bools
    dependents: Ints
    heads: Ints
    """Each dependency, as the first words of its two bunsetsu."""


def read_treebank(segmenter: Segmenter, rows: Sequence[dict[str, Any]]) -> Treebank:
    """Rows have `text`, the offset of each bunsetsu in `starts`, and its head's index, or -1, in `heads`."""
    tokens = tokenise(segmenter, [row["text"] for row in rows], split=lambda text: [(0, len(text))])
    opens = np.zeros(len(tokens), np.bool_)
    arcs: list[tuple[int, int]] = []
    for index, row in enumerate(rows):
        firsts = [tokens.word_at(index, start) for start in row["starts"]]
        opens[firsts] = True
        arcs += [(firsts[at], firsts[head]) for at, head in enumerate(row["heads"]) if 0 <= head < len(firsts)]
    dependents, heads = np.array(arcs, np.int64).reshape(-1, 2).T
    return Treebank(tokens, opens, dependents, heads)


def head_accuracy(parser: Parser, vocabulary: Vocabulary, treebank: Treebank, *, gold_chunks: bool) -> float:
    """A dependency is right if both its bunsetsu start where the treebank's do. Last bunsetsu are not counted."""
    tree = parser.parse(treebank.tokens, vocabulary.embed(treebank.tokens), treebank.opens if gold_chunks else None)
    first, chunk = tree.chunks.first, tree.chunks.of_word[treebank.dependents]
    return float(np.mean((first[chunk] == treebank.dependents) & (first[tree.heads[chunk]] == treebank.heads)))
