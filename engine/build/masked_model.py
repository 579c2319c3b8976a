"""Asking a Chinese masked language model which words fit the gap in a short sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForMaskedLM, AutoTokenizer

from engine.arrays import Floats

MODEL = "google-bert/bert-base-chinese"
GAP = "＿"
BATCH_SIZE = 128


class MaskedModel:
    """The model reads one character as one token, and knows Simplified Chinese best."""

    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModelForMaskedLM.from_pretrained(MODEL, dtype=torch.bfloat16).eval()

    def fit(self, sentences: Sequence[str], words: Sequence[str]) -> Floats:
        """Words by sentences: the log probability of the word in the sentence's gap, which is two `GAP`s wide."""
        spellings = [self._ids(word) for word in words]
        characters = np.unique(np.concatenate(spellings))
        chances = np.empty((2, len(characters), len(sentences)), np.float32)
        for rows in tqdm(list(_batches(sentences)), desc="association", unit=" batches", mininterval=5):
            chances[..., rows] = self._predict([sentences[row] for row in rows])[..., characters].transpose(1, 2, 0)
        return np.stack([_spell(*chances[:, np.searchsorted(characters, spelling)]) for spelling in spellings])

    def _ids(self, text: str) -> list[int]:
        tokens = [self._tokenizer.mask_token if character == GAP else character for character in text.lower()]
        return list(self._tokenizer.convert_tokens_to_ids(tokens))

    def _predict(self, sentences: list[str]) -> Floats:
        """Sentences by masks by the model's vocabulary. Its large output layer is run on the masks alone."""
        tokenizer = self._tokenizer
        ids = torch.tensor([[tokenizer.cls_token_id, *self._ids(text), tokenizer.sep_token_id] for text in sentences])
        with torch.inference_mode():
            masks = self._model.bert(ids).last_hidden_state[ids == tokenizer.mask_token_id]
            chances: Floats = self._model.cls(masks).float().log_softmax(-1).numpy()
        return chances.reshape(len(sentences), 2, -1)


def _batches(sentences: Sequence[str]) -> Iterator[list[int]]:
    """The sentences of a batch are equally long, so no time goes on padding."""
    for _, group in groupby(sorted(enumerate(map(len, sentences)), key=itemgetter(1)), itemgetter(1)):
        rows = [row for row, _ in group]
        yield from (rows[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE))


def _spell(first: Floats, second: Floats) -> Floats:
    """A word's log probability, from those of its characters in the first and in the second mask.

    One character may take either place (冷 in 冷淡 or 冰冷). A long word is the mean of its pairs of characters.
    """
    chance: Floats = np.logaddexp(first[0], second[0]) if len(first) == 1 else (first[:-1] + second[1:]).mean(axis=0)
    return chance
