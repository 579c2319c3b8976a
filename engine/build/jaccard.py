"""Jaccard coefficients between opinion words and product features, over the corpus's sentences (section 3.6.2)."""

from collections import Counter
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.arrays import Ints, SparseTable, code, pair_codes
from engine.build.corpora import Corpora
from engine.build.output import save_arrays
from engine.disambiguation import equations
from engine.disambiguation.paper import related_terms
from engine.opinions.extraction import Extractor, batches

FEWEST_SENTENCES = 3


def build_jaccard(corpora: Corpora, data: Path, seed: int) -> None:
    extractor = Extractor(data)
    opinions, features, together = Counter[int](), Counter[int](), Counter[tuple[int, ...]]()
    for texts in batches(tqdm(corpora.sentences, desc="jaccard", unit=" sentences", mininterval=5)):
        found = extractor.extract(texts)
        terms, sentence = found.terms, found.tokens.sentence
        words = np.array([code(entry.word) for entry in found.entries], np.int64)
        owner, term = related_terms(found, np.arange(len(words)))
        is_feature = terms.aspects > 0
        owner, term = owner[is_feature[term]], term[is_feature[term]]
        opinions.update(word for _, word in _once(sentence[found.first], words))
        features.update(word for _, word in _once(sentence[terms.first[is_feature]], terms.codes[is_feature]))
        together.update(row[1:] for row in _once(sentence[found.first[owner]], words[owner], terms.codes[term]))

    rows = [(*pair, n, opinions[pair[0]], features[pair[1]]) for pair, n in together.items() if n >= FEWEST_SENTENCES]
    opinion, feature, *counts = np.array(rows).T
    jaccard = equations.jaccard(*counts)
    matters = jaccard > 1 / equations.LAMBDA  # equation 6 raises the rest to this
    table = SparseTable.of(pair_codes(opinion, feature)[matters], jaccard[matters])
    save_arrays(data, "jaccard", {"codes": table.codes, "values": table.values})


def _once(*columns: Ints) -> set[tuple[int, ...]]:
    return set(zip(*(column.tolist() for column in columns), strict=True))
