"""Writes an XLSX workbook row by row. Only the packed file is held in memory."""

import io
import traceback
from collections.abc import Iterable, Mapping, Sequence
from tempfile import TemporaryDirectory
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from engine.files.lines import replace_surrogates

Cell = str | float | None

ROWS_PER_SHEET = 1_048_575
"""Excel's limit, less the header."""
LONGEST_CELL = 32_767 // 2
"""Excel's limit counts an emoji twice."""


def write_spreadsheet(file: BinaryIO, widths: Mapping[str, int], rows: Iterable[Sequence[Cell]]) -> None:
    """`widths` gives each column's heading and its width in characters. Text never becomes a formula or a link."""
    packed = io.BytesIO()  # on a full disk, XlsxWriter would leave its archive open on the file
    try:
        _pack(packed, widths, rows)
    except FileCreateError as error:
        (cause,) = error.args
        traceback.clear_frames(cause.__traceback__)  # closes that archive now, while it still can be closed
        raise cause from None
    file.write(packed.getbuffer())


def _pack(file: BinaryIO, widths: Mapping[str, int], rows: Iterable[Sequence[Cell]]) -> None:
    # XlsxWriter spools rows to files, which hold users' text and would outlive an error.
    with TemporaryDirectory() as spool, Workbook(file, {"constant_memory": True, "tmpdir": spool}) as workbook:
        sheet = _add_sheet(workbook, widths)
        last = 0
        for row in rows:
            if last == ROWS_PER_SHEET:
                sheet, last = _add_sheet(workbook, widths), 0
            last += 1
            for position, cell in enumerate(row):
                if isinstance(cell, str):
                    _write_text(sheet, last, position, cell)
                elif cell is not None:
                    sheet.write_number(last, position, cell)
        sheet.autofilter(0, 0, last, len(widths) - 1)


def _add_sheet(workbook: Workbook, widths: Mapping[str, int]) -> Worksheet:
    sheet = workbook.add_worksheet()
    bold = workbook.add_format({"bold": True})
    for position, (heading, width) in enumerate(widths.items()):
        sheet.set_column(position, position, width)
        sheet.write_string(0, position, heading, bold)
    sheet.freeze_panes(1, 0)
    return sheet


def _write_text(sheet: Worksheet, row: int, position: int, text: str) -> None:
    if len(text) > LONGEST_CELL:
        text = text[: LONGEST_CELL - 1] + "…"
    text = replace_surrogates(text)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup and copy it into the XML unescaped.
        sheet.write_rich_string(row, position, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, position, text)
