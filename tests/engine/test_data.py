"""The checks that an edit of the lexicon or the glossary must pass."""

import re
from collections import Counter

import pytest

from engine import glossary, lexicon
from engine.analysis import ASPECTS
from engine.datafiles import DATA, read_table, read_tables
from engine.errors import InputError

SENSES = [dict(zip(lexicon.COLUMNS, row, strict=True)) for row in read_tables(DATA / "lexicon", lexicon.COLUMNS)]
MEANINGS = [glossary.Meaning(*row) for row in read_tables(DATA / "glossary", glossary.COLUMNS)]
SIMPLIFIED_YET_IN_BIG5 = "么于云价优体儿几听坏复广怀机极柜气洁网离种虫触赶适还"
RIGHT_YET_NOT_IN_BIG5 = "畑蟎"


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def foreign_characters(chinese):
    """Kana, and Simplified or Japanese forms of characters."""
    han = re.findall("[一-鿿]", chinese)
    odd = [
        c for c in han if c in SIMPLIFIED_YET_IN_BIG5 or not (c.encode("big5", "ignore") or c in RIGHT_YET_NOT_IN_BIG5)
    ]
    return odd + re.findall("[ぁ-ゖァ-ヺ]", chinese)


@pytest.mark.parametrize(("chinese", "odd"), [("干净", ["净"]), ("柜台", ["柜"]), ("広い", ["広", "い"]), ("乾淨", [])])
def test_the_check_for_characters_can_tell(chinese, odd):
    assert foreign_characters(chinese) == odd


def test_chinese_is_in_taiwans_characters():
    written = [row[column] for row in SENSES for column in ("translation", "negated", "synonyms", "gloss")]
    written += [meaning.translations for meaning in MEANINGS]
    assert [chinese for chinese in written if foreign_characters(chinese)] == []


def test_no_field_that_is_needed_is_empty():
    assert [row for row in SENSES if not all(row[column] for column in lexicon.COLUMNS[:8])] == []
    assert [meaning for meaning in MEANINGS if not (meaning.word and meaning.translations)] == []


def test_fields_hold_what_they_should():
    assert {row["grade"] for row in SENSES} == {"y", "n"}
    assert {row["aspect"] for row in SENSES} | {meaning.aspect for meaning in MEANINGS} <= {"", *ASPECTS}
    assert [row for row in SENSES if not re.fullmatch("[a-z][a-z-]*", row["sense"])] == []


def test_no_sense_or_meaning_stands_twice():
    assert repeated((row["word"], row["sense"]) for row in SENSES) == []
    assert repeated((row["word"], row["translation"]) for row in SENSES) == []
    assert repeated((meaning.word, meaning.translation) for meaning in MEANINGS) == []


@pytest.mark.parametrize(("folder", "columns"), [("lexicon", lexicon.COLUMNS), ("glossary", glossary.COLUMNS)])
def test_a_word_stands_in_one_file(folder, columns):
    files = [{row[0] for row in read_table(path, columns)} for path in (DATA / folder).glob("*.tsv")]
    assert repeated(word for words in files for word in words) == []


def test_a_spelling_belongs_to_one_word():
    assert repeated(form for entry in lexicon.read_entries() for form in set(entry.forms)) == []


def test_labels_and_examples_name_senses_that_exist():
    known = {(row["word"], row["sense"]) for row in SENSES}
    labels = read_tables(DATA / "labels" / "senses", ("hash", "start", "end", "word", "sense"))
    examples = read_tables(DATA / "examples", ("word", "sense", "text"))
    assert {(row[3], row[4]) for row in labels} | {(row[0], row[1]) for row in examples} <= known


def test_many_words_have_several_senses():
    assert sum(len(entry.senses) > 1 for entry in lexicon.read_entries()) >= 150


def test_the_package_data_is_under_15_mb():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) < 15_000_000


def test_a_table_saved_by_a_windows_editor_reads_the_same(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_bytes("\ufeffword\tcues\r\n部屋\r\n\r\n".encode())
    assert list(read_table(path, ("word", "cues"))) == [["部屋", ""]]


def test_a_row_with_a_field_too_many_is_named(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("word\tcues\n部屋\t\n風呂\t湯\t湯\n", "utf-8")
    with pytest.raises(InputError, match="line 3"):
        list(read_table(path, ("word", "cues")))
