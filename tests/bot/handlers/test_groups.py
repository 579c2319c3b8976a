import pytest

from bot import texts
from tests.bot.samples import BATH, NO_OPINION, VIEW, numbered
from tests.loopback.installation import ADMIN
from tests.loopback.rules import Refused
from tests.loopback.server import ME

GROUP = -100500
ANONYMOUS_ADMIN = 1087968824


@pytest.fixture
def member(bot):
    return bot.person(10, GROUP)


async def test_it_answers_what_is_addressed_to_it(member):
    replies = [
        await member.send(f"/translate {VIEW}"),
        await member.send("/translate@kuchikomi_test_bot", reply_to_message=member.message(VIEW)),
        await member.send("@kuchikomi_test_bot", reply_to_message=member.message(caption=VIEW)),
        await member.send(f"@kuchikomi_test_bot {VIEW}"),
        await member.send("@kuchikomi_test_bot 這在說什麼？", reply_to_message=member.message(VIEW)),
        await member.send("/translate 幫我翻一下", reply_to_message=member.message(VIEW)),
        await member.send(f"/translate {VIEW}", reply_to_message=member.message(BATH)),
        await member.send(VIEW, reply_to_message=member.message("hello", **{"from": ME})),
    ]
    assert {reply.text for reply in replies} == {"👍 夜景：漂亮\n　夜景が綺麗"}
    assert (await member.send("/translate")).text == texts.GROUP_HELP


async def test_other_talk_is_neither_answered_nor_stored(bot, member):
    for text in (BATH, f"/translate@another_bot {BATH}", "/weather"):
        member.post(text)
    assert await member.replies() == []
    assert BATH.encode() not in bot.stored_bytes()


async def test_any_member_votes_and_the_message_stays_as_it_is(bot, member):
    reply = await member.send(f"/translate {VIEW}")
    before = reply.text, reply.buttons
    await bot.person(40).send("/simplified")
    await bot.person(40, GROUP).tap(reply, "綺麗", "返回")
    assert (reply.text, reply.buttons) == before
    for voter in (member, bot.person(20, GROUP)):
        await voter.tap(reply, "綺麗")
        assert reply.text == before[0]
        assert not any("輸入" in label or "為什麼" in label for label in reply.labels)
        assert await voter.tap(reply, "乾淨") == "已儲存：綺麗（夜景） → 乾淨"
        assert (reply.text, reply.buttons) == before
    assert await bot.person(30, GROUP).tap(reply, "都正確") == texts.SAVED
    assert len({row["user"] for row in bot.rows()}) == 3
    assert len(member.received) == 1


async def test_a_group_cannot_reach_a_members_private_review(bot, reader, member):
    private = await reader.send(VIEW)
    assert await member.tap_data(await member.send("/help"), private.data("綺麗")) == texts.EXPIRED


async def test_every_page_stays_in_the_topic(bot):
    member = bot.person(10, GROUP, topic=77)
    reply = await member.send("/translate " + "".join(map(numbered, range(30))))
    await member.tap(reply, "下一頁", "下一頁")
    assert "第 3 / 3 頁" in reply.text
    assert {message.topic for message in member.received} == {77}


async def test_a_chain_of_replies_is_no_topic(member):
    assert (await member.send(f"/translate {VIEW}", message_thread_id=5)).topic is None


@pytest.mark.parametrize("command", ["/new 飯店", "/collections", "/compare", "/forget"])
async def test_private_things_are_refused(member, command):
    assert (await member.send(command)).text == texts.PRIVATE_ONLY


@pytest.mark.parametrize(("user", "group"), [(10, None), (ANONYMOUS_ADMIN, GROUP), (ADMIN, GROUP)])
async def test_export_is_for_an_admin_in_private(bot, reader, user, group):
    await reader.tap(await reader.send(VIEW), "都正確")
    reply = await bot.person(user, group).send("/export")
    assert (reply.text, reply.content) == (texts.ADMINS_ONLY, None)


async def test_a_reply_follows_a_group_that_was_upgraded(bot, telegram):
    upgraded = Refused("Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=GROUP)
    telegram.fail("sendMessage", upgraded, times=99, chat_id=-5)
    bot.person(10, -5).post(f"/translate {VIEW}")
    member = bot.person(10, GROUP)
    (reply,) = await member.replies()
    assert "已儲存" in await member.tap(reply, "綺麗", "乾淨")
    assert telegram.count("sendMessage") == 2


async def test_buttons_follow_the_notice_of_an_upgrade(bot, member):
    earlier = bot.person(10, -5)
    reply = await earlier.send(f"/translate {VIEW}")
    earlier.post(migrate_to_chat_id=GROUP)
    assert await earlier.replies() == []
    assert await member.tap(reply, "都正確") == texts.SAVED


async def test_the_shared_keyboard_and_the_toast_name_the_word_that_is_open(bot, member):
    reply = await member.send(f"/translate {BATH}{VIEW}")
    view = reply.data("綺麗 → 漂亮")
    await member.tap(reply, "綺麗 → 乾淨")
    assert "夜景" not in reply.labels[0]
    assert (await bot.person(20, GROUP).tap_data(reply, view)).startswith("綺麗（夜景）")
    assert reply.labels[0] == "▼ 綺麗（夜景）"
    assert await member.tap(reply, "乾淨") == "已儲存：綺麗（夜景） → 乾淨"


async def test_unread_sentences_come_as_a_reply_of_their_own(member):
    reply = await member.send("/translate " + VIEW + NO_OPINION * 350)
    before = reply.text, reply.buttons
    await member.tap(reply, "未解讀")
    listing = member.received[-1]
    await member.tap(listing, "下一頁")
    assert (reply.text, reply.buttons) == before
    assert (len(member.received), listing.reply_to, listing.labels) == (2, reply.id, ["◀️ 上一頁"])
    assert NO_OPINION in listing.text
