from bot import texts
from tests.bot.samples import BATH, NARROW, VIEW, approve_next, correct, type_translation

MONTH = 31 * 24 * 3600


async def forget(person):
    question = await person.send("/forget")
    await person.tap(question, "確定")
    return question


async def test_privacy_says_what_is_kept_and_for_how_long(reader):
    notice = await reader.send("/privacy")
    assert all(part in notice.text for part in ("數字 ID", "30 天", "/forget"))


async def test_forgetting_asks_first(bot, reader):
    await correct(reader)
    await reader.tap(await reader.send("/forget"), "取消")
    assert len(bot.rows()) == 1


async def test_forgetting_leaves_no_trace_on_the_disk_or_in_the_model(bot, other, admin):
    leaver = bot.person(7_654_321_987)
    await leaver.send("/new 秘密飯店")
    reply = await type_translation(leaver, "絕美無比")
    await leaver.upload("秘密檔案.txt", NARROW.encode())
    await approve_next(admin)
    await admin.send("/learn")
    assert (await forget(leaver)).text == texts.FORGOTTEN
    stored = bot.stored_bytes()
    assert not any(trace.encode() in stored for trace in ("秘密", "絕美無比", VIEW))
    for table in ("reviews", "collections", "uploads", "votes", "items", "decisions", "examples"):
        assert bot.sql(f"SELECT * FROM {table}") == []
    assert bot.sql("SELECT id FROM users") == [(admin.id,)]
    assert "夜景：漂亮" in (await other.send(VIEW)).text
    assert await leaver.tap(reply, "綺麗") == texts.EXPIRED


async def test_an_example_that_others_gave_too_is_kept(bot, reader, other, admin):
    await correct(reader)
    await correct(other)
    await approve_next(admin)
    await admin.send("/learn")
    await forget(reader)
    assert [row["status"] for row in bot.rows()] == ["reviewed", "approved"]
    assert "夜景：乾淨" in (await admin.send(VIEW)).text


async def test_an_example_is_forgotten_even_if_its_vote_was_withdrawn_and_others_disagreed(bot, reader, other, admin):
    reply = await type_translation(reader, "絕美")
    await other.tap(await other.send(VIEW), "都正確")
    await admin.tap(await admin.send("/queue"), "核准：絕美")
    await reader.tap(reply, "綺麗", "收回")
    await forget(reader)
    assert [row["chosen"] for row in bot.rows()] == ["漂亮"]


async def test_reviews_expire_unless_voted_on_or_collected(bot, reader):
    plain, voted = await reader.send(BATH), await correct(reader)
    await reader.send("/new 甲")
    collected = await reader.send(NARROW)
    await reader.send("/done")
    bot.sql("UPDATE reviews SET created_at = created_at - ?", MONTH)
    recent = await reader.send(BATH)
    await bot.restart()
    toasts = [await reader.tap(reply, "都正確") for reply in (plain, voted, collected, recent)]
    assert toasts == [texts.EXPIRED, texts.SAVED, texts.SAVED, texts.SAVED]
