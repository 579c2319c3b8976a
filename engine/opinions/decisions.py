"""From the reader's scores to what is claimed of each match."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, softmax
from engine.opinions.extraction import Extraction
from engine.opinions.reader import Reading
from engine.opinions.titles import in_titles

CLAIM_ABOVE = 0.35
"""How likely it must be that a word praises or complains for us to say so. A missed complaint costs more."""
PRAISE_ODDS = 1.6
"""A complaint shown as praise is the worst answer, so praise must be this much likelier than complaint."""
REVERSE_ABOVE = 0.5
"""To call plain praise a complaint is to show its opposite. Below this, that was wrong three times in four."""


@dataclass
class Decisions:
    """One item a match."""

    sense_shares: list[list[float]]
    polarity: list[int]
    judges: list[bool]
    """False where the word is no opinion at all, not even a neutral one."""
    aspect: list[int]
    target: Ints
    """A term, or -1."""


def decide(
    found: Extraction, reading: Reading, sense_shares: Floats, verdict_scores: Floats, aspect_scores: Floats
) -> Decisions:
    nothing, neutral, praise, complaint = softmax(verdict_scores).T * ~in_titles(found)
    polarity = np.where(praise > PRAISE_ODDS * complaint, 1, -1) * (praise + complaint > CLAIM_ABOVE)
    # Leaning to complaints must not invent them: a word that is likelier praise, but not clearly, claims nothing.
    polarity[(polarity < 0) & (praise > complaint)] = 0
    polarity[(polarity < 0) & (complaint < REVERSE_ABOVE) & reading.reads_as_praise(sense_shares)] = 0
    target = reading.nouns[np.arange(len(polarity)), reading.target_shares.argmax(axis=1)]
    return Decisions(
        sense_shares.astype(np.float64).round(3).tolist(),
        polarity.tolist(),
        ((polarity != 0) | (neutral > nothing)).tolist(),
        aspect_scores.argmax(axis=1).tolist(),
        target,
    )
