import gzip

import pytest

from engine.errors import InputError
from engine.projection import tables
from engine.projection.projector import Pair

CLEAN = "en\tru\ngood\tхороший\nbad, too\tплохой\n"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "pairs").write_bytes(data if isinstance(data, bytes) else data.encode())
        return tables.read_pairs(tmp_path / "pairs", "en", "ru")

    return read


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.encode("utf-16"),
        "Reviews\r\n\r\n EN \tRU\t\r\ngood\tхороший\t\r\n\t\r\nuntranslated\t\r\nbad, too\tплохой",
        'ru,en\nхороший,good\nплохой,"bad, too"\n',
        '"en"\t"ru"\n"good"\t"хороший"\n"bad, too"\t"плохой"\n',
    ],
    ids=range(6),
)
def test_files_as_people_save_them(read, data):
    assert read(data) == [Pair("good", "хороший"), Pair("bad, too", "плохой")]


def test_quotation_marks_are_text_unless_they_hold_a_line_break(read):
    assert read('en\tru\n"good\tхороший"\n') == [Pair('"good', 'хороший"')]
    assert read('en\tru\n"good\nroom"\tхороший\n') == [Pair("good\nroom", "хороший")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN + "alone\n", "line 4: 1 cells where the header has 2"),
        (CLEAN + "a\tb\tc\n", "line 4: 3 cells"),
        ("ja\tzh\n良い\t好\n", "must name en, ru, but it is 'ja, zh'"),
        ("", "must name en, ru"),
        ("en\tru\n", "no row"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged"),
    ],
    ids=range(6),
)
def test_refusals(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_size_is_limited_after_unpacking(read, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        read(gzip.compress(CLEAN.encode() * 100))


def test_a_subset_may_be_in_any_letter_case(tmp_path):
    (tmp_path / "pairs").write_text("en\tru\tdomain\ngood\tхороший\tHotel\nbad\tплохой\thotel\n", encoding="utf-8")
    assert {pair.subset for pair in tables.read_pairs(tmp_path / "pairs", "en", "ru", "domain")} == {"hotel"}
