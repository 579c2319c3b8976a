"""Answers as JSON, one line each, for other programs."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace

import orjson

from bot.scripts import in_script, simplify, target_name
from engine.analysis import Analysis, Explanation, Opinion
from engine.summary import CommonPoint, Summary

# Legal inside a JSON string, but a terminal obeys some of these, and `str.splitlines` ends a line at others.
UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
POINTS_LISTED = 10


def review_json(analysis: Analysis, explanations: Sequence[Explanation] | None, simplified: bool) -> bytes:
    """`explanations` come out in the order of `opinions`."""
    opinions = list(map(_simplified, analysis.opinions)) if simplified else analysis.opinions
    fields: dict[str, object] = {"text": analysis.text, "opinions": opinions, "sentences": analysis.sentences}
    if explanations is not None:
        fields["explanations"] = [_explanation(explanation, simplified) for explanation in explanations]
    line = _dump(fields)
    return _escape(line) if UNSAFE.search(analysis.text) else line


def refusal_json(reason: str) -> bytes:
    """Holds the place of a review that was refused, so that lines in and lines out still pair up."""
    return _dump({"text": "", "opinions": [], "sentences": [], "error": reason})


def summary_json(summary: Summary, simplified: bool) -> bytes:
    aspects = {
        name: {
            "praise": aspect.praise,
            "complaints": aspect.complaints,
            "points": [
                _point(point, simplified) for sign in (-1, 1) for point in aspect.commonest(sign, POINTS_LISTED)
            ],
        }
        for name, aspect in summary.aspects.items()
    }
    counts = {"reviews": summary.reviews, "sentences": summary.sentences, "unread": summary.unread}
    return _escape(_dump(counts | {"aspects": aspects}))


def _point(point: CommonPoint, simplified: bool) -> dict[str, object]:
    return {
        "polarity": point.polarity,
        "target": point.target and target_name(point.target, simplified),
        "phrase": in_script(point.phrase, simplified),
        "reviews": point.reviews,
        "mentions": [asdict(mention) | {"review": mention.review + 1} for mention in point.mentions],
    }


def _explanation(explanation: Explanation, simplified: bool) -> dict[str, object]:
    related = [
        replace(word, translations=[in_script(translation, simplified) for translation in word.translations])
        for word in explanation.related
    ]
    return {"related": related, "paper_scores": explanation.paper_scores}


def _simplified(opinion: Opinion) -> Opinion:
    target = opinion.target
    if target:
        owner, group = simplify(target.owner), simplify(target.group)
        target = replace(target, translation=target_name(target.translation, True), owner=owner, group=group)
    return replace(
        opinion,
        translation=simplify(opinion.translation),
        phrase=simplify(opinion.phrase),
        target=target,
        candidates=[
            replace(candidate, translation=simplify(candidate.translation), gloss=simplify(candidate.gloss))
            for candidate in opinion.candidates
        ],
    )


def _dump(fields: object) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


def _escape(line: bytes) -> bytes:
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line.decode()).encode()
