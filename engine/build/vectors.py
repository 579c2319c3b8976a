"""Word vectors: PPMI and SVD over the review corpora, beside general vectors for what reviews rarely say."""

from collections import Counter
from pathlib import Path

import numpy as np
import spacy
from scipy import sparse
from scipy.sparse.linalg import svds
from tqdm import tqdm

from engine.arrays import Bools, Floats, Ints, unit
from engine.build.corpora import Corpora
from engine.build.output import save_arrays
from engine.datafiles import pack_names
from engine.japanese.parser import TAGS
from engine.japanese.vocabulary import VECTOR_SCALE
from engine.japanese.words import Segmenter, Word

REVIEW_SIZE, GENERAL_SIZE = 80, 64
WORDS = 24_000
RELIABLE_COUNT = 30
WINDOW = 4


def build_vectors(corpora: Corpora, data: Path, seed: int) -> None:
    segmenter = Segmenter()
    sentences = [segmenter.words(text) for text in tqdm(corpora.sentences, desc="vectors", unit=" sentences")]
    seen = Counter(word for sentence in sentences for word in sentence)
    counts, tags = Counter[str](), Counter[str]()
    spellings: dict[str, list[str]] = {}
    for word, count in seen.most_common():
        counts[word.key] += count
        tags[word.tag] += count
        spellings.setdefault(word.key, []).append(word.base)

    general = spacy.load("ja_ginza", exclude=["parser", "ner", "compound_splitter", "bunsetu_recognizer"]).vocab
    known = {
        key: spelling
        for key in counts
        if (spelling := next(filter(general.has_vector, (key, *spellings[key])), None)) is not None
    }
    keys = ["", "$", *[key for key, count in counts.most_common() if count > 3 or key in known][: WORDS - 2]]
    review = _review_vectors(sentences, keys, seed)
    general_vectors = np.array([general.get_vector(known.get(key, "")) for key in keys])
    has_general = np.array([key in known for key in keys])
    frequency = np.array([counts[key] for key in keys])
    vectors = _blend(review, _principal(general_vectors, has_general), frequency, has_general)
    vectors[:2] = 0
    common_tags = ["", "$", *(tag for tag, _ in tags.most_common(TAGS - 2))]
    stored = np.rint(vectors * VECTOR_SCALE).clip(-127, 127).astype(np.int8)
    save_arrays(data, "vectors", {"words": pack_names(keys), "tags": pack_names(common_tags), "vectors": stored})


def _review_vectors(sentences: list[list[Word]], keys: list[str], seed: int) -> Floats:
    rows = {key: row for row, key in enumerate(keys)}
    content = [[rows.get(word.key, 0) for word in words if word.kind not in "pcx.,()-"] for words in sentences]
    run: Ints = np.array([row for sentence in content for row in (*sentence, *[0] * WINDOW)])
    together = sparse.csr_array((len(keys), len(keys)))
    for gap in range(1, WINDOW + 1):
        left, right = run[:-gap], run[gap:]
        together += sparse.csr_array(((left * right > 0) / gap, (left, right)), shape=together.shape)
    pairs = (together + together.T).tocoo()
    pairs.eliminate_zeros()
    totals = pairs.sum(axis=1)
    contexts = totals**0.75 / (totals**0.75).sum()  # keeps rare contexts from winning (Levy et al., 2015)
    pairs.data = np.log(pairs.data / totals[pairs.row] / contexts[pairs.col]).clip(min=0)
    vectors, strengths, _ = svds(pairs.tocsr(), REVIEW_SIZE + 1, rng=seed)
    # The strongest direction only tells frequent words from rare ones.
    return unit((vectors * np.sqrt(strengths))[:, :-1])


def _principal(vectors: Floats, present: Bools) -> Floats:
    centred = unit(vectors) - unit(vectors[present]).mean(axis=0)
    directions = np.linalg.svd(centred[present], full_matrices=False)[2]
    return unit(centred @ directions[:GENERAL_SIZE].T)


def _blend(review: Floats, general: Floats, frequency: Ints, has_general: Bools) -> Floats:
    """Both halves side by side. Where one is missing or rests on few uses, it is predicted from the other."""
    both = has_general & (frequency >= RELIABLE_COUNT)

    def predicted(source: Floats, wanted: Floats) -> Floats:
        return unit(source @ np.linalg.lstsq(source[both], wanted[both])[0])

    trust = np.where(has_general, frequency / (frequency + 5), 1)[:, None]
    halves = (
        unit(trust * review + (1 - trust) * predicted(general, review)),
        np.where(has_general[:, None], general, predicted(review, general)),
    )
    return unit(np.hstack(halves))
