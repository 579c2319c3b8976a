"""Trains the bunsetsu chunker and dependency parser."""

import random
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from engine.build.corpora import TREEBANKS, Corpora
from engine.build.output import save_arrays
from engine.build.training import Trainee
from engine.evaluation.parsing import Treebank, read_treebank
from engine.japanese.parser import Parser, make_chunks
from engine.japanese.vocabulary import Vocabulary
from engine.japanese.words import Segmenter
from engine.network import Tensor

BATCH, EPOCHS = 32, 14
UNKNOWN_SHARE = 0.1
"""Words hidden in training, since reviews use many that Wikipedia does not."""


def build_parser(corpora: Corpora, data: Path, seed: int) -> None:
    segmenter, vocabulary = Segmenter(), Vocabulary(data)
    rows = [row for row in corpora.rows(TREEBANKS) if len(row["starts"]) > 1]
    random.Random(seed).shuffle(rows)
    batches = [read_treebank(segmenter, rows[at : at + BATCH]) for at in range(0, len(rows), BATCH)]
    trainee = Trainee(dropout=0.15, seed=seed)
    parser, hider = Parser(trainee), np.random.default_rng(seed)

    def loss(batch: Treebank) -> Tensor:
        embedded = vocabulary.embed(batch.tokens)
        embedded.rows *= hider.random(len(embedded.rows)) > UNKNOWN_SHARE
        states = parser.encode(batch.tokens, embedded)
        chunks = make_chunks(batch.tokens, batch.opens)
        dependents, (candidates, real) = chunks.of_word[batch.dependents], chunks.candidates
        right = real[dependents] & (candidates[dependents] == chunks.of_word[batch.heads, None])
        reachable = right.any(axis=1)
        scores = parser.head_scores(batch.tokens, chunks, states)[dependents[reachable]]
        opening = functional.binary_cross_entropy_with_logits(
            parser.opening_scores(states), torch.from_numpy(batch.opens).float()
        )
        return opening + functional.cross_entropy(scores, torch.from_numpy(right[reachable].argmax(axis=1)))

    save_arrays(data, "parser", trainee.fit(loss, batches, epochs=EPOCHS, rate=5e-3, name="parser"))
