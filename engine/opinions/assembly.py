"""From what was decided of each match to the opinions that a reader is shown."""

from bisect import bisect_right
from itertools import pairwise

import numpy as np

from engine.analysis import ASPECTS, Analysis, Candidate, Opinion, Target
from engine.disambiguation.nouns import NounChooser
from engine.japanese.forms import HONORIFIC
from engine.japanese.tokens import Tokens
from engine.opinions.decisions import Decisions
from engine.opinions.extraction import Extraction
from engine.opinions.frames import NEGATED
from engine.opinions.match import Match
from engine.opinions.phrasing import phrase, settle_frame
from engine.opinions.quotes import quote_spans


def add_sentences(analyses: list[Analysis], tokens: Tokens) -> None:
    bounds = pairwise(np.searchsorted(tokens.sentence_bounds, tokens.review_bounds).tolist())
    for analysis, (low, high) in zip(analyses, bounds, strict=True):
        analysis.sentences += tokens.sentence_spans[low:high]


class Assembler:
    """Builds the opinions of one extraction."""

    def __init__(self, found: Extraction, decisions: Decisions, nouns: NounChooser) -> None:
        self._found, self._decisions, self._nouns = found, decisions, nouns
        tokens = found.tokens
        self._start, self._end = tokens.start.tolist(), tokens.end.tolist()
        self._terms = decisions.target.tolist()
        self._term_first, self._term_end = found.terms.first.tolist(), found.terms.end.tolist()
        self._sentences = tokens.sentence[found.first].tolist()
        self._leanings = found.leanings.tolist()
        self._quotes = quote_spans(found, decisions.target)

    def add_opinions(self, analyses: list[Analysis]) -> None:
        found, tokens = self._found, self._found.tokens
        for index, (match, review) in enumerate(zip(found.matches, tokens.review[found.first].tolist(), strict=True)):
            if self._decisions.judges[index] or self._always_listed(match):
                analyses[review].opinions.append(self._opinion(index, match, found.texts[review]))

    def _always_listed(self, match: Match) -> bool:
        """An adjective is translated even where it judges nothing. 髪の毛 is not, when it is only being dried."""
        return match.entry.reported or (match.is_adjective and not self._in_a_name(match))

    def _in_a_name(self, match: Match) -> bool:
        """Whether the word is only a part of a noun of the glossary, as in 空気清浄機 and ソフトドリンク."""
        term = bisect_right(self._term_first, match.first) - 1
        if term < 0 or self._found.tokens.kinds[match.first] == "A":
            return False
        end, item = self._term_end[term], self._found.terms.items[term]
        return bool(item.meanings) and not item.skipped and match.end < end and self._found.tokens.keys[end - 1] != "さ"

    def _opinion(self, index: int, match: Match, text: str) -> Opinion:
        decisions, entry = self._decisions, match.entry
        ranked = sorted(zip(decisions.sense_shares[index], entry.senses, strict=False), key=lambda pair: -pair[0])
        confidence, sense = ranked[0]
        polarity = decisions.polarity[index]
        if entry.reported:
            polarity = -sense.polarity if match.frame in NEGATED else sense.polarity
        # 線路が近い complains of being near, not of falling short.
        frame = settle_frame(match.frame, sense._replace(polarity=0) if self._leanings[index] else sense, polarity)
        return Opinion(
            self._start[
                match.first - (entry.word[0] in "おご" and self._found.tokens.keys[match.first - 1] == HONORIFIC)
            ],
            self._end[match.end - 1],
            entry.word,
            sense.id,
            sense.translation,
            phrase(sense, frame),
            polarity,
            confidence,
            ASPECTS[decisions.aspect[index]],
            self._target(self._terms[index], match, text),
            [Candidate(sense.id, sense.translation, share, sense.gloss) for share, sense in ranked],
            frame,
            self._quotes[index],
            self._found.tokens.sentence_spans[self._sentences[index]],
        )

    def _target(self, term: int, match: Match, text: str) -> Target | None:
        if term < 0 or (self._term_first[term] == match.first and self._term_end[term] == match.end):
            return None
        found = self._found
        first = self._term_first[term] + found.terms.items[term].skipped
        start, end = self._start[first], self._end[self._term_end[term] - 1]
        meaning = self._nouns.choose(found, term)
        if not meaning:
            return Target(start, end, text[start:end])
        return Target(start, end, meaning.translation, self._owner(term, meaning.translation))

    def _owner(self, term: int, translation: str) -> str:
        """フロントの対応 is 櫃檯服務. The owner must be a product feature, which leaves out 今回の and 主人の."""
        found, first = self._found, self._term_first[term]
        if term == 0 or self._term_end[term - 1] != first - 1 or found.tokens.keys[first - 1] != "の":
            return ""
        if found.tokens.keys[first - 2] == "方":  # フロントの方の対応
            return self._owner(term - 1, translation)
        meaning = self._nouns.choose(found, term - 1)
        if not meaning or meaning.aspect in ("", "overall") or set(meaning.translation) & set(translation):
            return ""
        return meaning.translation if len(meaning.translation) > 1 else f"{meaning.translation}的"
