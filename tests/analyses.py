"""Analyses built by hand, for tests of what is done with them."""

from engine.analysis import Analysis, Candidate, Opinion, Target


def said(sentence, phrase, polarity, target=None, aspect="overall", *, translation=None, runner_up=None, word="綺麗"):
    """One sentence with one opinion, which spans all of it."""
    translation = translation or phrase
    confidence = 0.6 if runner_up else 1.0
    candidates = [Candidate("first", translation, confidence, "說明")]
    if runner_up:
        candidates.append(Candidate("second", runner_up, 0.4, "說明"))

    def place(start):
        span = (start, start + len(sentence))
        noun = Target(start, start + 1, target) if target else None
        return Opinion(
            *span,
            word,
            "first",
            translation,
            phrase,
            polarity,
            confidence,
            aspect,
            noun,
            candidates,
            "plain",
            span,
            span,
        )

    return sentence, place


def review(*sentences):
    """Each sentence comes from `said`, or is a string that holds no opinion."""
    analysis = Analysis("", [], [])
    for sentence in sentences:
        text, place = (sentence, None) if isinstance(sentence, str) else sentence
        if place:
            analysis.opinions.append(place(len(analysis.text)))
        analysis.sentences.append((len(analysis.text), len(analysis.text) + len(text)))
        analysis.text += text
    return analysis


DIRTY_BATH = said("お風呂は綺麗ではない。", "不乾淨", -1, "浴室", "cleanliness", translation="乾淨")
FINE_VIEW = said("夜景が綺麗。", "漂亮", 1, "夜景", "room")
TASTY = said("朝食が美味しい。", "好吃", 1, "早餐", "meal", word="美味しい")
VERY_TASTY = said("朝食がとても美味しい。", "非常好吃", 1, "早餐", "meal", translation="好吃", word="美味しい")
COLD_SOUP = said("味噌汁が冷たい。", "冷掉了", -1, "味噌湯", "meal", word="冷たい")
EARLY = said("早い時間に着いた。", "早", 0, "時間", word="早い")
