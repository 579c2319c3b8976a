"""Finds a table's header, and the column that holds the reviews."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.files.errors import AmbiguousColumnError, NoReviewsError

Row = dict[int, str]
"""The cells that hold anything, by their position from 0."""

HEADER_WITHIN = 20
LONGEST_HEADING = 40
PREVIEW_LENGTH = 12

REVIEW_HEADING = re.compile(
    r"(\w+[ _-])?(reviews?|comments?|feedback|text|body|content|opinions?|pros|cons)([ _-]?(text|body|content|ja|jp))?"
    r"|[^ぁ-ん]{0,8}[のごお]?(口コミ|クチコミ|くちこみ|レビュー|コメント|感想|意見|本文|お客様の声|テキスト|評論|评论|評價|评价|評語|留言|心得|原文)"
    r"(本文|内容|內容|文)?|(投稿|評價|评价)?(内容|內容)|(良|よ|悪|わる)(い|かった)(点|ところ)"
)
REMARK = re.compile(r"\s*\(.*\)$")
HIRAGANA = re.compile("[ぁ-ん]")
JAPANESE = re.compile("[ぁ-んァ-ヶｦ-ﾟ一-鿿]")
NUMBER = re.compile(r"[\d\s.,:/年月日T+-]+")
SENTENCE = re.compile(r"[。！!]|(です|ます|でした|ました|ません|かった|ない)$")
QUESTION = re.compile(r"(ください|下さい|[でま]すか|でしたか)[。？?]?$")
"""A survey's export has its questions for headings."""
ABOUT_REVIEWS = re.compile("口コミ|クチコミ|レビュー|お客様の声|評論|review", re.IGNORECASE)


@dataclass(slots=True)
class Column:
    """A column's cells below the header. `heading` is empty where there is none."""

    sheet: str
    position: int
    heading: str
    cells: list[str]

    @property
    def label(self) -> str:
        """What a person can tell the column by: its heading, or else its number and first words."""
        return " ".join((self.heading or f"{self.position + 1}: {self.cells[0][:PREVIEW_LENGTH]}").split())

    @property
    def is_prose(self) -> bool:
        """Japanese sentences need hiragana. Names, dates and Chinese mostly have none."""
        return sum(1 for cell in self.cells if HIRAGANA.search(cell)) * 4 > len(self.cells)

    @property
    def is_one_name(self) -> bool:
        """A hotel's name, repeated down the table, may have hiragana too: さくら荘."""
        return len(self.cells) > 1 and len(set(self.cells)) == 1 and not SENTENCE.search(self.cells[0])


def is_review_heading(cell: str) -> bool:
    return len(cell) <= LONGEST_HEADING and REVIEW_HEADING.fullmatch(REMARK.sub("", _fold(cell))) is not None


def has_japanese(cells: Iterable[str]) -> bool:
    return any(map(JAPANESE.search, cells))


def choose_column(sheets: Mapping[str, Sequence[Row]], wanted: str | None) -> list[str]:
    """The cells of the column that `wanted` names or numbers, or else of the only one that looks like reviews."""
    columns = _name([column for sheet, rows in sheets.items() for column in _split(sheet, rows)])
    names = _likely(columns) if wanted is None else _matching(columns, wanted)
    if len(names) > 1:
        raise AmbiguousColumnError(names)
    if names:
        return columns[names[0]].cells
    if wanted is None or not columns:
        raise NoReviewsError("the file holds no Japanese reviews")
    raise NoReviewsError(f"no column {wanted!r} holds anything; there are {', '.join(map(repr, columns))}")


def _likely(columns: Mapping[str, Column]) -> list[str]:
    japanese = [name for name, column in columns.items() if has_japanese(column.cells)]
    prose = [name for name in japanese if columns[name].is_prose]
    headed = [name for name in japanese if is_review_heading(columns[name].heading)]
    if len(columns) > 1 or any(column.heading for column in columns.values()):
        prose, japanese = ([name for name in names if not columns[name].is_one_name] for names in (prose, japanese))
    return [name for name in headed if columns[name].is_prose] or prose or headed or japanese


def _matching(columns: Mapping[str, Column], wanted: str) -> list[str]:
    if wanted in columns:
        return [wanted]
    folded = _fold(wanted)
    named = [name for name, column in columns.items() if folded in (_fold(name), _fold(column.heading))]
    return named or [name for name, column in columns.items() if folded == str(column.position + 1)]


def _name(columns: Sequence[Column]) -> dict[str, Column]:
    """Gives every column a name of its own, with the sheet and the number only where they are needed."""
    several_sheets = len({column.sheet for column in columns}) > 1
    labels = [f"{column.sheet}!{column.label}" if several_sheets else column.label for column in columns]
    uses = Counter(labels)
    return {
        label if uses[label] == 1 else f"{label} ({column.position + 1})": column
        for label, column in zip(labels, columns, strict=True)
    }


def _split(sheet: str, rows: Sequence[Row]) -> list[Column]:
    header, start = _find_header(rows)
    cells = defaultdict(list)
    for row in rows[start:]:
        if row != header:  # tables that were pasted together repeat it
            for position, cell in row.items():
                cells[position].append(cell)
    return [Column(sheet, position, header.get(position, ""), cells[position]) for position in sorted(cells)]


def _find_header(rows: Sequence[Row]) -> tuple[Row, int]:
    """The header, if there is one, and the index of the first row of data. What stands above is a title."""
    top = rows[:HEADER_WITHIN]
    width = max(map(len, top), default=0)
    wide = [index for index, row in enumerate(top) if len(row) * 2 > width]
    header = None
    for index in wide:
        cells = top[index].values()
        if _is_labels(top[index]) and any(map(is_review_heading, cells)):
            header = index
        elif header is not None or any(map(_is_a_review, cells)):
            break
    if header is None and width > 1:
        # A title such as 作成日, 2024/1/2 can be nearly as wide as the table.
        first = next(
            index for index in wide if len(top[index]) == width or any(map(HIRAGANA.search, top[index].values()))
        )
        header = next((index for index in (wide[0], first) if _heads(top[index], top[index + 1 :])), None)
    return ({}, 0) if header is None else (top[header], header + 1)


def _is_a_review(cell: str) -> bool:
    """A sentence, unless it is a title: 口コミをまとめました。"""
    return bool(SENTENCE.search(cell)) and not (len(cell) <= LONGEST_HEADING and ABOUT_REVIEWS.search(cell))


def _is_labels(row: Row) -> bool:
    return not any(
        NUMBER.fullmatch(cell) or (SENTENCE.search(cell) and not QUESTION.search(cell)) for cell in row.values()
    )


def _heads(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of unfamiliar words is a header. A short review such as 部屋が綺麗 must not pass for one."""
    above_numbers = any(NUMBER.fullmatch(other.get(position, "")) for other in below for position in row)
    has_prose = any(HIRAGANA.search(cell) or len(cell) > LONGEST_HEADING for cell in row.values())
    return _is_labels(row) and (above_numbers or not has_prose)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()
