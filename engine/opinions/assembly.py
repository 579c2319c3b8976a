"""From what was decided of each match to the opinions that a reader is shown."""

from collections.abc import Container
from itertools import pairwise

import numpy as np

from engine.analysis import ASPECTS, Analysis, Candidate, Opinion
from engine.disambiguation.nouns import NounChooser
from engine.japanese.forms import HONORIFIC
from engine.japanese.tokens import Tokens
from engine.lexicon import Sense
from engine.opinions.decisions import Decisions
from engine.opinions.extraction import Extraction
from engine.opinions.frames import AFFIRMED, NEGATED, is_denied
from engine.opinions.match import Match
from engine.opinions.phrasing import phrase, settle_frame
from engine.opinions.quotes import quote_spans
from engine.opinions.targets import Nouns


def add_sentences(analyses: list[Analysis], tokens: Tokens) -> None:
    bounds = pairwise(np.searchsorted(tokens.sentence_bounds, tokens.review_bounds).tolist())
    for analysis, (low, high) in zip(analyses, bounds, strict=True):
        analysis.sentences += tokens.sentence_spans[low:high]


class Assembler:
    """Builds the opinions of one extraction."""

    def __init__(self, found: Extraction, decisions: Decisions, chooser: NounChooser, measures: Container[str]) -> None:
        """`measures` are the words of which a reviewer may want more or less: 早い, 大きい."""
        self._found, self._decisions, self._nouns, self._measures = found, decisions, Nouns(found, chooser), measures
        tokens = found.tokens
        self._start, self._end = tokens.start.tolist(), tokens.end.tolist()
        self._terms = list(map(self._nouns.meant, decisions.target.tolist()))
        self._sentences = tokens.sentence[found.first].tolist()
        self._quotes = quote_spans(found, decisions.target)

    def add_opinions(self, analyses: list[Analysis]) -> None:
        found, tokens = self._found, self._found.tokens
        for index, (match, review) in enumerate(zip(found.matches, tokens.review[found.first].tolist(), strict=True)):
            if self._decisions.judges[index] or self._always_listed(match):
                analyses[review].opinions.append(self._opinion(index, match, found.texts[review]))

    def _always_listed(self, match: Match) -> bool:
        """A word whose translation holds where it judges nothing. 髪の毛, as 有頭髮, is wrong of hair being dried."""
        senses = match.entry.senses
        is_quality = match.is_adjective or (senses[0].gradable and self._found.tokens.kinds[match.first] in "VS")
        return match.entry.reported or ((is_quality or len(senses) > 1) and not self._nouns.is_part_of_one(match))

    def _frame(self, index: int, match: Match, sense: Sense, polarity: int) -> str:
        """Where an affirmed word has the opposite of its usual polarity, the words around it tell why."""
        if match.frame in AFFIRMED and polarity * sense.polarity < 0:
            if is_denied(self._found.roles, match.stop):
                return "not"
            if self._nouns.is_compared(self._terms[index]):
                return "compared"
            if match.entry.word in self._measures:  # 閉まるのが早い complains of being fast, not of falling short
                return match.frame
        return settle_frame(match.frame, sense, polarity)

    def _opinion(self, index: int, match: Match, text: str) -> Opinion:
        decisions, entry = self._decisions, match.entry
        ranked = sorted(zip(decisions.sense_shares[index], entry.senses, strict=False), key=lambda pair: -pair[0])
        confidence, sense = ranked[0]
        polarity = decisions.polarity[index]
        if entry.reported:
            polarity = -sense.polarity if match.frame in NEGATED else sense.polarity
        frame = self._frame(index, match, sense, polarity)
        has_prefix = entry.word[0] in "おご" and self._found.tokens.keys[match.first - 1] == HONORIFIC  # おすすめ
        start, (quote_start, quote_end) = self._start[match.first - has_prefix], self._quotes[index]
        return Opinion(
            start,
            self._end[match.end - 1],
            entry.word,
            sense.id,
            sense.translation,
            phrase(sense, frame),
            polarity,
            confidence,
            ASPECTS[decisions.aspect[index]],
            self._nouns.target(self._terms[index], match, text),
            [Candidate(sense.id, sense.translation, share, sense.gloss) for share, sense in ranked],
            frame,
            (min(start, quote_start), quote_end),
            self._found.tokens.sentence_spans[self._sentences[index]],
        )
