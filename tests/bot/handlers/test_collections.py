import io

import openpyxl
import pytest

from bot import texts
from storage import collections, users
from tests.bot.samples import BREAKFAST, NARROW, NO_OPINION, VIEW, cells, correct

CSV = f'日付,口コミ\n1/2,{VIEW}\n\n1/3,"={NARROW}\n{BREAKFAST}"\n'


async def fill(person, name, *reviews):
    for text in (f"/new {name}", *reviews):
        await person.send(text)
    return await person.send("/done")


async def test_a_summary_counts_reviews_and_leads_back_to_sentences(reader):
    summary = await fill(reader, "<東京> & 飯店", NARROW + BREAKFAST, NARROW, BREAKFAST + BREAKFAST)
    assert "<東京> & 飯店：共 3 則評論" in summary.text
    assert "房間　👎 2 則　👍 0 則" in summary.text
    assert "早餐：好吃（2 則）" in summary.text
    await reader.tap(summary, "房間")
    assert f"{NARROW}（第 1 則）" in summary.text
    assert "已加入" in reader.received[1].text
    assert "已加入" not in (await reader.send(VIEW)).text


async def test_a_name_can_be_given_when_asked_and_opens_its_collection_again(reader):
    await fill(reader, "ホテルA", VIEW)
    await reader.send("/new")
    assert "目前 1 則" in (await reader.send("ホテルa")).text


async def test_a_summary_and_its_sheet_hold_the_users_corrections(reader):
    await reader.send("/new 甲")
    await correct(reader)
    summary = await reader.send("/summary")
    assert "夜景：乾淨" in summary.text
    await reader.tap(summary, "試算表")
    assert "乾淨" in cells(reader.received[-1])[0]


async def test_an_edited_review_counts_once(telegram, reader):
    await reader.send("/new 甲")
    reply = await reader.send(VIEW)
    telegram.push({"edited_message": reader.message(NARROW, message_id=reply.reply_to)})
    await reader.replies()
    summary = await reader.send("/done")
    assert "共 1 則" in summary.text
    assert "夜景" not in summary.text


async def test_collections_are_listed_to_their_owner_and_deleted_after_asking(bot, reader, other):
    await fill(reader, "甲", VIEW, NARROW)
    assert (await other.send("/collections")).text == texts.NO_COLLECTIONS
    listing = await reader.send("/collections")
    assert listing.labels == ["甲（2 則）"]
    await reader.tap(listing, "甲", "刪除", "取消", "甲", "刪除", "確定")
    assert listing.text == texts.NO_COLLECTIONS
    assert bot.sql("SELECT reviews, characters FROM users") == [(0, 0)]


async def test_a_comparison_shows_counts_and_warns_of_few_reviews(reader):
    await fill(reader, "甲", NARROW, BREAKFAST)
    assert (await reader.send("/compare")).text == texts.NEED_TWO
    await reader.upload("乙.txt", "\n".join([NARROW] * 3 + [BREAKFAST] * 27).encode())
    both = (await reader.send("/compare")).text
    assert "房間\n① 👎 1/2 (50%)　👍 0/2 (0%)\n② 👎 3/30 (10%)　👍 0/30 (0%)" in both
    assert both.count("⚠️") == 1
    await fill(reader, "丙")
    assert (await reader.send("/compare 甲 乙")).text == both
    picker = await reader.send("/compare")
    await reader.tap(picker, "甲", "丙", "乙", "比較這 3 個")
    assert "③ 沒有人提到" in picker.text


async def test_collections_are_capped(reader, monkeypatch):
    monkeypatch.setattr(collections, "MAX_COLLECTIONS", 1)
    await reader.send("/new 甲")
    assert (await reader.send("/new 乙")).text == texts.TOO_MANY_COLLECTIONS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
async def test_a_file_gets_progress_a_summary_and_a_spreadsheet(reader, encoding):
    progress, summary, sheet = await reader.upload("飯店.CSV", CSV.encode(encoding))
    assert "2 / 2" in progress.text
    assert "飯店：共 2 則評論" in summary.text
    assert sheet.file_name.endswith(".xlsx")
    assert [row[0] for row in cells(sheet)] == [1, 2, 2]


async def test_a_workbook_goes_into_the_open_collection(reader):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["口コミ"], [NARROW]):
        workbook.active.append(row)
    workbook.save(content)
    await reader.send("/new 甲")
    await reader.send(VIEW)
    _, summary, sheet = await reader.upload("a.xlsx", content.getvalue())
    assert "甲：共 2 則" in summary.text
    await reader.tap(summary, "房間")
    assert f"{NARROW}（第 2 則）" in summary.text
    assert [(row[0], row[8]) for row in cells(sheet)] == [(1, VIEW), (2, NARROW)]


