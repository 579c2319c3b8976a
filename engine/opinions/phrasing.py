"""From a sense and its frame to what the reader sees: 乾淨 and `not-very` make 不太乾淨."""

import re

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

_DEGREE = "(?:很|非常|十分|相當|有點)?"
_DENIAL = "(?:一點[也都]|完全|並)?(?:不(?!錯)(?:至於|會|是|算)?(?:太|夠|怎麼|那麼)?|沒有?|無(?![法聊趣禮]))"
_WORDING = {
    **dict.fromkeys([*NEGATED, "not-too"], _DENIAL),
    **dict.fromkeys(["if-had", "if-gone", "if-changed"], "(?:.*的話)?[就會]?更?"),
    "rather": "偏",
    "too": "太|過於",
    "compared": "比較",
    "must": "必須",
    "wish": "(?:希望)?(?:可以|能)?[再更]?",
    "wish-not": f"(?:希望)?(?:不要|別|{_DENIAL})",
}
"""What `phrase` puts before a word, with the other ways in which people say the same."""
_ENDINGS = {"wish": "一點|一些", "too": "了"}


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


def bare(wording: str, frame: str) -> str:
    """The inverse of `phrase`, for what a user typed: 不太衛生 in a negated frame is 衛生, and 很髒 in any is 髒."""
    pattern = f"{_DEGREE}(?:{_WORDING.get(frame, '')})?{_DEGREE}(.+?)(?:{_ENDINGS.get(frame, '')})?"
    found = re.fullmatch(pattern, wording)
    return found[1] if found else wording


def typed_sense(translation: str, polarity: int) -> Sense:
    """A translation that a user typed. Nothing is known of its grammar, so it takes no adverb but 不."""
    denial = "" if translation.startswith(_NEGATIVE_STARTS) else "沒" if translation.startswith("有") else "不"
    negated = denial + translation
    return Sense(TYPED + translation, polarity, False, translation, negated, gloss="使用者提供")
