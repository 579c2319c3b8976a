"""Buttons and their callback data: an action and a few whole numbers, such as `word:12:4`.

The data holds all that a tap needs, so buttons outlive restarts. A client can send any data at all, so every
handler looks its numbers up under the tapping user or chat.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

DATA = re.compile(r"([a-z_]+)((?::-?[0-9]{1,18}){0,8})")


class Action(StrEnum):
    """Old messages carry these names: never reuse one for something else."""

    PAGE = auto()
    UNREAD = auto()
    WORD = auto()
    BACK = auto()
    WHY = auto()
    SENSE = auto()
    POLARITY = auto()
    NOT_OPINION = auto()
    WITHDRAW = auto()
    CONFIRM = auto()
    TYPE = auto()
    MISSED = auto()
    MISSED_POLARITY = auto()
    CANCEL = auto()

    COLLECTIONS = auto()
    SUMMARY = auto()
    ASPECT = auto()
    SHEET = auto()
    COLLECT = auto()
    ASK_DELETE = auto()
    DELETE = auto()
    PICK = auto()
    COMPARE = auto()
    COLUMN = auto()
    FORGET = auto()

    ITEM = auto()
    APPROVE = auto()
    REJECT = auto()
    KEEP = auto()
    SKIP = auto()
    DECISIONS = auto()
    VOTERS = auto()
    BLOCK = auto()
    UNBLOCK = auto()


class Button(NamedTuple):
    label: str
    """Markup, as in `bot.markup`."""
    data: str


@dataclass(slots=True)
class View:
    """A message as it should look."""

    text: str
    keyboard: list[list[Button]] = field(default_factory=list)


def button(label: str, action: Action, *numbers: int) -> Button:
    return Button(label, ":".join([action, *map(str, numbers)]))


def parse(data: str) -> tuple[Action, list[int]] | None:
    match = DATA.fullmatch(data)
    if not match or match[1].upper() not in Action.__members__:
        return None
    return Action(match[1]), [int(number) for number in match[2].split(":")[1:]]


def in_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def pager(page: int, pages: int, action: Action, *numbers: int) -> list[Button]:
    """The page to turn to comes after `numbers`."""
    turns = (("◀️ 上一頁", page - 1), ("下一頁 ▶️", page + 1))
    return [button(label, action, *numbers, target) for label, target in turns if 0 <= target < pages]
