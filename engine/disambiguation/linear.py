"""The default method's linear model: one weight vector a sense, over the evidence that an occurrence offers."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Self

import numpy as np

from engine.arrays import Floats, Ints, SparseTable, code, pair_codes, ranges, unit
from engine.datafiles import Arrays, pack_names, unpack_names
from engine.disambiguation.paper import Related
from engine.lexicon import Entry
from engine.opinions.extraction import Extraction
from engine.opinions.reader import Reading

NEARBY_WEIGHT, RELATED_WEIGHT = 0.3, 0.25


@dataclass
class Evidence:
    """What the model sees of some occurrences."""

    vectors: Floats
    """A row an occurrence: its target, its related words under Association_S, and the word that it depends on."""
    paper: Floats
    """A row an occurrence: each sense's share of the paper's score."""
    owner: Ints
    cues: Ints
    strengths: Floats
    """Occurrence `owner[i]` has the cue `cues[i]`, such as "the next word is に", with this strength."""


def gather_evidence(
    found: Extraction, reading: Reading, related: Related, association_s: Floats, paper_shares: Floats
) -> Evidence:
    tokens, terms, chunks, matches = found.tokens, found.terms, found.tree.chunks, related.matches
    first, end, count = found.first[matches], found.end[matches], len(matches)
    term_vectors = np.vstack((terms.vectors, found.embedded.vectors[-1:]))  # a target of -1 is a row of zeros
    nouns, shares = reading.nouns[matches], reading.target_shares[matches]
    target = (shares[:, None] @ term_vectors[nouns])[:, 0]

    weights = (association_s / related.distance).astype(np.float32)
    owners, starts = np.unique(related.owner, return_index=True)
    context = np.zeros_like(target)
    context[owners] = unit(np.add.reduceat(term_vectors[related.term] * weights[:, None], starts))
    head = chunks.content[found.tree.heads[chunks.of_word[end - 1]]]
    head_vector = found.embedded.vectors[head] * (head >= end)[:, None]
    vectors = np.hstack((target, context, 0.6 * head_vector, np.full((count, 1), 0.5)), dtype=np.float32)

    sentence = tokens.sentence[first]
    low, high = tokens.sentence_bounds[sentence] - 1, tokens.sentence_bounds[sentence + 1] - 1
    around = np.stack((first - 2, first - 1, end, end + 1), axis=1).clip(low[:, None], high[:, None])
    before2, before, after, after2 = tokens.codes[around].T
    spelling = np.array([code(tokens.words[at].base) for at in first.tolist()], np.int64)
    nearby = (
        *(before2, before, after, after2, pair_codes(before2, before), pair_codes(after, after2)),
        *(spelling, found.embedded.tags[end - 1], tokens.codes[head]),
        np.append(terms.codes, 0)[nouns[np.arange(count), shares.argmax(axis=1)]],
    )
    slots = np.arange(1, len(nearby) + 1)
    return Evidence(
        vectors,
        paper_shares,
        owner=np.append(np.repeat(np.arange(count), len(nearby)), related.owner),
        cues=np.append(pair_codes(slots, np.stack(nearby, axis=1)), terms.codes[related.term]),
        strengths=np.append(np.full(count * len(nearby), NEARBY_WEIGHT), RELATED_WEIGHT / np.sqrt(related.distance)),
    )


def cue_codes(sense_rows: Ints, cues: Ints) -> Ints:
    """What a cue's weight for a sense is stored under. A word's senses lie side by side, to be found together."""
    return pair_codes(cues, sense_rows)


class LinearModel:
    def __init__(self, senses: dict[str, int], weights: Floats, cue_weights: SparseTable) -> None:
        """`senses` gives each sense's row of `weights`, whose last column is for the paper's score. Row 0 is zeros."""
        self.senses, self.weights, self.cue_weights = senses, weights, cue_weights
        self.width: int = weights.shape[1] - 1
        self._rows = lru_cache(maxsize=1024)(partial(Entry.sense_rows, rows=senses))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(unpack_names(arrays["senses"]), arrays["weights"], SparseTable(arrays["codes"], arrays["values"]))

    def to_arrays(self) -> Arrays:
        table = self.cue_weights
        senses = pack_names(list(self.senses))
        return {"senses": senses, "weights": self.weights, "codes": table.codes, "values": table.values}

    def scores(self, entries: list[Entry], evidence: Evidence) -> Floats:
        """A row of scores for each occurrence, shaped like `evidence.paper`."""
        counts = np.array([len(entry.senses) for entry in entries], np.int64)
        rows = np.array([row for entry in entries for row in self._rows(entry)], np.int64)
        occurrence, slot = ranges(np.zeros_like(counts), counts)
        weights = self.weights[rows]
        flat = np.einsum("sd,sd->s", weights[:, :-1], evidence.vectors[occurrence])
        flat += weights[:, -1] * evidence.paper[occurrence, slot]
        ends = np.cumsum(counts)
        cue, sense = ranges((ends - counts)[evidence.owner], ends[evidence.owner])
        cue_scores = self.cue_weights[cue_codes(rows[sense], evidence.cues[cue])] * evidence.strengths[cue]
        scores = np.zeros(evidence.paper.shape, np.float32)
        scores[occurrence, slot] = flat + np.bincount(sense, cue_scores, len(rows))
        return scores
