"""The real `kuchikomi run`, in a process of its own."""

import asyncio
import json
import signal
import stat
from collections import Counter

import pytest

from bot.cli.main import main
from storage import connection
from tests.bot.samples import VIEW, numbered
from tests.loopback.installation import ADMIN, until
from tests.loopback.people import NAME
from tests.loopback.rules import Refused
from tests.loopback.server import TOKEN

SECRET = TOKEN.partition(":")[2]
HIDDEN = {"type": "hidden_user", "date": 1, "sender_user_name": NAME}


async def test_a_review_is_forwarded_corrected_after_a_restart_and_exported(installation, telegram):
    reader, admin = installation.person(10), installation.person(ADMIN)
    await installation.spawn(SEND_LIMITS="", LOG_LEVEL="debug")
    reply = await reader.send(VIEW, forward_origin=HIDDEN)
    assert await installation.stop() == 0
    await installation.spawn(SEND_LIMITS="", LOG_LEVEL="debug")
    await reader.tap(reply, "綺麗", "乾淨")
    document = await admin.send("/export")
    (row,) = map(json.loads, document.content.splitlines())
    assert (row["text"], row["predicted"], row["chosen"], row["status"]) == (VIEW, "漂亮", "乾淨", "pending")
    assert (await installation.command("export", "--format", "jsonl"))[1].encode() == document.content

    status, _, errors = await installation.command("run")
    assert (status, errors.count("\n")) == (1, 1)
    assert "already running" in errors

    telegram.fail("getFile", Refused("Bad Gateway", 502))
    assert len(await admin.upload("a.txt", VIEW.encode())) == 3
    output = installation.log.read_text()
    assert "DEBUG" in output
    assert "NetworkError" in output
    assert not any(secret in output for secret in (SECRET, NAME, "夜景"))
    assert all(stat.S_IMODE(file.stat().st_mode) & 0o077 == 0 for file in installation.folder.glob("bot.db*"))


@pytest.mark.parametrize(("how", "most_repeats"), [(signal.SIGKILL, 8), (signal.SIGTERM, 0)])
async def test_a_backlog_survives_the_end_of_the_process(installation, telegram, how, most_repeats):
    people = [installation.person(user) for user in range(100, 130)]
    await installation.spawn()
    for person in people:
        person.post(VIEW)
    await installation.settle()

    async def slowly(method, parameters):
        await asyncio.sleep(0.1 * (method == "sendMessage"))

    telegram.after, sent = slowly, []
    for number in range(300):
        person = people[number % 30]
        sent.append(person.post(numbered(number))["message"]["message_id"])
        person.post_tap(person.received[0], person.received[0].data("都正確"))
    await until(lambda: telegram.count("sendMessage") > 40)
    assert await installation.stop(how) == (0 if how == signal.SIGTERM else -how)
    telegram.after = None
    await installation.spawn()
    await installation.settle()
    answered = Counter(reply.reply_to for person in people for reply in person.received[1:])
    assert set(answered) == set(sent)
    assert answered.total() - len(sent) <= most_repeats
    assert len(installation.rows()) == 30
    assert len(installation.sql("SELECT id FROM reviews")) == 330


async def test_a_rejected_token_ends_the_start_with_one_line_that_does_not_show_it(installation):
    status, output, errors = await installation.command("run", TELEGRAM_BOT_TOKEN="1:wrong-token", LOG_LEVEL="DEBUG")
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "@BotFather" in errors
    assert "wrong-token" not in errors


@pytest.fixture
def failed_start(installation, monkeypatch, capsys):
    """The one line that ends a start with these settings."""

    def start(**settings):
        monkeypatch.chdir(installation.folder)
        monkeypatch.setattr("bot.cli.run.configure_logging", lambda level, token: None)
        for name, value in (installation.settings | settings).items():
            monkeypatch.setenv(name, value)
        assert main(["run"]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return start


@pytest.mark.parametrize(
    "setting",
    [{"TELEGRAM_BOT_TOKEN": ""}, {"ADMIN_IDS": "@me"}, {"DATABASE_PATH": "."}, {"DATABASE_PATH": "no/such.db"}],
)
async def test_a_bad_setting_is_named(failed_start, setting):
    assert next(iter(setting)) in failed_start(**setting)


@pytest.mark.parametrize(("fault", "message"), [("newer", "newer release"), ("torn", "damaged"), ("text", "damaged")])
async def test_a_database_that_cannot_be_used_is_left_as_it_is(installation, failed_start, fault, message):
    path = installation.database
    connection.create(path)
    connection.check(path)
    if fault == "newer":
        installation.sql("PRAGMA user_version = 999")
    else:
        whole = path.read_bytes()
        path.write_bytes(whole[:-8192] + b"\xff" * 8192 if fault == "torn" else b"not a database" * 100)
    before = path.read_bytes()
    assert message in failed_start()
    assert path.read_bytes() == before
