"""A small convolutional network that reads each match in its review: its target, sense, polarity and aspect.

It reads in two steps, because polarity hangs on the sense (値段が高い, コスパが高い) and the sense on the target.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from engine.analysis import ASPECTS
from engine.arrays import Bools, Floats, Ints, code, ranges
from engine.datafiles import load_arrays, unpack_names
from engine.japanese.parser import TAGS
from engine.japanese.terms import ASPECT_NUMBERS
from engine.japanese.tokens import Tokens
from engine.japanese.vocabulary import Embedded
from engine.lexicon import Entry
from engine.network import NEVER, Network, Tensor, window
from engine.opinions.extraction import Extraction
from engine.opinions.frames import AFFIRMED, FRAMES

WORD_SIZE, MATCH_SIZE, PAIR_SIZE, SENSE_SIZE = 80, 128, 48, 64
KNOWN_WORDS, SPELLINGS = 3000, 2048
DILATIONS = (1, 2, 4, 1)
NOUN_SLOTS = np.arange(-9, 4)
"""The nouns that may be the target, counted from the first at or after the match."""

VERDICTS = (None, 0, 1, -1)
"""None is no opinion at all; 0 is a judgement of neither kind, such as 普通."""
PRIORS = 5
"""What the word lists say of a sense: its polarity is -1, 0 or 1, or its noun makes it -1 or 1."""

_FRAME_NUMBERS = {frame: number for number, frame in enumerate(FRAMES)}
_PLAIN_PRAISE = [PRIORS * _FRAME_NUMBERS[frame] + 2 for frame in FRAMES if frame in AFFIRMED]


@dataclass
class Reading:
    """One row a match."""

    nouns: Ints
    """The terms that may be the target. Slot 0, and any other that holds -1, stands for none."""
    target_scores: Tensor
    target_shares: Tensor
    sense_scores: Tensor
    state: Tensor
    priors: Ints
    """Each sense's polarity under the match's frame."""
    aspects: Ints

    def reads_as_praise(self, sense_shares: Floats) -> Bools:
        """Whether the likeliest sense is a good one, with nothing in its clause to deny it."""
        return np.isin(self.priors[np.arange(len(self.priors)), sense_shares.argmax(axis=1)], _PLAIN_PRAISE)


class Reader:
    def __init__(self, network: Network, sense_rows: dict[str, int]) -> None:
        """`sense_rows` numbers the senses that the network was trained on. Row 0 is for any other."""
        self.net = network
        self._sense_rows = sense_rows
        self._describe = lru_cache(maxsize=2048)(self._describe_senses)

    @classmethod
    def load(cls, data: Path) -> Self:
        arrays = load_arrays(data, "reader")
        return cls(Network(arrays), unpack_names(arrays["senses"]))

    def read(self, found: Extraction) -> Reading:
        net = self.net
        described = np.frombuffer(b"".join(map(self._describe, found.entries)), np.int64).reshape(-1, 3).T
        rows, polarities, aspects = map(found.by_sense, described)
        frames = np.array([_FRAME_NUMBERS[match.frame] for match in found.matches], np.int64)
        leanings = found.leanings[:, None]
        priors = PRIORS * frames[:, None] + np.where(leanings, 3 + (leanings > 0), polarities)

        marks = np.zeros((2, len(found.tokens)), np.int64)
        owner, inside = ranges(found.first, found.end)
        marks[:, inside] = priors[owner, 0] + 1, aspects[owner, 0]
        states = self.encode(found.tokens, found.embedded, marks)
        query = self._query(found, states)
        nouns, real, features = _noun_candidates(found)
        noun_states = self._noun_states(found, states)
        pairs = net.take(net.linear("noun.pair", noun_states, PAIR_SIZE), nouns)
        pairs += net.linear("query.pair", query, PAIR_SIZE)[:, None]
        pairs += net.linear("place", net.constant(features), PAIR_SIZE).reshape(pairs.shape)
        pairs += net.weight("slot.table", (len(NOUN_SLOTS) + 1, PAIR_SIZE))
        scores = net.linear("target", net.activate(pairs).reshape(-1, PAIR_SIZE), 1).reshape(real.shape)
        scores = scores + net.constant(np.where(real, 0, NEVER).astype(np.float32))
        shares = net.softmax(scores)

        target = (shares[:, None, 1:] @ net.take(noun_states, nouns[:, 1:]))[:, 0]
        state = net.affine("query.state", query, MATCH_SIZE) + net.linear("target.state", target, MATCH_SIZE)
        state = query + net.dropout(net.activate(state))
        senses = net.embed("sense", rows, len(self._sense_rows), SENSE_SIZE)
        sense_scores = (senses @ net.affine("sense.query", state, SENSE_SIZE)[:, :, None])[:, :, 0]
        sense_scores = sense_scores + net.constant(np.where(found.has_sense, 0, NEVER).astype(np.float32))
        terms = np.append(-1, np.flatnonzero(found.terms.is_noun))[nouns]
        return Reading(terms, scores, shares, sense_scores, state, priors, aspects)

    def judge(self, reading: Reading, sense_shares: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for `VERDICTS` and for `ASPECTS`, given how likely each sense is."""
        net = self.net
        senses = net.embed("judge.prior", reading.priors, PRIORS * len(FRAMES), MATCH_SIZE)
        senses += net.embed("judge.aspect", reading.aspects, len(ASPECT_NUMBERS), MATCH_SIZE)
        state = net.affine("judge", reading.state, MATCH_SIZE) + 4 * (sense_shares[:, None] @ senses)[:, 0]
        state = net.dropout(net.activate(state))
        return net.affine("verdict", state, len(VERDICTS)), net.affine("aspect", state, len(ASPECTS))

    def _describe_senses(self, entry: Entry) -> bytes:
        described = [
            (row, sense.polarity + 1, ASPECT_NUMBERS[sense.aspect])
            for row, sense in zip(entry.sense_rows(self._sense_rows), entry.senses, strict=True)
        ]
        return np.array(described, np.int64).tobytes()

    def encode(self, tokens: Tokens, embedded: Embedded, marks: Ints) -> Tensor:
        """A state for each word, from its neighbours in the review and what the lexicon says of it."""
        net = self.net
        states = net.linear("vector", net.dropout(net.constant(embedded.vectors)), WORD_SIZE)
        states += net.dropout(net.embed("word", embedded.common(KNOWN_WORDS), KNOWN_WORDS, WORD_SIZE))
        states += net.embed("tag", embedded.tags, TAGS, WORD_SIZE)
        states += net.embed("prior", marks[0], PRIORS * len(FRAMES) + 1, WORD_SIZE)
        states += net.embed("hint", marks[1], len(ASPECT_NUMBERS), WORD_SIZE)
        first, last = tokens.review_bounds[tokens.review], tokens.review_bounds[tokens.review + 1] - 1
        for layer, step in enumerate(DILATIONS):
            states = net.convolve(f"words{layer}", states, window((-step, 0, step), first, last))
        return states

    def _query(self, found: Extraction, states: Tensor) -> Tensor:
        """A state for each match, from its own words, the bunsetsu that it leads to, and its sentence."""
        net, tokens, chunks, heads = self.net, found.tokens, found.tree.chunks, found.tree.heads
        head = heads[chunks.of_word[found.end - 1]]
        parts = (found.first, found.end - 1, found.stop, chunks.content[head], chunks.function[head])
        query = net.gather("query", states, np.stack(parts, axis=1), MATCH_SIZE)
        sentences = net.linear("sentence", net.mean(states, tokens.sentence_bounds), MATCH_SIZE)
        query += net.take(sentences, tokens.sentence[found.first])
        spellings = np.array([code(tokens.words[match.first].base) for match in found.matches], np.int64)
        query += net.embed("spelling", spellings % SPELLINGS, SPELLINGS, MATCH_SIZE)  # 温かい is likelier food
        return net.dropout(net.activate(query))

    def _noun_states(self, found: Extraction, states: Tensor) -> Tensor:
        """Row 0 stands for no noun, and the terms that are nouns follow."""
        net, terms = self.net, found.terms
        ends = np.stack((terms.end - 1, terms.end), axis=1)[terms.is_noun]
        nouns = net.gather("noun", states, np.vstack((np.zeros((1, 2), np.int64), ends)), WORD_SIZE)
        vectors = np.vstack((found.embedded.vectors[:1], terms.vectors[terms.is_noun]))
        nouns += net.linear("noun.vector", net.dropout(net.constant(vectors)), WORD_SIZE)
        nouns += net.embed("noun.aspect", np.append(0, terms.aspects[terms.is_noun]), len(ASPECT_NUMBERS), WORD_SIZE)
        return net.activate(nouns) * net.constant((np.arange(len(vectors)) > 0).astype(np.float32)[:, None])


