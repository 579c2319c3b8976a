"""What a headword is matched by: the keys of its words, less those that vary with the sentence."""

from pathlib import Path

import orjson

from engine.japanese.words import Segmenter

EXACT = "="
"""A headword that starts with this matches only its own spelling: =あつい does not match 厚い."""

HONORIFIC = "御"
FILLERS = frozenset([HONORIFIC, "が", "は", "も", "を", "の", "て", "ます", "です", "た", "だ"])
"""お湯が出ない and 湯も出ませんでした are one phrase without these."""


class Forms:
    """Tokenising every headword would double the time to start, so a build notes their keys.

    A headword added since is tokenised here, which lets an edit work at once.
    """

    def __init__(self, segmenter: Segmenter, data: Path) -> None:
        self._segmenter = segmenter
        self.path = data / "built" / "forms.json"
        self.noted: dict[str, str] = orjson.loads(self.path.read_bytes()) if self.path.exists() else {}

    def keys(self, form: str) -> list[str]:
        """Empty where only the spelling can be trusted: alone, the noun 得 is read as the verb 得る."""
        if form not in self.noted:
            words = [] if form.startswith(EXACT) else self._segmenter.words(form)
            misread = len(words) == 1 and words[0].base != words[0].surface
            self.noted[form] = "" if misread else " ".join(word.key for word in words if word.key not in FILLERS)
        return self.noted[form].split()
