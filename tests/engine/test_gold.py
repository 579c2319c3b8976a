import csv
import io
import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.example import Example
from engine.files.safe_cells import protect_cell
from engine.gold import read_gold

ROW = {"text": "お風呂は綺麗ではない", "start": 4, "end": 6, "word": "綺麗", "sense": "clean"}
EXAMPLE = Example(**ROW)


def as_jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_csv(rows, delimiter=","):
    output = io.StringIO()
    writer = csv.DictWriter(output, list({name: None for row in rows for name in row}), delimiter=delimiter)
    writer.writeheader()
    writer.writerows({k: protect_cell(v) if isinstance(v, str) else v for k, v in row.items()} for row in rows)
    return output.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("gold") / "gold"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_gold(path)

    return read


@pytest.mark.parametrize("write", [as_jsonl, as_csv, lambda rows: "題名\n\n" + as_csv(rows * 1, ";")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_formats_and_encodings(read, write, encoding):
    assert read(write([ROW, ROW]), encoding) == [EXAMPLE, EXAMPLE]


@pytest.mark.parametrize("write", [as_jsonl, as_csv])
def test_only_approved_rows_of_an_export_are_read(read, write):
    rows = [ROW | {"status": status, "sense": None} for status in ("pending", "reviewed", "rejected", None)]
    assert read(write([*rows, ROW | {"status": "approved", "predicted": "漂亮"}])) == [EXAMPLE]


@pytest.mark.parametrize("write", [as_jsonl, as_csv])
def test_every_kind(read, write):
    examples = [
        Example("壁が薄い", 2, 4, "薄い", "typed", chosen="隔音差"),
        Example("早い時間", 0, 2, "早い", "not-opinion"),
        Example("早い時間", 0, 2, "早い", "polarity", polarity=0),
        Example("虫がいた", 0, 1, "虫", "missed", chosen="有蟲", polarity=-1),
    ]
    assert read(write([asdict(example) for example in examples])) == examples


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"end": 99}, "mark nothing"),
        ({"start": 6}, "mark nothing"),
        ({"start": "four"}, "start is 'four'"),
        ({"start": 4.5}, "start is"),
        ({"word": " "}, "no word"),
        ({"sense": None}, "no sense"),
        ({"kind": "guess"}, "kind is 'guess'"),
        ({"kind": "typed"}, "no chosen"),
        ({"polarity": 2}, "polarity is 2"),
    ],
)
@pytest.mark.parametrize(("write", "line"), [(as_jsonl, 2), (as_csv, 3)])
def test_a_bad_row_is_named_by_its_line(read, write, line, change, problem):
    with pytest.raises(InputError, match=f"gold: line {line}: .*{problem}"):
        read(write([ROW, ROW | change]))


@pytest.mark.parametrize("row", ["{", "[1]", "[" * 100_000, '{"start": ' + "9" * 5000 + "}"], ids=len)
def test_a_line_that_is_no_object_is_named(read, row):
    with pytest.raises(InputError, match="line 3: not a JSON object"):
        read(as_jsonl([ROW]) + "\n" + row)


def test_lines_inside_a_cell_are_counted(read):
    with pytest.raises(InputError, match="line 4"):
        read(as_csv([ROW | {"text": "お風呂は綺麗\nではない"}, ROW | {"end": 0}]))


def test_a_table_without_the_columns_is_refused(read):
    with pytest.raises(InputError, match="text, start, end, word"):
        read("id,review\n1,綺麗\n")


@pytest.mark.parametrize("write", [as_jsonl, as_csv])
@given(prefix=st.text(st.sampled_from("=+-@'\",;\t\r\n\u2028 あ😀") | st.characters(codec="utf-8"), max_size=12))
def test_any_text_keeps_its_offsets(read, write, prefix):
    example = Example(prefix + "綺麗", len(prefix), len(prefix) + 2, "綺麗", sense="clean")
    assert read(write([asdict(example)])) == [example]