def _noun_candidates(found: Extraction) -> tuple[Ints, Bools, Floats]:
    """The nouns near each match, which of those slots are real, and where each noun stands."""
    tokens, terms, chunks, heads = found.tokens, found.terms, found.tree.chunks, found.tree.heads
    last_words = np.append(0, terms.end[terms.is_noun] - 1)
    nouns = np.searchsorted(last_words[1:], found.first)[:, None] + 1 + np.append(0, NOUN_SLOTS)
    nouns[:, 0] = 0
    nouns *= (nouns > 0) & (nouns < len(last_words))
    real = (nouns > 0) & (tokens.review[last_words[nouns]] == tokens.review[found.first, None])
    nouns *= real

    slots = np.flatnonzero(real)
    noun, owner = last_words[nouns.ravel()[slots]], slots // real.shape[1]
    word = found.end[owner] - 1
    sentences = tokens.sentence[noun] - tokens.sentence[word]
    distance = np.full(len(slots), 9)
    distance[sentences == 0] = found.tree.distance(noun[sentences == 0], word[sentences == 0])
    noun_chunk, word_chunk = chunks.of_word[noun], chunks.of_word[word]
    features = np.zeros((real.size, 12), np.float32)
    features[slots] = np.stack(
        (
            *(distance > steps for steps in range(4)),
            sentences < 0,
            sentences < -1,
            sentences > 0,
            heads[noun_chunk] == word_chunk,
            heads[word_chunk] == noun_chunk,
            heads[noun_chunk] == heads[word_chunk],
            (found.first[owner] <= noun) & (noun <= word),
            np.log1p(abs(noun - word)) / 2,
        ),
        axis=1,
    )
    real[:, 0] = True
    return nouns, real, features
