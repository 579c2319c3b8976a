import csv
import io
import pickle
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError, TextTooLongError
from engine.files.errors import (
    AmbiguousColumnError,
    AmbiguousHeaderError,
    FileTooLargeError,
    NoReviewsError,
    UnreadableFileError,
)
from engine.files.limits import MAX_FILE_BYTES, MAX_REVIEWS, MAX_ROWS, MAX_UNPACKED_BYTES
from engine.files.reviews import read_reviews

REVIEWS = ["部屋が綺麗", "朝食は1,000円で高い。", "夜景が綺麗。\nでも壁が薄い。", '"最高"でした']
LINES = [review for review in REVIEWS if "\n" not in review]
REPLY = "ご宿泊ありがとうございました。"


def table(heading="口コミ"):
    return [["id", "宿", heading, "評価"]] + [[n, "さくら荘", text, 4] for n, text in enumerate(REVIEWS, 1)]


def as_text(rows, delimiter=",", encoding="utf-8"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue().encode(encoding)


def as_workbook(hidden=(), **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    ("delimiter", "name"), [(",", "a.csv"), (";", "A.CSV"), ("\t", "a.tsv"), ("\t", "a.txt"), (",", "a.txt")]
)
def test_encodings_and_separators(encoding, delimiter, name):
    assert read_reviews(as_text(table(), delimiter, encoding), name) == REVIEWS


LAYOUTS = {
    "clean": table(),
    "heading in capitals": table(" Review Text "),
    "unfamiliar heading": table("宿泊記"),
    "unfamiliar heading over a gap": [["番号", "宿泊記"], ["", REVIEWS[0]], *enumerate(REVIEWS[1:])],
    "title": [["口コミ"], ["2024年に集めました。"], [], *table()],
    "padded title": [["さくら荘の口コミ", "", "", ""], ["", "", "", ""], *table()],
    "title of two cells": [["作成日", "2024/1/2"], *table("宿泊記")],
    "title nearly as wide": [["作成日", "2024/1/2"], *(row[:3] for row in table("宿泊記"))],
    "one column under a sentence": [["口コミをまとめました。"], ["口コミ"], *([text] for text in REVIEWS)],
    "survey": [["日時", "ご感想をお聞かせください。"], *(["2024/1/2 10:00", text] for text in REVIEWS)],
    "empty rows": [row for filled in table() for row in (filled, [], ["", "", "", ""])],
    "no review in a row": [*table(), [5, "さくら荘", " ", 3]],
    "no header": table()[1:],
    "header repeated": [*table()[:3], table()[0], *table()[3:]],
    "margin": [["", *row] for row in table()],
    "one column": [["レビュー本文"], *([text] for text in REVIEWS)],
    "one column under a title": [["さくら荘"], ["review"], *([text] for text in REVIEWS)],
    "one column, no header": [[text] for text in REVIEWS],
    "beside the hotel's reply": [["口コミ", "返信"], *([text, REPLY] for text in REVIEWS)],
    "a reply with a familiar word": [["宿泊記", "返信コメント"], *([text, REPLY] for text in REVIEWS)],
    "travel site": [
        ["投稿者", "年月日", "タイトル", "クチコミ", "宿からのコメント", "宿泊プラン"],
        *(["はな", date(2024, 1, 2), "最高でした！", text, REPLY, "お得です！"] for text in REVIEWS),
    ],
    "map site": [["name", "text", "stars", "responseFromOwnerText"], *(["はな", text, 4.5, REPLY] for text in REVIEWS)],
    "header in two languages": [["名前", "口コミ"], ["name", "review"], *(["山田", text] for text in REVIEWS)],
    "a column that says review": [["種類", "本文"], *(["review", text] for text in REVIEWS)],
    "one question": [["ご感想をお聞かせください。"], *([text] for text in REVIEWS)],
    "beside a translation": [["日文", "中文"], *([text, "房間很乾淨"] for text in REVIEWS)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_reviews(layout):
    assert read_reviews(as_text(LAYOUTS[layout]), "a.csv") == REVIEWS
    assert read_reviews(as_workbook(one=LAYOUTS[layout]), "a.xlsx") == REVIEWS


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n \n"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv"])
def test_one_unquoted_review_on_each_line(newline, name):
    assert read_reviews(newline.join(LINES).encode(), name) == LINES


@pytest.mark.parametrize(
    "first", ["最高", "コスパ最高", "朝食◎", "Good", "また行きたい", "口コミ通り", "素晴らしい内容", "親切なコメント"]
)
def test_a_short_first_review_is_no_heading(first):
    assert read_reviews(f"{first}\n部屋が綺麗\n".encode(), "a.csv") == [first, "部屋が綺麗"]
    assert read_reviews(f"山田,{first}\n佐藤,部屋が綺麗\n".encode(), "a.csv") == [first, "部屋が綺麗"]


@pytest.mark.parametrize("first", ["宿泊記", "Excellent"])
@pytest.mark.parametrize("margin", [[], ["山田"]])
def test_a_first_row_that_could_be_either_is_asked_about(first, margin):
    data = as_text([[*margin, text] for text in (first, *REVIEWS)])
    with pytest.raises(AmbiguousHeaderError, match="could be a heading") as raised:
        read_reviews(data, "a.csv")
    headed, headless = pickle.loads(pickle.dumps(raised.value)).columns
    assert read_reviews(data, "a.csv", headed) == REVIEWS
    assert read_reviews(data, "a.csv", headless) == [first, *REVIEWS]
    with pytest.raises(AmbiguousHeaderError):
        read_reviews(data, "a.csv", str(len(margin) + 1))


@pytest.mark.parametrize("first", ["また行きたい", "Excellent"])
def test_a_first_review_with_no_rating_is_not_lost(first):
    with pytest.raises(AmbiguousHeaderError):
        read_reviews(as_text([["-", first], [4, "壁が薄い"]]), "a.csv")


def test_a_first_review_beside_a_familiar_word_is_not_lost():
    with pytest.raises(AmbiguousHeaderError):
        read_reviews(as_text([["review", "最高"], ["review", "壁が薄い"]]), "a.csv")


def test_a_price_on_every_line_makes_no_table():
    lines = ["朝食は1,000円で高い。", "夕食は2,500円で安い。"]
    assert read_reviews("\n".join(["口コミ", *lines]).encode(), "a.csv") == lines


def test_unquoted_tabs_may_begin_with_a_quotation_mark():
    assert read_reviews('id\treview\n1\t"最高"でした\n2\t"狭い\n'.encode(), "a.tsv") == ['"最高"でした', '"狭い']


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (["良かった点", "悪かった点"], ["良かった点", "悪かった点"]),
        (["良かった点", "気になった点"], ["良かった点", "気になった点"]),
        (["first", "second"], ["first", "second"]),
        (["review", "review"], ["review (1)", "review (2)"]),
        ([], ["1: 部屋が広いです", "2: 壁が薄いです"]),
    ],
)
def test_an_ambiguous_column_is_asked_about(header, names):
    data = as_text([header, ["部屋が広いです", "壁が薄いです"], ["駅に近い", "朝食が高い"]])
    with pytest.raises(AmbiguousColumnError) as raised:
        read_reviews(data, "a.csv")
    assert pickle.loads(pickle.dumps(raised.value)).columns == names
    assert read_reviews(data, "a.csv", names[1]) == ["壁が薄いです", "朝食が高い"]


