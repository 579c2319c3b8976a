"""A statement about one occurrence of a word: a row of a gold file, a vote, or an admin's decision."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["sense", "typed", "not-opinion", "polarity", "missed"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, slots=True)
class Example:
    """`start` and `end` count within `text`, which is one sentence or more.

    | kind          | says                                     | in                   |
    |---------------|------------------------------------------|----------------------|
    | `sense`       | which candidate is right                 | `sense`              |
    | `typed`       | a translation that was not offered       | `chosen`             |
    | `not-opinion` | that the word judges nothing here        |                      |
    | `polarity`    | what the reviewer means                  | `polarity`           |
    | `missed`      | that this span is an opinion, and which  | `chosen`, `polarity` |
    """

    text: str
    start: int
    end: int
    word: str
    kind: Kind = "sense"
    sense: str | None = None
    chosen: str | None = None
    polarity: int | None = None


def by_text(examples: Iterable[Example]) -> dict[str, list[Example]]:
    grouped: dict[str, list[Example]] = {}
    for example in examples:
        grouped.setdefault(example.text, []).append(example)
    return grouped
