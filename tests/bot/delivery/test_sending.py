import asyncio
import time

import pytest

from bot import routes
from bot.delivery import api, pacing, sender
from tests.bot.samples import VIEW, numbered
from tests.loopback.installation import until
from tests.loopback.rules import Refused
from tests.loopback.server import too_many_requests


def post_many(person, count):
    return [person.post(numbered(number))["message"]["message_id"] for number in range(count)]


async def time_out():
    """For the server: stalls, and moves the loop's clock on. A short timeout would hit healthy calls under load."""
    loop = asyncio.get_running_loop()
    clock = loop.time
    loop.time = lambda: clock() + api.TIMEOUT_SECONDS + 1
    await asyncio.Event().wait()


async def test_a_429_is_waited_out_in_order(bot, telegram, reader):
    telegram.fail("sendMessage", too_many_requests(1))
    started = time.monotonic()
    sent = post_many(reader, 30)
    assert [reply.reply_to for reply in await reader.replies()] == sent
    assert reader.received[0].sent_at - started >= 1
    assert telegram.count("sendMessage") == 31


async def test_a_429_makes_no_other_user_wait(bot, telegram, reader, other, monkeypatch):
    monkeypatch.setattr(sender, "CLOSING_SECONDS", 0)
    telegram.fail("sendMessage", too_many_requests(3600))
    post_many(reader, 30)
    await until(lambda: telegram.count("sendMessage") and len(bot.sql("SELECT * FROM reviews")) == 30)
    other.post(VIEW)
    await until(lambda: other.received)
    assert telegram.count("sendMessage") == 2


async def test_5xx_answers_and_an_outage_are_ridden_out_in_order(bot, telegram, reader, monkeypatch, caplog):
    monkeypatch.setattr(api, "LONGEST_PAUSE", 0.01)
    telegram.fail("sendMessage", Refused("Bad Gateway", 502), times=6)
    sent = post_many(reader, 5)
    await until(lambda: telegram.count("sendMessage") > 1)
    await telegram.stop()
    await until(lambda: "no connection" in caplog.text)
    await telegram.start()
    await bot.settle()
    assert list(dict.fromkeys(reply.reply_to for reply in reader.received)) == sent


async def test_a_send_that_times_out_is_sent_once_more_after_a_pause(bot, telegram, reader, monkeypatch):
    await bot.settle()
    monkeypatch.setattr(sender, "PAUSE_IN_DOUBT", 0.2)

    async def stall(method, parameters):
        if "0階" in parameters.get("text", ""):
            await time_out()

    telegram.after = stall
    first, second = post_many(reader, 2)
    replies = await reader.replies()
    assert [reply.reply_to for reply in replies] == [first, first, second]
    assert replies[1].sent_at - replies[0].sent_at >= 0.2


async def test_a_server_that_hangs_for_a_while_costs_no_reply(bot, telegram, reader, monkeypatch):
    await bot.settle()
    monkeypatch.setattr(sender, "PAUSE_IN_DOUBT", 0)
    hung = []

    async def hang(method, parameters):
        if method != "getUpdates" and len(hung) < 2:  # as many as a send has tries
            hung.append(method)
            await time_out()

    telegram.before = hang
    assert "漂亮" in (await reader.send(VIEW)).text


async def test_at_most_eight_sends_are_unrecorded(bot, telegram):
    release = asyncio.Event()

    async def hold(method, parameters):
        if method == "sendMessage":
            await release.wait()

    telegram.after = hold
    for user in range(100, 130):
        bot.person(user).post(VIEW)
    await until(lambda: telegram.count("sendMessage") >= 8 and len(bot.sql("SELECT * FROM reviews")) == 30)
    await asyncio.sleep(0.05)  # time for a ninth, which must not come
    assert telegram.count("sendMessage") == 8
    release.set()
    await bot.settle()
    assert telegram.count("sendMessage") == 30


@pytest.mark.parametrize("group", [None, -7])
async def test_a_chat_that_shut_the_bot_out_causes_no_retries(bot, telegram, group):
    person = bot.person(10, group)
    telegram.fail("sendMessage", Refused("Forbidden: bot was blocked by the user", 403))
    person.post(f"/translate {VIEW}")
    assert await person.replies() == []
    assert "漂亮" in (await person.send(f"/translate {VIEW}")).text
    assert telegram.count("sendMessage") == 2


async def test_a_flood_is_told_once_what_was_not_taken_and_delays_nobody(bot, telegram, reader, other, monkeypatch):
    monkeypatch.setattr(routes, "MAX_WAITING_REPLIES", 5)
    monkeypatch.setattr(pacing, "PRIVATE", pacing.Rate(0, 1))
    await bot.restart(SEND_LIMITS="on")
    release = asyncio.Event()

    async def hold(method, parameters):
        if parameters.get("chat_id") == reader.id:
            await release.wait()

    telegram.before = hold
    sent = post_many(reader, 20)
    other.post(VIEW)
    await until(lambda: other.received and not bot.sql("SELECT 1 FROM inbox WHERE chat_id IS NOT NULL"))
    release.set()
    await bot.settle()
    (notice,) = [reply for reply in reader.received if "沒有收下" in reply.text]
    taken = sent[: sent.index(notice.reply_to)]
    assert len(taken) == 5
    assert [reply.reply_to for reply in reader.received if reply is not notice] == taken
    assert "漂亮" in (await reader.send(VIEW)).text


async def test_a_tap_does_not_wait_behind_the_users_own_backlog(bot, telegram, reader, monkeypatch):
    monkeypatch.setattr(sender, "CLOSING_SECONDS", 0.01)
    monkeypatch.setattr(pacing, "PRIVATE", pacing.Rate(3600, 3))
    reply = await reader.send(VIEW)
    await bot.restart(SEND_LIMITS="on")
    post_many(reader, 60)
    reader.post_tap(reply, reply.data("都正確"))
    await until(lambda: "已儲存" in reply.text)
    assert len(reader.received) <= 4
    await bot.restart()
    await bot.settle()
    assert len({message.reply_to for message in reader.received}) == 61


async def test_a_tap_that_cannot_be_answered_does_not_hold_up_its_edit(telegram, reader, monkeypatch):
    monkeypatch.setattr(sender, "TAP_ANSWER_TRIES", 2)
    reply = await reader.send(VIEW)
    telegram.fail("answerCallbackQuery", Refused("Bad Gateway", 502), times=1000)
    await reader.tap(reply, "都正確")
    assert "已儲存" in reply.text