@pytest.mark.parametrize("column", ["Review", "review ", "ＲＥＶＩＥＷ", "3"])
def test_a_column_is_picked_by_heading_or_number(column):
    assert read_reviews(as_text(table("Review")), "a.csv", column) == REVIEWS


def test_columns_are_joined_row_by_row():
    data = as_text([["良い点", "悪い点", "A+B"], ["", "狭い", "近い"], ["広い", "高い", ""], ["安い", "", ""]])
    assert read_reviews(data, "a.csv", "良い点 + 2") == ["狭い", "広い\n高い", "安い"]
    assert read_reviews(data, "a.csv", "A+B") == ["近い"]


def test_an_unknown_column_lists_the_known_ones():
    with pytest.raises(NoReviewsError, match="'口コミ'"):
        read_reviews(as_text(table()), "a.csv", "body")


def test_sheets():
    notes = [["2024年に集めました。"]]
    assert read_reviews(as_workbook(notes=notes, one=table(), old=table(), hidden=["old"]), "a.xlsx") == REVIEWS
    data = as_workbook(one=table()[:2], two=table())
    with pytest.raises(AmbiguousColumnError) as raised:
        read_reviews(data, "a.xlsx")
    assert raised.value.columns == ["one!口コミ", "two!口コミ"]
    assert read_reviews(data, "a.xlsx", "two!口コミ") == REVIEWS
    assert read_reviews(data, "a.xlsx", "one!口コミ+two!口コミ") == [REVIEWS[0], *REVIEWS]


