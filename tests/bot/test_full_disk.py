"""No room to write. A limit on the size of the real process's files stands in for the disk."""

import errno
import io
import resource
import sqlite3
import sys

import pytest

from bot import export, texts
from bot.cli.main import main
from bot.handlers import uploads
from bot.spreadsheet import write_opinions
from storage import database
from tests.bot.samples import VIEW, correct
from tests.loopback.installation import ADMIN, until

needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")


def limit_files(installation, size):
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(installation.process.pid, resource.RLIMIT_FSIZE, (size or hard, hard))


def no_space():
    return OSError(errno.ENOSPC, "No space left on device")


@needs_prlimit
async def test_an_update_waits_unconfirmed_and_admins_hear_once(installation, telegram):
    reader, admin = installation.person(10), installation.person(ADMIN)
    await installation.spawn()
    await installation.settle()
    limit_files(installation, 4096)
    reader.post(VIEW)
    await until(lambda: admin.received)
    assert (len(telegram.updates), reader.received) == (1, [])
    limit_files(installation, None)
    (reply,) = await reader.replies()
    assert "漂亮" in reply.text
    assert [notice.text for notice in admin.received] == [texts.ADMIN_DISK_FULL]
    assert installation.log.read_text().count("the disk is full") == 1
    assert installation.sql("PRAGMA integrity_check") == [("ok",)]


@needs_prlimit
async def test_a_file_that_does_not_fit_waits_for_room(installation):
    reader, admin = installation.person(10), installation.person(ADMIN)
    await installation.spawn()
    await installation.settle()
    limit_files(installation, 2_000_000)
    reader.post_file("a.txt", VIEW.encode() + (b" " * 999 + b"\n") * 3000)
    await until(lambda: admin.received)
    assert [notice.text for notice in admin.received] == [texts.ADMIN_DISK_FULL]
    limit_files(installation, None)
    assert [reply.file_name for reply in await reader.replies()] == [None, None, "opinions.xlsx"]
    assert not any(installation.folder.glob("*-outbox/*"))


@pytest.mark.parametrize("writer", ["bot.spreadsheet.write_opinions", "bot.export.header"])
async def test_a_document_waits_for_room_and_holds_none_meanwhile(bot, reader, admin, monkeypatch, writer):
    monkeypatch.setattr(database, "FIRST_PAUSE", 0.001)
    await correct(reader)
    drafts = []

    def fail(*arguments):
        drafts.append(len(list(bot.folder.glob("*-outbox/*"))))
        raise no_space()

    with monkeypatch.context() as full:
        full.setattr(writer, fail)
        if "spreadsheet" in writer:
            reader.post_file("a.txt", VIEW.encode())
        else:
            admin.post("/export")
        await until(lambda: len(drafts) > 5 and admin.received)
    await bot.settle()
    assert set(drafts) == {1}
    assert sum(bool(message.content) for message in reader.received + admin.received) == 1
    assert [message.text for message in admin.received if not message.content] == [texts.ADMIN_DISK_FULL]


async def test_a_collection_that_was_rolled_back_is_not_taken_for_another_users(bot, reader, other, monkeypatch):
    begin, refusals = uploads._begin, []

    def begin_on_a_full_disk(upload, first, turn):
        collection_id = begin(upload, first, turn)
        if not other.received:
            refusals.append(collection_id)
            error = sqlite3.OperationalError()
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        return collection_id

    monkeypatch.setattr(uploads, "_begin", begin_on_a_full_disk)
    reader.post_file("a.txt", VIEW.encode())
    await until(lambda: refusals)
    await other.send("/new 乙")
    assert bot.sql("SELECT user_id, size FROM collections ORDER BY user_id") == [(reader.id, 1), (other.id, 0)]


async def test_an_export_that_does_not_fit_leaves_the_older_file(bot, reader, monkeypatch):
    def encode(rows, format):
        yield b"half"
        raise no_space()

    await correct(reader)
    older = bot.folder / "older.jsonl"
    older.write_text("whole")
    monkeypatch.setenv("DATABASE_PATH", str(bot.database))
    monkeypatch.setattr(export, "encode", encode)
    assert main(["export", "--output", str(older)]) == 1
    assert [file.read_text() for file in bot.folder.glob("*older*")] == ["whole"]


def test_a_spreadsheet_that_cannot_be_packed_names_the_cause(monkeypatch):
    def fail(packager):
        raise no_space()

    monkeypatch.setattr("xlsxwriter.packager.Packager._create_package", fail)
    with pytest.raises(OSError, match="No space"):
        write_opinions(io.BytesIO(), [])
