import io

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from engine.files import spreadsheet


def written(rows):
    file = io.BytesIO()
    spreadsheet.write_spreadsheet(file, {"意見": 10}, iter(rows))
    return openpyxl.load_workbook(file)


@given(st.text(st.characters(codec="utf-8"), min_size=1, max_size=20))
@example("=HYPERLINK(A1)")
@example("{=1+1}")
@example("0123")
@example("<r><t>&</r>")
@example("\x00\x1b\r\n\uffff")
def test_text_stays_text(text):
    cell = written([[text]]).active["A2"]
    assert (cell.data_type, unescape(cell.value)) == ("s", text)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [(0.5, 0.5), (None, None), ("a\ud83d", "a\ufffd"), ("あ" * 40_000, "あ" * 16_382 + "…")],
    ids=range(4),
)
def test_other_cells(cell, expected):
    assert written([[cell]]).active["A2"].value == expected


def test_rows_past_the_end_of_a_sheet_go_on_the_next(monkeypatch):
    monkeypatch.setattr(spreadsheet, "ROWS_PER_SHEET", 2)
    sheets = [[row[0] for row in sheet.values] for sheet in written([[1], [2], [3]])]
    assert sheets == [["意見", 1, 2], ["意見", 3]]