async def test_the_same_file_again_is_another_collection(reader):
    for _ in range(2):
        await reader.upload("a.txt", VIEW.encode())
    assert (await reader.send("/collections")).labels[:2] == ["a（1 則）", "a (2)（1 則）"]


async def test_an_ambiguous_column_is_asked_with_buttons(bot, reader):
    (question,) = await reader.upload("a.csv", f"良い点,悪い点\n{BREAKFAST},{NARROW}\n".encode())
    assert question.labels == ["良い点", "悪い点", "全部"]
    await bot.restart()
    for _ in range(2):
        reader.post_tap(question, question.buttons[1][1])
    _, summary, _ = await reader.replies()
    assert "房間　👎 1 則" in summary.text
    assert "早餐" not in summary.text


@pytest.mark.parametrize(
    ("name", "content", "declared", "refusal"),
    [
        ("a.txt", b"", {}, texts.FILE_EMPTY),
        ("a.xlsx", b"PK\x03\x04 torn", {}, texts.FILE_UNREADABLE),
        ("a.pdf", b"%PDF", {}, texts.FILE_UNREADABLE),
        ("a.xls", b"old", {}, texts.FILE_UNREADABLE),
        ("a.png", b"picture", {}, texts.NO_TEXT),
        ("a.txt", b"", {"file_size": 21 * 2**20}, texts.FILE_TOO_LARGE),
        ("a.txt", "良い\n".encode() * 20_001, {}, texts.FILE_TOO_LARGE),
        ("a.txt", b"", {"file_id": "unknown"}, texts.FILE_GONE),
    ],
    ids=range(8),
)
async def test_a_bad_file_is_refused_with_its_reason(bot, reader, name, content, declared, refusal):
    (reply,) = await reader.upload(name, content, **declared)
    assert reply.text == refusal
    assert bot.sql("SELECT * FROM collections") == []


async def test_a_file_past_the_users_quota_stores_nothing(bot, reader, monkeypatch):
    monkeypatch.setattr(users, "MAX_REVIEWS", 1)
    assert [reply.text for reply in await reader.upload("a.csv", CSV.encode())] == [texts.STORAGE_FULL]
    assert bot.sql("SELECT * FROM reviews") == []


async def test_a_name_needs_no_space_before_it_and_a_wrong_one_is_said_to_be(reader):
    assert "「東京」" in (await reader.send("/new東京")).text
    assert "沒有叫「大阪」" in (await reader.send("/summary 大阪")).text


async def test_names_with_spaces_are_compared(reader):
    for name in ("Dormy Inn", "Dormy Inn 札幌", "APA Hotel", "APA"):
        await reader.send(f"/new {name}")
    lines = (await reader.send("/compare dormy  inn 札幌 APA Hotel")).text.splitlines()
    assert [line.partition("：")[0] for line in lines[:3]] == ["① Dormy Inn 札幌", "② APA Hotel", ""]


async def test_the_sheet_holds_the_unread_sentences_that_the_summary_counts(reader):
    _, summary, sheet = await reader.upload("a.txt", (NO_OPINION + VIEW + NARROW + NO_OPINION).encode())
    assert "另有 2 句未解讀" in summary.text
    assert [row[-1] for row in cells(sheet)] == [f"{NO_OPINION}\n{NO_OPINION}", None]


async def answer(person, question, label):
    """The summary that follows."""
    person.post_tap(question, question.data(label))
    return (await person.replies())[1]


async def test_pros_and_cons_can_be_read_together(reader):
    (question,) = await reader.upload("a.csv", f"良い点,悪い点\n{BREAKFAST},{NARROW}\n".encode())
    summary = await answer(reader, question, "全部")
    assert all(part in summary.text for part in ("共 1 則", "房間　👎 1 則", "早餐"))


@pytest.mark.parametrize(("label", "reviews"), [("標題", 2), ("評論", 3)])
async def test_a_doubtful_first_row_is_asked_about(reader, label, reviews):
    (question,) = await reader.upload("a.csv", f"宿泊記\n{BREAKFAST}\n{NARROW}\n".encode())
    assert (question.text, question.labels) == (f"{texts.ASK_HEADER}\n宿泊記", ["標題", "評論"])
    assert f"共 {reviews} 則" in (await answer(reader, question, label)).text
