"""Finds a table's header, if it has one. What stands above it is a title."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.files import wording

Row = dict[int, str]
"""The cells that hold anything, by their position from 0."""

HEADER_WITHIN = 20


class Header(NamedTuple):
    cells: Row
    end: int
    """The index of the first row of data."""
    is_sure: bool = True
    """If not, the row could as well be the first of the reviews."""

    def is_sure_at(self, position: int) -> bool:
        """Even beside a familiar heading, 最高 may be a review."""
        cell = self.cells.get(position)
        return cell is None or (self.is_sure and not _is_a_review(cell))


def find_header(rows: Sequence[Row]) -> Header:
    top = rows[:HEADER_WITHIN]
    width = max(map(len, top), default=0)
    wide = [index for index, row in enumerate(top) if len(row) * 2 > width]
    return _familiar(top, wide) or _unfamiliar(top, wide, width) or Header({}, 0)


def _familiar(top: Sequence[Row], wide: list[int]) -> Header | None:
    """The row with a heading for reviews; of two together, the lower. No review is passed over as a title."""
    found = None
    for index in wide:
        cells = top[index].values()
        has_review = any(map(_is_a_review, cells))
        if _is_labels(top[index]) and any(map(wording.is_review_heading, cells)) and not (found and has_review):
            found = Header(top[index], index + 1)
        elif found or has_review:
            break
    return found


def _unfamiliar(top: Sequence[Row], wide: list[int], width: int) -> Header | None:
    """A row of bare nouns is surely a header only if it has a heading that we know, or stands above numbers."""
    for index in wide:
        row = top[index]
        if _is_labels(row):
            is_terse = all(wording.is_bare_noun(cell) or wording.QUESTION.search(cell) for cell in row.values())
            has_sign = any(
                wording.is_other_heading(cell) or _are_numbers(top[index + 1 :], position)
                for position, cell in row.items()
            )
            if is_terse or has_sign:
                return Header(row, index + 1, is_sure=is_terse and has_sign)
        # A title such as 作成日, 2024/1/2 can be nearly as wide as the table.
        if len(row) == width or any(map(wording.HIRAGANA.search, row.values())):
            break
    return None


def _are_numbers(rows: Sequence[Row], position: int) -> bool:
    cells = [row[position] for row in rows if position in row]
    return bool(cells) and all(map(wording.NUMBER.fullmatch, cells))


def _is_labels(row: Row) -> bool:
    return not any(
        wording.NUMBER.fullmatch(cell) or (wording.SENTENCE.search(cell) and not wording.QUESTION.search(cell))
        for cell in row.values()
    )


def _is_a_review(cell: str) -> bool:
    """Not a survey's question, nor a title such as 口コミをまとめました。"""
    is_title = len(cell) <= wording.LONGEST_HEADING and wording.ABOUT_REVIEWS.search(cell)
    return wording.reads_as_review(cell) and not is_title and not wording.QUESTION.search(cell)
