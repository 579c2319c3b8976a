"""Bunsetsu and their dependencies (the paper's section 3.4), from a small network in CaboCha's place."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints, code
from engine.japanese.forms import HONORIFIC
from engine.japanese.text import SPACE
from engine.japanese.tokens import Tokens
from engine.japanese.vocabulary import Embedded
from engine.network import NEVER, Network, Tensor, window

WORD_SIZE, CHUNK_SIZE, PAIR_SIZE = 40, 64, 40
KNOWN_WORDS, TAGS = 600, 256
REACH = 10
"""A bunsetsu's head is one of the next nine, or the last of the sentence."""


@dataclass
class Chunks:
    """Bunsetsu. Arrays have one item a bunsetsu, except `of_word`."""

    of_word: Ints
    first: Ints
    last: Ints
    content: Ints
    """The last content word: 部屋 in お部屋には、."""
    function: Ints
    """The last word that is not punctuation: は in お部屋には、."""
    sentence_first: Ints
    sentence_last: Ints
    """The first and last bunsetsu of the same sentence."""

    @property
    def candidates(self) -> tuple[Ints, Bools]:
        """Each bunsetsu's possible heads, and which of those slots are real."""
        heads = np.arange(len(self.first))[:, None] + np.arange(1, REACH + 1)
        real = heads <= self.sentence_last[:, None]
        heads[:, -1] = self.sentence_last
        return np.minimum(heads, self.sentence_last[:, None]), real


@dataclass
class Tree:
    chunks: Chunks
    heads: Ints
    """Each bunsetsu's head, always to its right. The last of a sentence is its own."""

    def distance(self, words: Ints, others: Ints) -> Ints:
        """The number of dependencies between the bunsetsu of two words of one sentence."""
        one, other = self.chunks.of_word[words], self.chunks.of_word[others]
        steps = np.zeros(len(one), np.int64)
        apart = np.arange(len(one))
        while (differ := one != other).any():
            apart, one, other = apart[differ], one[differ], other[differ]
            steps[apart] += 1
            one, other = self.heads[np.minimum(one, other)], np.maximum(one, other)
        return steps


def make_chunks(tokens: Tokens, opens: Bools) -> Chunks:
    """The bunsetsu that open at these words, and at the start of each sentence."""
    opens = opens & ~tokens.of_kind("$")
    opens[tokens.sentence_bounds[:-1]] = True
    first, of_word = np.flatnonzero(opens), np.cumsum(opens) - 1

    def last_where(wanted: Bools) -> Ints:
        found: Ints = np.maximum.reduceat(np.arange(len(tokens)) * (wanted | opens), first)
        return found

    sentence = tokens.sentence[first]
    return Chunks(
        of_word,
        first,
        last=last_where(~tokens.of_kind("$")),
        content=last_where(tokens.of_kind("NSTC9RAJVDM")),
        function=last_where(~tokens.of_kind("$.,()-")),
        sentence_first=of_word[tokens.sentence_bounds[sentence]],
        sentence_last=of_word[tokens.sentence_bounds[sentence + 1] - 1],
    )


class Parser:
    def __init__(self, network: Network) -> None:
        self.net = network

    def parse(self, tokens: Tokens, embedded: Embedded, opens: Bools | None = None) -> Tree:
        """`opens` gives the bunsetsu, to measure the dependencies alone."""
        states = self.encode(tokens, embedded)
        if opens is None:
            opens = (self.opening_scores(states) > 0) | _run_on(tokens)
        chunks = make_chunks(tokens, opens)
        best = self.head_scores(tokens, chunks, states).argmax(axis=1)
        best[_coordinated(tokens, chunks)] = 0
        return Tree(chunks, chunks.candidates[0][np.arange(len(best)), best])

    def encode(self, tokens: Tokens, embedded: Embedded) -> Tensor:
        net = self.net
        states = net.linear("vector", net.dropout(net.constant(embedded.vectors)), WORD_SIZE)
        states += net.dropout(net.embed("word", embedded.common(KNOWN_WORDS), KNOWN_WORDS, WORD_SIZE))
        states += net.embed("tag", embedded.tags, TAGS, WORD_SIZE)
        first, last = tokens.sentence_bounds[tokens.sentence], tokens.sentence_bounds[tokens.sentence + 1] - 1
        neighbours = window((-1, 0, 1), first, last)
        return net.convolve("words2", net.convolve("words1", states, neighbours), neighbours)

    def opening_scores(self, states: Tensor) -> Tensor:
        return self.net.affine("opens", states, 1)[:, 0]

    def head_scores(self, tokens: Tokens, chunks: Chunks, word_states: Tensor) -> Tensor:
        net = self.net
        parts = np.stack((chunks.first, chunks.content, chunks.function, chunks.last), axis=1)
        states = net.dropout(net.activate(net.gather("chunk", word_states, parts, CHUNK_SIZE)))
        for layer, offsets in enumerate(((-1, 0, 1), (0, 1, 2))):
            states = net.convolve(
                f"chunks{layer}", states, window(offsets, chunks.sentence_first, chunks.sentence_last)
            )
        heads, real = chunks.candidates
        dependents, slots = np.nonzero(real)
        heads = heads[real]
        pairs = net.affine("between", net.constant(_between(tokens, chunks, dependents, heads)), PAIR_SIZE)
        pairs += net.take(net.linear("dependent", states, PAIR_SIZE), dependents)
        pairs += net.take(net.linear("head", states, PAIR_SIZE), heads)
        scores = net.constant(np.full(real.shape, NEVER, np.float32))
        scores[dependents, slots] = net.linear("score", net.activate(pairs), 1)[:, 0]
        return scores


def _run_on(tokens: Tokens) -> Bools:
    """Where a reviewer starts afresh with no punctuation, as Wikipedia never does: 良かったです朝食も, 近くお値段も."""
    fresh = np.roll(tokens.of_kind("x") | (tokens.codes == code(SPACE)), 1) & tokens.of_kind("NSTRJDMP")
    opens: Bools = fresh | ((tokens.codes == code(HONORIFIC)) & ~np.roll(tokens.of_kind("(P"), 1))
    return opens


def _coordinated(tokens: Tokens, chunks: Chunks) -> Ints:
    """The first of 部屋も風呂も depends on the second. The treebank has too few of these to teach it."""
    also = (tokens.codes[chunks.last] == code("も")) & tokens.of_kind("NSs")[chunks.last - 1]
    return np.flatnonzero(also[:-1] & also[1:])


def _between(tokens: Tokens, chunks: Chunks, dependents: Ints, heads: Ints) -> Floats:
    """How far apart two bunsetsu are, and what stands between them."""
    particle, content = tokens.codes[chunks.function], tokens.codes[chunks.content]
    comma, predicate = tokens.of_kind(",")[chunks.last], tokens.of_kind("VAJ")[chunks.content]
    brackets = np.add.reduceat(tokens.of_kind("(").astype(np.int64) - tokens.of_kind(")"), chunks.first)
    clause = tokens.of_kind("c")[chunks.function]
    seen = np.cumsum(np.stack((comma, predicate, comma & predicate, clause, brackets), axis=1), axis=0)
    gap = heads - dependents
    features = np.empty((len(gap), 14), np.float32)
    features[:, :5] = (seen[heads - 1] - seen[dependents]).clip(-1, 2)
    features[:, 5:10] = gap[:, None] > (1, 2, 3, 5, 8)
    features[:, 10] = heads == chunks.sentence_last[dependents]
    features[:, 11] = particle[heads] == particle[dependents]
    features[:, 12] = content[heads] == content[dependents]
    features[:, 13] = brackets[dependents]
    return features