def test_a_sheet_of_reviews_with_no_header_is_not_passed_over():
    with pytest.raises(AmbiguousColumnError):
        read_reviews(as_workbook(one=table(), two=table()[1:]), "a.xlsx")


def test_excel_escapes_a_carriage_return():
    assert read_reviews(as_workbook(one=[["広い。_x000D_\n安い。"]]), "a.xlsx") == ["広い。\n安い。"]


@pytest.mark.parametrize(
    ("data", "name", "error", "message"),
    [
        (b"", "a.txt", NoReviewsError, "no Japanese"),
        (b"id,review\n", "a.csv", NoReviewsError, "no Japanese"),
        (b"id,score\n1,5\n", "a.csv", NoReviewsError, "no Japanese"),
        ("宿,review\nさくら荘,\nさくら荘,\n".encode(), "a.csv", NoReviewsError, "no Japanese"),
        (f"ホテル名,口コミ,返信\nさくら荘,,{REPLY}\n".encode(), "a.csv", NoReviewsError, "'ホテル名', '返信'"),
        (b"%PDF-1.7", "a.pdf", UnreadableFileError, "TXT, CSV, TSV or XLSX"),
        (b"\xd0\xcf\x11\xe0", "a.xlsx", UnreadableFileError, "password"),
        (b"PK\x03\x04", "a.xlsx", UnreadableFileError, "damaged"),
        (b"\x81\x00\xd8", "a.txt", UnreadableFileError, "save it as UTF-8"),
        ('id,review\n1,広い\n2,"狭い\n3,安い\n'.encode(), "a.csv", UnreadableFileError, "line 3: a quotation mark"),
        ("id,review\n1,広い\n2,朝食が1,000円\n".encode(), "a.csv", UnreadableFileError, "line 3: 3 cells"),
        (b"a" * 100_001, "a.txt", TextTooLongError, "review 1"),
        (b"a\n" * (MAX_REVIEWS + 1), "a.txt", FileTooLargeError, "20,000 reviews"),
        (b"a,b\n" * (MAX_ROWS + 1), "a.csv", FileTooLargeError, "rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, name, error, message):
    with pytest.raises(error, match=message):
        read_reviews(data, name)


def test_size_is_limited_before_and_after_unpacking():
    with pytest.raises(FileTooLargeError, match="larger than 20 MB"):
        read_reviews(bytes(MAX_FILE_BYTES + 1), "a.txt")
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b"")
        archive.filelist[0].file_size = MAX_UNPACKED_BYTES + 1
    with pytest.raises(FileTooLargeError, match="unpacks"):
        read_reviews(output.getvalue(), "a.xlsx")


@given(
    st.lists(st.text(st.sampled_from('あ綺,;|\t"\n 1'), max_size=9), min_size=1, max_size=9),
    st.sampled_from(",;\t"),
)
def test_any_quoted_reviews_are_read_back(fillings, delimiter):
    reviews = [f"は{filling}です" for filling in fillings]
    assert read_reviews(as_text([["id", "review"], *enumerate(reviews)], delimiter), "a.csv") == reviews


@given(
    st.binary() | st.text(st.sampled_from('あ綺,;\t"\r\n\0 1')).map(str.encode),
    st.sampled_from(["a.txt", "a.csv", "a.xlsx"]),
    st.sampled_from([None, "1"]),
)
def test_any_bytes_give_reviews_or_an_input_error(data, name, column):
    with suppress(InputError):
        assert all(review.strip() for review in read_reviews(data, name, column))


def test_a_text_file_may_have_a_title_above_its_header():
    assert read_reviews("\n".join(["さくら荘", "", "review", *LINES]).encode(), "a.txt") == LINES


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_review_above_a_heading_is_kept(name):
    lines = ["駅から近い", "良かった点", "部屋が綺麗"]
    assert read_reviews("\n".join(lines).encode(), name) == lines


def test_files_that_were_joined_lose_their_second_header():
    assert read_reviews(as_text(table(), encoding="utf-8-sig") * 2, "a.csv") == REVIEWS * 2


def test_a_text_file_without_japanese_is_refused():
    with pytest.raises(NoReviewsError):
        read_reviews(b"Nice room.\nGood breakfast.\n", "a.txt")


def test_a_first_review_in_english_is_no_header():
    reviews = ["The buffet was really good, and the room was clean", *REVIEWS]
    assert read_reviews(as_text([["山田", text] for text in reviews]), "a.csv") == reviews
