"""`export`, `backup` and `learn`, beside a running bot."""

import asyncio
import json
import shutil
import stat
import subprocess
import sys

import pytest

from bot import texts
from bot.cli.main import main
from tests.bot.samples import VIEW, approve_next, correct, numbered, type_translation


@pytest.fixture
def kuchikomi(installation, monkeypatch, capsys):
    monkeypatch.chdir(installation.folder)
    monkeypatch.setenv("DATABASE_PATH", str(installation.database))

    async def command(*arguments, status=0):
        if arguments[0] == "translate":  # it loads its translator once a process
            return (await installation.command(*arguments))[1]
        assert await asyncio.to_thread(main, list(arguments)) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.mark.parametrize("name", ["feedback.jsonl", "feedback.csv"])
async def test_an_export_is_accepted_as_it_is_by_evaluate_and_learn(bot, reader, other, admin, kuchikomi, name):
    await correct(reader)
    await approve_next(admin)
    await type_translation(other, "亂寫", numbered(1))
    (bot.folder / name).write_bytes((await admin.send(f"/export {name.partition('.')[2]}")).content)
    await kuchikomi("export", "--output", f"again-{name}")
    assert (bot.folder / f"again-{name}").read_bytes() == (bot.folder / name).read_bytes()
    assert "綺麗" in await kuchikomi("evaluate", name)
    assert "from 1 examples" in await kuchikomi("learn", name)
    assert "夜景：乾淨" in (await other.send(VIEW)).text
    await reader.tap(await reader.send("/forget"), "確定")
    assert "夜景：漂亮" in (await other.send(VIEW)).text


async def test_the_bot_and_translate_follow_learn_and_undo(bot, reader, other, admin, kuchikomi):
    first = await kuchikomi("translate", "--json", VIEW)
    await correct(reader)
    await approve_next(admin)
    assert "綺麗" in await kuchikomi("learn")
    assert "夜景：乾淨" in (await other.send(VIEW)).text
    assert "夜景：乾淨" in await kuchikomi("translate", VIEW)
    assert "Nothing new" in await kuchikomi("learn")
    await kuchikomi("learn", "--undo")
    assert "夜景：漂亮" in (await other.send(VIEW)).text
    assert await kuchikomi("translate", "--json", VIEW) == first
    assert "nothing to undo" in await kuchikomi("learn", "--undo", status=1)


async def test_gold_files_add_up_need_no_bot_and_survive_new_data(installation, kuchikomi):
    for number in (1, 2):
        row = {"text": numbered(number), "start": 6, "end": 8, "word": "綺麗", "sense": "clean"}
        (installation.folder / "gold.jsonl").write_text(json.dumps(row))
        assert f"from {number} examples" in await kuchikomi("learn", "gold.jsonl")
    assert "Nothing new" in await kuchikomi("learn")
    installation.sql("UPDATE lessons SET data_version = 'older', fitted = x'00'")
    assert "乾淨" in await kuchikomi("translate", numbered(2))
    await kuchikomi("learn", "--undo")
    assert "乾淨" in await kuchikomi("translate", numbered(1))


async def restore(bot):
    await bot.stop()
    for suffix in ("-wal", "-shm"):
        (bot.folder / f"bot.db{suffix}").unlink(missing_ok=True)
    shutil.copy(bot.folder / "copy.db", bot.database)
    await bot.start()


async def test_a_backup_of_the_running_bot_is_restored(bot, reader, kuchikomi):
    reply = await correct(reader)
    before = bot.rows()
    await kuchikomi("backup", "copy.db")
    assert stat.S_IMODE((bot.folder / "copy.db").stat().st_mode) == 0o600
    await correct(reader, numbered(1))
    await restore(bot)
    assert "已儲存" in await reader.tap(reply, "都正確")
    assert bot.rows() == before


async def test_buttons_from_after_a_backup_reach_nothing_however_often_it_is_restored(bot, reader, kuchikomi):
    await bot.settle()
    await kuchikomi("backup", "copy.db")
    lost = []
    for _ in range(3):
        await reader.send("/new 甲")
        reply, summary = await reader.send(VIEW), await reader.send("/done")
        await reader.tap(summary, "刪除")
        for old_reply, old_summary in lost:
            assert await reader.tap(old_reply, "都正確") == texts.EXPIRED
            assert await reader.tap(old_summary, "確定刪除") == texts.NO_SUCH_COLLECTION
        lost.append((reply, summary))
        await restore(bot)


async def test_export_filters(bot, reader, kuchikomi):
    await correct(reader)
    assert len((await kuchikomi("export", "--status", "pending", "--since", "2001-01-01")).splitlines()) == 1
    assert await kuchikomi("export", "--status", "approved") == await kuchikomi("export", "--until", "2001-01-01") == ""


@pytest.mark.parametrize("command", [["backup"], ["export", "--output"]])
async def test_the_database_is_never_written_over(bot, reader, kuchikomi, command):
    await correct(reader)
    assert "the database itself" in await kuchikomi(*command, "bot.db", status=1)
    assert len(bot.rows()) == 1


@pytest.mark.parametrize("command", [["export"], ["backup", "copy.db"], ["learn"]])
async def test_a_missing_database_is_named_and_not_created(installation, kuchikomi, command):
    assert "DATABASE_PATH" in await kuchikomi(*command, status=1)
    assert list(installation.folder.iterdir()) == []


def test_translate_needs_no_database_and_imports_nothing_of_the_bots(tmp_path):
    script = "import sys, bot.learned as l; l.load_translator(); print({'telegram', 'asyncio'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert result.stdout == "set()\n"
    assert list(tmp_path.iterdir()) == []


async def test_an_export_over_an_older_file_is_private_too(bot, reader, kuchikomi):
    await correct(reader)
    older = bot.folder / "older.jsonl"
    older.touch()
    older.chmod(0o644)
    await kuchikomi("export", "--output", older.name)
    assert stat.S_IMODE(older.stat().st_mode) == 0o600


async def test_learn_names_a_sense_that_does_not_exist(installation):
    row = {"text": VIEW, "start": 3, "end": 5, "word": "綺麗", "sense": "cleen"}
    (installation.folder / "gold.jsonl").write_text(json.dumps(row))
    _, _, errors = await installation.command("learn", "gold.jsonl")
    assert "綺麗, cleen" in errors
