"""How much of what reviewers write the lexicon and the glossary know."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from engine.japanese.words import NEGATION
from engine.opinions.extraction import batches
from engine.translator import Translator


@dataclass
class Coverage:
    occurrences: int = 0
    missing: Counter[str] = field(default_factory=Counter)

    @property
    def share(self) -> float:
        return 1 - self.missing.total() / self.occurrences


def adjective_coverage(translator: Translator, sentences: Iterable[str]) -> Coverage:
    """UniDic's 形容詞, 形状詞 and adjectival nouns that fall within a match, or that grade the word after them.

    Negation (綺麗ではない) and the stems of auxiliaries (よう, そう) are grammar, and are not counted.
    """
    coverage, extractor = Coverage(), translator.extractor
    for texts in batches(sentences):
        found = extractor.extract(texts)
        roles, matched = extractor.grammar.roles(found.tokens), np.zeros(len(found.tokens), np.bool_)
        for match in found.matches:
            matched[match.first : match.stop] = True
        for word, known, role in zip(found.tokens.words, matched, roles, strict=True):
            if word.is_adjective and word.key != NEGATION:
                coverage.occurrences += 1
                if not known and role not in "VBQ":
                    coverage.missing[word.base] += 1
    return coverage


def target_coverage(translator: Translator, sentences: Iterable[str]) -> Coverage:
    """Targets of praise and complaints that the glossary translates."""
    coverage = Coverage()
    for texts in batches(sentences):
        found = translator.extractor.extract(texts)
        terms, tokens = found.terms, found.tokens
        unknown = {
            (tokens.review[end - 1], tokens.end[end - 1])
            for end, term in zip(terms.end, terms.items, strict=True)
            if not term.meanings
        }
        for review, analysis in enumerate(translator.translate_many(texts)):
            for target in (opinion.target for opinion in analysis.opinions if opinion.polarity and opinion.target):
                coverage.occurrences += 1
                if (review, target.end) in unknown:
                    coverage.missing[target.translation] += 1
    return coverage
