"""From what a user typed about one sentence to the bare word that can be learned for every sentence."""

from engine.analysis import Opinion
from engine.japanese.forms import FILLERS
from engine.japanese.tokens import tokenise
from engine.japanese.words import Segmenter, dictionary_form
from engine.lexicon import Lexicon, Sense
from engine.opinions.frames import NEGATED
from engine.opinions.phrasing import bare, phrase

DENYING = NEGATED | {"not-too", "wish-not"}
INFLECTIONS = ("て", "た", "ます")


def meaning(typed: str, opinion: Opinion, lexicon: Lexicon) -> str:
    """不衛生 for 清潔ではない means 衛生. Learned as it was typed, it would make 清潔 mean its opposite."""
    known = {phrase(sense, opinion.frame): sense.translation for sense in _senses(opinion, lexicon)}
    known |= {candidate.translation: candidate.translation for candidate in opinion.candidates}
    known[opinion.phrase] = opinion.translation
    return known.get(typed) or bare(typed, opinion.frame)


def is_opposite(meant: str, opinion: Opinion, lexicon: Lexicon) -> bool:
    """骯髒 for 綺麗ではない has the negation inside it, where it cannot be taken off."""
    own = {sense.polarity for sense in _senses(opinion, lexicon)} - {0}
    if opinion.frame not in DENYING or len(own) != 1 or meant in (one.translation for one in opinion.candidates):
        return False
    senses = (sense for entry in lexicon for sense in entry.senses)
    return own == {-sense.polarity for sense in senses if meant in (sense.translation, *sense.synonyms.split())} - {0}


def headword(sentence: str, start: int, end: int, segmenter: Segmenter) -> str:
    """ぎとつく for ぎとついて, so that its other forms are found. What does not inflect stays as it was written."""
    tokens = tokenise(segmenter, [sentence])
    words = tokens.words
    first, stop = tokens.word_at(0, start), tokens.word_at(0, end - 1) + 1
    while first + 1 < stop < len(words) and words[stop - 1].key in FILLERS | {"居る"}:
        stop -= 1
    inflects = stop < len(words) and words[stop - 1].kind in "VA" and words[stop].key in INFLECTIONS
    return dictionary_form(words[first:stop]) if inflects and tokens.start[first] == start else sentence[start:end]


def _senses(opinion: Opinion, lexicon: Lexicon) -> list[Sense]:
    entry = lexicon.entries.get(opinion.word)
    return entry.senses if entry else []
