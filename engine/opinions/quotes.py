"""The Japanese words to show beside each opinion: enough to check it by, few enough for a phone."""

import numpy as np

from engine.analysis import Span
from engine.arrays import Ints
from engine.opinions.extraction import Extraction

LONGEST = 36
"""A target further off than this many characters is left out."""
ROOMY = 20
"""Up to this many characters, a quote takes in the bunsetsu that lead up to it."""
LONGEST_ENDING = 3


def quote_spans(found: Extraction, targets: Ints) -> list[Span]:
    """For each match, from its target (a term, or -1) to the end of its predicate."""
    tokens, terms, chunks, heads = found.tokens, found.terms, found.tree.chunks, found.tree.heads
    first, last = found.first, found.stop - 1

    # A noun needs its verb: カビが生えていた.
    own = chunks.of_word[last]
    needs_verb = tokens.of_kind("NS")[found.end - 1] & tokens.of_kind("p")[last] & (heads[own] == own + 1)
    last = np.where(needs_verb, chunks.function[heads[own]], last)

    noun_first = np.where(targets < 0, first, np.append(terms.first, 0)[targets])
    noun_last = np.where(targets < 0, last, np.append(terms.end, 0)[targets] - 1)
    wide_first, wide_last = np.minimum(first, noun_first), np.maximum(last, noun_last)
    near = tokens.sentence[noun_first] == tokens.sentence[first]
    near &= tokens.end[wide_last] - tokens.start[wide_first] <= LONGEST
    first, last = np.where(near, wide_first, first), np.where(near, wide_last, last)

    ending = chunks.function[chunks.of_word[last]]  # 狭いけど, not 狭い
    last = np.where((last < ending) & (ending <= last + LONGEST_ENDING), ending, last)

    # フロントの before 対応, and 棚があれば before 良かった.
    chunk, pause = chunks.of_word[first], tokens.of_kind(",.$")
    for _ in range(2):
        leads_in = (chunk > chunks.sentence_first[chunk]) & (heads[chunk - 1] <= chunks.of_word[last])
        fits = tokens.end[last] - tokens.start[chunks.first[chunk - 1]] <= ROOMY
        chunk = chunk - (leads_in & fits & ~pause[chunks.last[chunk - 1]])
    start = np.maximum(tokens.start[chunks.first[chunk]], tokens.start[first] - ROOMY)
    end = np.minimum(tokens.end[last], tokens.end[found.end - 1] + LONGEST)
    return list(zip(start.tolist(), end.tolist(), strict=True))
