"""How a sentence wraps an opinion word: negation, degree and wish.

Each word of `data/grammar.tsv` has a role, written here as a letter, so that a construction is a regular
expression. These rules see only the word's own clause; the reader's network has the last word on polarity.
"""

import re
from pathlib import Path
from typing import Literal, get_args

from engine.datafiles import read_table
from engine.japanese.tokens import Tokens

Frame = Literal[
    "plain", "very", "bit", "too", "not", "not-very", "not-at-all", "not-too",
    "wish", "wish-not", "if-had", "if-gone", "if-changed", "must", "rather",
]  # fmt: skip
FRAMES: tuple[Frame, ...] = get_args(Frame)
"""Those that are read off a clause. `lacking` and `compared` come later, once the polarity is known."""
AFFIRMED: frozenset[str] = frozenset(["plain", "very", "bit", "rather"])
NEGATED: frozenset[str] = frozenset(["not", "not-very", "not-at-all", "lacking"])

LETTERS = {
    "glue": "-", "te": "t", "if": "i", "question": "?",
    "not": "n", "lack": "l", "hard": "h", "too": "o", "want": "w", "tai": "y",
    "do": "d", "passive": "p", "be": "b", "favour": "f", "can": "c", "say": "s", "may": "m",
    "very": "V", "bit": "B", "not-very": "Q", "at-all": "Z", "more": "M",
    # These count only in the contexts below.
    "copula": "a", "ni": "u", "no": "e", "to": "q", "already": "A", "side": "j",
}  # fmt: skip
_IN_CONTEXT = (
    (re.compile("e[au](?![-nb])"), "__"),  # ので and のに end the clause: 暗いので見えない
    (re.compile("(?<=[fbc])q(?![-s])"), "i"),  # もらえると is "if", whatever MeCab says
    (re.compile("(?<=[-nk])j(?=-)"), "i"),  # 直した方が良い, 広い方が良い
    (re.compile("(?:(?<=k)|(?<=k-))_(?=a-?b?-?n)"), "-"),  # 大きい部屋ではない denies the size, not the room
    (re.compile("(?:(?<=qs)|(?<=qstb))i"), "_"),  # 安いと思ったら高かった sets no condition
    (re.compile("AB"), "MB"),  # もう少し
)
_OTHERWISE = str.maketrans("aueqAjk", "----___")

# て continues the predicate in 掃除されていない, but opens another in 狭くてできない.
_TAIL = re.compile(r"(?:[-nldpbfcsoQZ]|(?<=s)h|t(?=-?[bfnwQZ])|(?<=[-t])[VBM]+(?=-?[nl]))*+")
_WISH_AFTER = re.compile(r"(?:[-t]*w|(?<=f)y)(-*n(?!-*\?))?")  # 直してほしい, 直していただきたい, 置くべきではない
_RHETORICAL = re.compile(r"(?<![bdpct])n-*\?")  # 高いのではないか says that it is dear
_INVITED = re.compile(r"f-*n-*\?")  # 直してもらえませんか
_OBLIGATION = re.compile(r"[it]-*[dm]-*n")  # 歩かなければならない
_CONDITION = re.compile(r"(?:(b)|(n))?-*i[-,VM]*$")
_DEGREE = re.compile(r"(?:MB?|[VBQZ])[-,]{0,2}$")
_DENIED = re.compile(r"[-_]{1,6}[-dbcps]*[nl]")
_LOOK_BACK = 6


class Grammar:
    def __init__(self, data: Path) -> None:
        rows = read_table(data / "grammar.tsv", ("role", "keys"))
        self._letters = {key: LETTERS[role] for role, keys in rows for key in keys.split()} | {"、": ",", "$": "$"}

    def roles(self, tokens: Tokens) -> str:
        """A letter for each word; _ for one with no role."""
        unlisted = re.sub("[^A]", "_", tokens.kinds).replace("A", "k")  # k, an adjective, too counts only in context
        roles = "".join(map(self._letters.get, tokens.keys, unlisted))
        for pattern, letters in _IN_CONTEXT:
            roles = pattern.sub(letters, roles)
        return roles.translate(_OTHERWISE)


def is_denied(roles: str, stop: int) -> bool:
    """Whether what the word qualifies is negated: 綺麗な部屋ではない, 変な臭いもなく."""
    return bool(_DENIED.match(roles, stop))


def read_frame(roles: str, first: int, end: int) -> tuple[Frame, int]:
    """The frame of the words [first, end), and where their predicate ends."""
    found = _TAIL.match(roles, end)
    assert found, "the pattern matches the empty string"
    tail, stop = found[0], found.end()
    before = roles[max(0, first - _LOOK_BACK) : first].rpartition("$")[2]
    degree = _DEGREE.search(before)
    adverb = degree[0][0] if degree else ""
    negations = tail.count("n") + tail.count("l") + tail.count("h") - bool(_RHETORICAL.search(roles, end, stop + 1))

    if wish := _WISH_AFTER.match(roles, stop):
        return "wish-not" if (negations + bool(wish[1])) % 2 else "wish", wish.end()
    if _INVITED.search(roles, end, stop + 1):
        return "wish", stop + 1
    if negations % 2:
        if must := _OBLIGATION.match(roles, stop):
            return "must", must.end()
        if roles[stop] == "i":  # 臭いがなければ
            return "wish-not", stop + 1
        if "o" in tail[: tail.find("n")]:  # 硬すぎず
            return "not-too", stop
        return "not-at-all" if "Z" in before + tail else "not-very" if "Q" in before + tail else "not", stop
    if condition := _CONDITION.search(before):  # 棚があれば良かった
        return "if-had" if condition[1] else "if-gone" if condition[2] else "if-changed", stop
    if adverb == "M" or roles[stop] == "i":  # もっと安く, 広ければ
        return "wish", stop
    if "o" in tail or before.endswith("Q--"):  # 狭すぎる, あまりにも狭い
        return "too", stop
    return "very" if adverb == "V" else "bit" if adverb == "B" else "plain", stop
