"""What parallel reviews suggest adding to our own lexicon: words that it lacks, and translations of those it has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import opencc

from engine.japanese.forms import EXACT
from engine.lexicon import COLUMNS, Entry
from engine.projection.classification import VOTES
from engine.projection.languages import Japanese, Language
from engine.projection.opinion_words import OpinionWords
from engine.projection.projector import Pair, Projected, Projector
from engine.projection.word_alignment import align


class Proposal(NamedTuple):
    word: str
    polarity: int
    translations: list[str]
    """In Traditional characters, best first."""
    links: float
    is_new_word: bool


def propose(
    pairs: Sequence[Pair], chinese: OpinionWords, entries: Sequence[Entry], progress: bool = False
) -> list[Proposal]:
    """From Chinese-to-Japanese pairs, a Chinese opinion lexicon and our entries. The most frequent come first."""
    japanese = Japanese()
    ours = {form.removeprefix(EXACT): entry for entry in entries for form in entry.forms[1:]}
    ours |= {entry.word: entry for entry in entries}
    # Each spelling is "labelled" with its headword, so that a Chinese word goes to the entry with most links to it.
    known = OpinionWords([(form, entry.word) for form, entry in ours.items()], japanese)

    into_japanese = _project(pairs, chinese, japanese, progress)
    proposals = [
        Proposal(row.word, VOTES[row.label], row.sources, row.count, is_new_word=True)
        for row in into_japanese
        if row.word not in ours and not all(entry for _, entry in known.find(japanese.words(row.word)))
    ]
    turned = [Pair(pair.target, pair.source, pair.subset) for pair in pairs]
    proposals += _new_translations(_project(turned, known, chinese.language, progress), ours)
    return sorted(proposals, key=lambda proposal: -round(proposal.links, 1))


def format_proposals(proposals: Sequence[Proposal]) -> str:
    """Rows of a lexicon file. The sense id says which kind each is; the grade and the negation are guesses."""
    lines = ["\t".join(COLUMNS)]
    seen: Counter[str] = Counter()
    for word, polarity, (translation, *synonyms), _, is_new_word in proposals:
        seen[word] += 1
        sense = "new-word" if is_new_word else f"new-translation-{seen[word]}"
        negated = f"不會{translation}" if polarity < 0 else f"不{translation}"
        fields = [word, sense, str(polarity), "n", translation, negated, " ".join(synonyms)]
        lines.append("\t".join(fields + [""] * (len(COLUMNS) - len(fields))))
    return "\n".join(lines) + "\n"


def _project(pairs: Sequence[Pair], lexicon: OpinionWords, language: Language, progress: bool) -> list[Projected]:
    projector = Projector(pairs, lexicon, language, progress)
    return projector.project(align(projector.source, projector.target, progress))


def _new_translations(into_chinese: Sequence[Projected], ours: dict[str, Entry]) -> Iterator[Proposal]:
    to_taiwan = opencc.OpenCC("s2twp").convert
    for row in into_chinese:
        entry, translation = ours[row.label], to_taiwan(row.word)
        listed = {word for sense in entry.senses for word in (sense.translation, *sense.synonyms.split())}
        if not any(word in translation or translation in word for word in listed):  # 很小 adds nothing to 小
            yield Proposal(entry.word, entry.senses[0].polarity, [translation], row.count, is_new_word=False)
