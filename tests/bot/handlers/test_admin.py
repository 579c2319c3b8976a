import asyncio
import csv
import io
import json

import pytest

from bot import texts
from bot.handlers import admin as handlers
from tests.bot.samples import NARROW, NO_OPINION, VIEW, approve_next, correct, numbered, type_translation


def jsonl(document):
    return [json.loads(line) for line in document.content.splitlines()]


async def test_statistics(reader, other, admin):
    await reader.tap(await correct(reader, VIEW + NARROW), "都正確")
    await other.send(VIEW)
    report = (await admin.send("/stats")).text
    assert all(part in report for part in ("評論：2 則", "2 人", "2 票", "待審核：2 項", "綺麗：1 次"))
    assert "修正票佔所有投票：50.0%" in report
    assert "被修正的答案佔所有答案：33.3%" in report


async def test_answers_count_from_files_and_after_deletion_and_are_corrected_once(bot, reader, admin):
    _, summary, _ = await reader.upload("a.txt", (VIEW + NARROW).encode())
    await reader.tap(summary, "刪除", "確定")
    reply = await bot.person(10, -5).send(f"/translate {VIEW}")
    for member in (10, 20):
        await bot.person(member, -5).tap(reply, "綺麗", "乾淨")
    assert "答案：3 個（1 個被修正）" in (await admin.send("/stats")).text


async def test_an_export_has_every_row_or_those_asked_for(bot, reader, admin):
    assert (await admin.send("/export")).text == texts.EXPORT_EMPTY
    await correct(reader, numbered(1))
    await approve_next(admin)
    await correct(reader, numbered(2))
    everything = jsonl(await admin.send("/export"))
    assert [row["status"] for row in everything] == ["reviewed", "pending", "approved"]
    assert everything[0]["user"] == everything[1]["user"] != str(reader.id)
    assert jsonl(await admin.send("/export APPROVED")) == everything[2:]
    today = everything[0]["created_at"][:10]
    assert jsonl(await admin.send(f"/export {today} {today}"))[0] == everything[0]
    assert (await admin.send("/export 2001-01-01 2001-12-31")).text == texts.EXPORT_EMPTY
    assert (await admin.send("/export yesterday")).text == texts.EXPORT_USAGE


async def test_csv_opens_in_excel_with_text_as_text(reader, admin):
    await type_translation(reader, '=1+"美",3', f"={VIEW}")
    document = await admin.send("/export csv")
    assert document.content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(document.content.decode("utf-8-sig")))
    assert row["chosen"] == '\'=1+"美",3'


@pytest.mark.parametrize("format", ["jsonl", "csv"])
async def test_a_large_export_is_split_into_files_that_stand_alone(bot, reader, admin, monkeypatch, format):
    monkeypatch.setattr(handlers, "PART_BYTES", 1000)
    await reader.tap(await reader.send("".join(map(numbered, range(12)))), "都正確")
    admin.post(f"/export {format}")
    parts = await admin.replies()
    read = jsonl if format == "jsonl" else lambda part: csv.DictReader(io.StringIO(part.content.decode("utf-8-sig")))
    assert len({part.file_name for part in parts}) == len(parts) > 1
    assert all(len(part.content) <= 1000 for part in parts)
    assert [row["text"] for part in parts for row in read(part)] == [row["text"] for row in bot.rows()]
    assert not any(bot.folder.glob("*-outbox/*"))


async def test_votes_during_an_export_are_all_kept(bot, telegram, admin, caplog):
    voters = [bot.person(user) for user in range(100, 300)]
    for voter in voters:
        voter.post(VIEW)
    await bot.settle()
    for voter in voters:
        voter.post_tap(voter.received[0], voter.received[0].data("都正確"))
        if voter.id % 50 == 0:
            admin.post("/export")
    status, _, errors = (await asyncio.gather(bot.command("export"), bot.settle()))[0]
    assert status == 0, errors
    assert len(jsonl(await admin.send("/export"))) == 200
    assert "locked" not in caplog.text


async def test_others_see_a_correction_only_once_it_is_approved_and_learned(bot, reader, other, admin):
    first = (await other.send(VIEW)).text
    await type_translation(reader, "絕美")
    assert (await admin.send("/learn")).text == texts.NOTHING_TO_LEARN
    await approve_next(admin)
    assert (await other.send(VIEW)).text == first
    assert "綺麗：1 個範例，1 個答案改變" in (await admin.send("/learn")).text
    assert "夜景：絕美" in (await other.send(VIEW)).text
    elsewhere = await other.send("お風呂が綺麗。")
    await other.tap(elsewhere, "綺麗")
    assert "絕美" in elsewhere.labels
    assert (await admin.send("/learn")).text == texts.NOTHING_TO_LEARN
    assert (await admin.send("/learn undo")).text == texts.UNDONE
    assert (await other.send(VIEW)).text == first
    assert (await admin.send("/learn --undo")).text == texts.NOTHING_TO_UNDO


async def test_a_changed_decision_is_unlearned(reader, other, admin):
    await correct(reader)
    await approve_next(admin)
    await admin.send("/learn")
    await admin.tap(await admin.send("/decisions"), "綺麗", "駁回")
    assert "綺麗：移除 1 個舊範例" in (await admin.send("/learn")).text
    assert "夜景：漂亮" in (await other.send(VIEW)).text


async def test_an_approved_missed_word_is_found_from_then_on(reader, other, admin):
    await reader.tap(await reader.send(NO_OPINION), "漏掉")
    await reader.tap(await reader.send("三月 淡季"), "負評")
    await approve_next(admin)
    await admin.send("/learn")
    assert "淡季" in (await other.send(NO_OPINION)).text


async def test_a_thousand_unapproved_wrong_votes_change_nothing_for_another_user(bot, other, admin):
    review = "".join(map(numbered, range(10)))
    before = await other.send(review)
    wrong = []
    for label, data in before.buttons[:10]:
        await other.tap_data(before, data)
        wrong.append(before.data("清楚").split(":"))
        assert "綺麗" in label
    await other.tap(before, "返回")
    voters = [bot.person(user) for user in range(100, 200)]
    for voter in voters:
        voter.post(review)
    await bot.settle()
    for voter in voters:
        review_id = voter.received[0].data("綺麗").split(":")[1]
        for action, _, *choice in wrong:
            voter.post_tap(voter.received[0], ":".join([action, review_id, *choice]))
    await bot.settle()
    assert [row["chosen"] for row in bot.rows()] == ["清楚"] * 1000
    await admin.send("/learn")
    after = await other.send(review)
    assert (after.text, after.labels) == (before.text, before.labels)


async def test_lessons_are_fitted_again_to_new_shipped_data(bot, reader, other, admin):
    await correct(reader)
    await approve_next(admin)
    await admin.send("/learn")
    await bot.stop()
    bot.sql("UPDATE lessons SET data_version = 'older', fitted = x'00'")
    await bot.start()
    assert "夜景：乾淨" in (await other.send(VIEW)).text
    assert bot.sql("SELECT data_version FROM lessons") == [(bot.translator.data_version,)]
