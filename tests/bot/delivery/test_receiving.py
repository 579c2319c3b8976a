import socket
import time

import aiohttp
import pytest

from bot import texts
from bot.config import SettingError
from bot.delivery import dispatcher, polling
from bot.handlers import reviews
from tests.bot.samples import BATH, VIEW, numbered
from tests.loopback.installation import ADMIN, until
from tests.loopback.rules import Refused
from tests.loopback.server import too_many_requests


async def test_an_update_that_comes_twice_has_its_effect_once(bot, telegram, reader):
    update = reader.post(VIEW)
    telegram.push(update)
    await bot.settle()
    await bot.restart()
    telegram.push(update)
    await bot.settle()
    assert len(reader.received) == len(bot.sql("SELECT * FROM reviews")) == 1


async def test_a_lower_unseen_id_is_still_handled(telegram, reader):
    await reader.send(VIEW)
    telegram.push({"update_id": 5, "message": reader.message(BATH)})
    assert len(await reader.replies()) == 1


async def test_an_update_is_stored_before_it_is_confirmed(bot, telegram, reader):
    confirmed_unstored = []

    async def check(method, parameters):
        if offset := parameters.get("offset"):
            confirmed_unstored.append(not bot.sql("SELECT 1 FROM inbox WHERE update_id = ?", offset - 1))

    telegram.before = check
    for number in range(5):
        await reader.send(numbered(number))
    assert confirmed_unstored == [False] * 5


async def test_updates_of_other_kinds_and_shapes_are_passed_over(telegram, reader):
    for update in ({"poll": {}}, {"message": {"from": {}}}, {"callback_query": {"id": 1}}, {"message": 5}):
        telegram.push(update)
    assert "漂亮" in (await reader.send(VIEW)).text


async def test_an_update_that_always_fails_is_set_aside(reader, admin, monkeypatch, caplog):
    store, tries = reviews._store, []

    def fail_on_the_bath(turn, analysis, earlier):
        review = store(turn, analysis, earlier)
        if analysis.text == BATH:
            tries.append(review.id)
            raise ValueError
        return review

    monkeypatch.setattr(reviews, "_store", fail_on_the_bath)
    monkeypatch.setattr(dispatcher, "FIRST_PAUSE", 0)
    reader.post(BATH)
    reader.post(VIEW)
    apology, answer = await reader.replies()
    assert apology.text == texts.SET_ASIDE
    assert "漂亮" in answer.text
    assert tries == [1] * dispatcher.MAX_TRIES  # each try was rolled back
    (notice,) = admin.received
    assert "風呂" not in notice.text


async def test_a_job_that_fails_is_tried_again_and_then_set_aside(telegram, reader, monkeypatch):
    monkeypatch.setattr(dispatcher, "FIRST_PAUSE", 0)
    telegram.fail("getFile", Refused("Bad Gateway", 502), times=dispatcher.MAX_TRIES + 1)
    assert [reply.text for reply in await reader.upload("a.txt", VIEW.encode())] == [texts.SET_ASIDE]
    assert len(await reader.upload("a.txt", VIEW.encode())) == 3


@pytest.mark.parametrize("error", [Refused("Conflict", 409), Refused("Not Found", 404), too_many_requests()])
async def test_polling_rides_out_refusals(installation, telegram, caplog, error):
    telegram.fail("getUpdates", error)
    await installation.start()
    assert "漂亮" in (await installation.person(10).send(VIEW)).text
    assert ("another program is taking" in caplog.text) == (error.status == 409)


async def test_it_waits_for_a_server_that_is_down_at_the_start(installation, telegram, caplog):
    await telegram.stop()
    await installation.start()
    await until(lambda: "Cannot reach Telegram" in caplog.text)
    await telegram.start()
    assert "漂亮" in (await installation.person(10).send(VIEW)).text


async def test_a_webhook_needs_the_secret_and_goes_through_the_inbox(installation, telegram):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url, reader = f"http://{address}/hook", installation.person(10)
    await installation.start(WEBHOOK_URL=url, WEBHOOK_SECRET="s3cret", WEBHOOK_LISTEN=address)
    assert (await until(lambda: telegram.webhook))["secret_token"] == "s3cret"
    update = {"update_id": 1, "message": reader.message(VIEW)}
    async with aiohttp.ClientSession() as client:

        async def post(secret, **body):
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
            async with client.post(url, headers=headers, **body) as response:
                return response.status, len(installation.sql("SELECT * FROM inbox"))

        assert [await post(secret, json=update) for secret in (None, "wrong", "秘密")] == [(403, 0)] * 3
        assert await post("s3cret", data="{") == (400, 0)
        assert [await post("s3cret", json=update) for _ in range(2)] == [(200, 1)] * 2
    await installation.settle()
    assert len(reader.received) == 1
    await installation.restart()
    assert "漂亮" in (await reader.send(VIEW)).text


@pytest.mark.parametrize("method", ["deleteWebhook", "setMyCommands"])
@pytest.mark.parametrize("error", [Refused("Not Found", 404), Refused("Bad Gateway", 502)])
async def test_it_answers_though_a_setup_call_always_fails(installation, telegram, monkeypatch, method, error):
    monkeypatch.setattr(polling, "WEBHOOK_SECONDS", 0.05)
    telegram.fail(method, error, times=1000)
    await installation.start()
    admin = installation.person(ADMIN)
    admin.post("/start")
    admin.post(VIEW)
    await until(lambda: len(admin.received) == 2)


async def test_a_server_that_holds_no_poll_open_is_not_asked_in_a_tight_loop(installation, telegram, monkeypatch):
    monkeypatch.setattr(polling, "POLL_SECONDS", 0)
    started = time.monotonic()
    await installation.start()
    await until(lambda: telegram.count("getUpdates") > 8)
    assert time.monotonic() - started > 7 * polling.SHORTEST_POLL_SECONDS
    assert "漂亮" in (await installation.person(10).send(VIEW)).text


async def test_a_file_outlasts_an_outage(telegram, reader, monkeypatch):
    monkeypatch.setattr(dispatcher, "FIRST_PAUSE", 0)
    monkeypatch.setattr(dispatcher, "MAX_TRIES", 2)
    await reader.send("/id")
    refused = []

    async def outage(method, parameters):
        if method in ("getFile", "getMe") and len(refused) < 2:
            refused.append(method)
            raise Refused("Bad Gateway", 502)

    telegram.before = outage
    assert (await reader.upload("a.txt", VIEW.encode()))[-1].file_name == "opinions.xlsx"


async def test_a_wrong_address_is_named_as_a_cause(installation, telegram):
    await installation.start(TELEGRAM_API_URL=f"{telegram.url}/wrong")
    with pytest.raises(SettingError, match="TELEGRAM_API_URL"):
        await installation.task
    installation.task = None
