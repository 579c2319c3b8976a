"""Association_T (sections 3.3 and 3.6.1): PMI between each sense and each Chinese word of the glossary.

The paper counts in 500 web snippets for every pair. Our Chinese reviews have 陡 four times, so most of the
estimate comes from a language model. Of a sense, only its Chinese translation and synonyms are read.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np
import opencc

from engine.arrays import Floats
from engine.build.cooccurrence import counted_pmi
from engine.build.corpora import Corpora
from engine.build.dense_pmi import dense_pmi, factor
from engine.build.masked_model import MaskedModel
from engine.build.output import save_arrays
from engine.datafiles import pack_names
from engine.opinions.extraction import Extractor, batches

WORD_FRAMES = ("{}有點＿＿，", "酒店{}，非常＿＿。", "{}不夠＿＿。", "{}起來很＿＿。")
"""A related word is given, and the gap is for an opinion. After a plain 很, the model mostly says 不錯."""
OPINION_FRAMES = ("這裡的＿＿有點{}，", "不過＿＿太{}，")
"""An opinion is given, and the gap is for what it describes."""
SAMPLE_EVERY = 15


def build_association(corpora: Corpora, data: Path, seed: int) -> None:
    extractor = Extractor(data)
    meanings = (meaning for listed in extractor.glossary.words.values() for meaning in listed)
    words = sorted({word for meaning in meanings for word in meaning.translations.split()})
    senses = {
        name: [sense.translation, *sense.synonyms.split()]
        for entry in extractor.lexicon
        if len(entry.senses) > 1
        for name, sense in zip(entry.sense_names, entry.senses, strict=True)
    }
    rates = _rates(extractor, corpora.sentences[::SAMPLE_EVERY], words)
    sense_vectors, word_vectors = factor(_estimate(corpora, list(senses.values()), words, rates), rates)
    unknown = ((1, 0), (0, 0))  # row 0 is zeros, for a name that is newer than the file
    names = {"senses": pack_names(["", *senses]), "words": pack_names(["", *words])}
    vectors = {"sense_vectors": np.pad(sense_vectors, unknown), "word_vectors": np.pad(word_vectors, unknown)}
    save_arrays(data, "association", names | vectors)


def _rates(extractor: Extractor, sentences: list[str], words: list[str]) -> Floats:
    """How often a sentence has a related word with each translation, smoothed so that no rate is 0."""
    counts = defaultdict[str, float](float)
    for texts in batches(sentences):
        for term in extractor.extract(texts).terms.items:
            for word in term.translations:
                counts[word] += 1 / len(term.translations)
    return np.array([(counts[word] + 0.5) / len(sentences) for word in words])


def _estimate(corpora: Corpora, senses: list[list[str]], words: list[str], rates: Floats) -> Floats:
    """The corpora, and most of what the model has read, are in the mainland's characters and wording."""
    simplify = opencc.OpenCC("tw2sp").convert
    senses, words = [list(map(simplify, synonyms)) for synonyms in senses], list(map(simplify, words))
    counted = counted_pmi(corpora.lines("corpora/zh-*.txt.gz"), senses, words)

    opinions = sorted({synonym for synonyms in senses for synonym in synonyms})
    model = MaskedModel()
    fits = [model.fit(list(map(simplify(frame).format, words)), opinions) for frame in WORD_FRAMES]
    fits += [model.fit(list(map(simplify(frame).format, opinions)), words).T for frame in OPINION_FRAMES]
    rows = {opinion: row for row, opinion in enumerate(opinions)}
    return dense_pmi(np.mean(fits, axis=0), [[rows[name] for name in synonyms] for synonyms in senses], counted, rates)
