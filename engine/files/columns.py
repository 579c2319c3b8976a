"""Finds the column that holds the reviews, and asks where a guess could lose some."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.files import wording
from engine.files.errors import AmbiguousColumnError, AmbiguousHeaderError, NoReviewsError
from engine.files.header import Row, find_header
from engine.files.wording import fold

PREVIEW_LENGTH = 12


@dataclass(slots=True)
class Column:
    """A column's cells below the header, by row. `heading` is empty where there is none."""

    sheet: str
    position: int
    heading: str
    cells: dict[int, str]
    heading_is_sure: bool

    @property
    def label(self) -> str:
        """What a person can tell the column by: its heading, or else its number and first words."""
        first = next(iter(self.cells.values()))
        return " ".join((self.heading or f"{self.position + 1}: {first[:PREVIEW_LENGTH]}").split())

    @property
    def is_one_name(self) -> bool:
        """A hotel's name, repeated down the table, may have hiragana too: さくら荘."""
        first, *others = self.cells.values()
        return set(others) == {first} and not wording.reads_as_review(first)

    def often(self, test: Callable[[str], object]) -> bool:
        return sum(1 for cell in self.cells.values() if test(cell)) * 4 > len(self.cells)

    def headless(self) -> "Column":
        return replace(self, heading="", cells={-1: self.heading} | self.cells, heading_is_sure=True)


def choose_reviews(sheets: Mapping[str, Sequence[Row]], wanted: str | None) -> list[str]:
    """The cells of the only column that looks like reviews, or of those that `wanted` lists, with + between them."""
    columns = _name([column for sheet, rows in sheets.items() for column in _split(sheet, rows)])
    if wanted is None or not columns:
        return _join([_guess(columns)])
    for column in columns.values():
        if not column.heading_is_sure and column.headless().label == wanted:
            return _join([column.headless()])
    parts = [wanted] if _matching(columns, wanted) else wanted.split("+")
    return _join([_pick(columns, part) for part in parts])


def _guess(columns: Mapping[str, Column]) -> Column:
    names = _likely(columns)
    if not names:
        listed = f" in its columns {', '.join(map(repr, columns))}" if columns else ""
        raise NoReviewsError(f"the file holds no Japanese reviews{listed}")
    return _only(columns, names, is_named=False)


def _only(columns: Mapping[str, Column], names: list[str], is_named: bool) -> Column:
    """Whoever names a column by its first cell has said that the cell is a heading."""
    if len(names) > 1:
        raise AmbiguousColumnError(names)
    column = columns[names[0]]
    if not column.heading_is_sure and not is_named:
        raise AmbiguousHeaderError([names[0], column.headless().label])
    return column


def _likely(columns: Mapping[str, Column]) -> list[str]:
    """A familiar heading does not hide the reviews beside it: 良かった点 may stand next to 気になった点."""
    japanese = {
        name: column
        for name, column in columns.items()
        if wording.has_japanese(column.cells.values()) and not wording.is_other_heading(column.heading)
    }
    headed = [name for name, column in japanese.items() if wording.is_review_heading(column.heading)]
    varied = [name for name, column in japanese.items() if name in headed or not column.is_one_name]
    prose = [name for name in varied if columns[name].often(wording.HIRAGANA.search)]
    plain = [name for name in varied if _plainly_reviews(columns[name], name in headed)]
    return plain or prose or headed or varied


def _plainly_reviews(column: Column, is_headed: bool) -> bool:
    """Japanese sentences need hiragana, which ratings and Chinese lack. A lone cell with no heading is a note."""
    is_note = not column.heading and len(column.cells) == 1
    if is_note or not any(map(wording.HIRAGANA.search, column.cells.values())):
        return False
    return is_headed or column.often(wording.reads_as_review)


def _pick(columns: Mapping[str, Column], wanted: str) -> Column:
    names = _matching(columns, wanted)
    if not names:
        raise NoReviewsError(f"no column {wanted!r} holds anything; there are {', '.join(map(repr, columns))}")
    return _only(columns, names, is_named=not fold(wanted).isdigit() or wanted in columns)


def _matching(columns: Mapping[str, Column], wanted: str) -> list[str]:
    if wanted in columns:
        return [wanted]
    folded = fold(wanted)
    named = [name for name, column in columns.items() if folded in (fold(name), fold(column.heading or name))]
    return named or [name for name, column in columns.items() if folded == str(column.position + 1)]


def _join(columns: Sequence[Column]) -> list[str]:
    """The cells of one row make one review, a line each. Sheets follow each other."""
    sheets: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for column in columns:
        for row, cell in column.cells.items():
            sheets[column.sheet][row].append(cell)
    return ["\n".join(rows[row]) for rows in sheets.values() for row in sorted(rows)]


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
    header = find_header(rows)
    cells: dict[int, dict[int, str]] = defaultdict(dict)
    for index, row in enumerate(rows[header.end :]):
        if row != header.cells or not header.is_sure:  # tables that were pasted together repeat it
            for position, cell in row.items():
                cells[position][index] = cell
    return [
        Column(sheet, position, header.cells.get(position, ""), column, header.is_sure_at(position))
        for position, column in sorted(cells.items())
    ]
