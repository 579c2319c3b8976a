"""Teaches the reader's encoder Japanese before it sees a label, by having it guess hidden words of reviews."""

from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from engine.build.corpora import Corpora
from engine.build.training import Trainee
from engine.datafiles import Arrays
from engine.japanese.tokens import tokenise
from engine.japanese.vocabulary import Embedded, Vocabulary
from engine.japanese.words import Segmenter
from engine.network import Tensor
from engine.opinions.extraction import batches
from engine.opinions.reader import Reader

EPOCHS = 10
GUESSED_WORDS, GUESS_SIZE = 2500, 128
HIDDEN_CONTENT, HIDDEN_GRAMMAR = 0.22, 0.08


def pretrain(corpora: Corpora, data: Path, seed: int) -> Arrays:
    segmenter, vocabulary = Segmenter(), Vocabulary(data)
    trainee, hider = Trainee(dropout=0.02, seed=seed), np.random.default_rng(seed)
    reader = Reader(trainee, {})

    def loss(texts: list[str]) -> Tensor:
        tokens = tokenise(segmenter, texts)
        words = vocabulary.embed(tokens)
        shown = hider.random(len(tokens)) > np.where(tokens.of_kind("pcx.,()$"), HIDDEN_GRAMMAR, HIDDEN_CONTENT)
        masked = Embedded(words.rows * shown, words.tags * shown, words.vectors * shown[:, None])
        states = reader.encode(tokens, masked, marks=np.zeros((2, len(tokens)), np.int64))
        hidden = np.flatnonzero(~shown)
        guesses = trainee.activate(trainee.affine("guess.state", trainee.take(states, hidden), GUESS_SIZE))
        right = torch.from_numpy(words.common(GUESSED_WORDS)[hidden])
        return cross_entropy(trainee.affine("guess.word", guesses, GUESSED_WORDS), right)

    weights = trainee.fit(loss, list(batches(corpora.reviews)), epochs=EPOCHS, rate=6e-3, name="pretraining")
    return {name: weight for name, weight in weights.items() if not name.startswith("guess")}
