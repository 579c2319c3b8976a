"""From a sense and its frame to what the reader sees: 乾淨 and `not-very` make 不太乾淨."""

from engine.lexicon import TYPED, Sense
from engine.opinions.frames import AFFIRMED, NEGATED

_GRADED = {
    "very": "非常{}",
    "bit": "有點{}",
    "rather": "偏{}",
    "too": "太{}",
    "not-very": "不太{}",
    "not-at-all": "一點也不{}",
    "not-too": "不會太{}",
    "lacking": "不夠{}",
    "compared": "比較{}",
    "wish": "希望再{}一點",
    "if-had": "有的話會更{}",
    "if-gone": "沒有的話會更{}",
    "if-changed": "改善的話會更{}",
}
_UNGRADED = {
    "not-too": "不至於{}",
    "wish": "希望{}",
    "if-had": "有的話就{}",
    "if-gone": "沒有的話就{}",
    "if-changed": "改善的話就{}",
}
_HAVING = {"bit": "有點{}", "not-at-all": "完全沒有{}"}
"""For a translation such as 有壓迫感, less its 有."""
_NEGATIVE_STARTS = ("不", "沒", "無")


def settle_frame(frame: str, sense: Sense, polarity: int) -> str:
    """The frame that agrees with the polarity, which was read from more of the sentence than the frame was."""
    if frame.startswith("if-") and not polarity < 0 < sense.polarity:
        return "plain"  # 夜になると綺麗 asks for nothing
    if frame == "wish" and (polarity >= 0 or sense.polarity < 0):
        return "plain"  # 朝食はもっと美味しかった
    if frame == "wish-not" and (polarity >= 0 or sense.polarity > 0):
        return "not"
    if frame in NEGATED and polarity == sense.polarity > 0:
        return "plain"  # こんなに広いとは思わなかった
    if frame in AFFIRMED and polarity < 0 < sense.polarity:
        return "lacking"  # 美味しいと聞いていたのに
    if frame == "too" and polarity > 0:
        return "very"  # 美味しすぎる
    return frame


def phrase(sense: Sense, frame: str) -> str:
    word = sense.translation
    if frame == "plain":
        return word
    if frame == "must":
        return f"必須{word}" if sense.polarity >= 0 else word
    if frame == "wish-not":
        return f"希望{sense.negated}"
    if sense.gradable and word.startswith("有") and frame in _HAVING:
        return _HAVING[frame].format(word[1:])
    # 不方便 takes 非常 and 有點, but 不太不方便 is not Chinese.
    graded = sense.gradable and not (word.startswith(_NEGATIVE_STARTS) and frame in NEGATED)
    template = (_GRADED if graded else _UNGRADED).get(frame)
    if template:
        return template.format(word)
    return sense.negated if frame in NEGATED else word


def typed_sense(translation: str, polarity: int) -> Sense:
    """A translation that a user typed. Nothing is known of its grammar, so it takes no adverb but 不."""
    denial = "" if translation.startswith(_NEGATIVE_STARTS) else "沒" if translation.startswith("有") else "不"
    negated = denial + translation
    return Sense(TYPED + translation, polarity, False, translation, negated, gloss="使用者提供")
