"""Large files, in processes of their own."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from bot import cores, file_analysis
from bot.progress import Progress
from engine.example import Example
from engine.learning.fit import learn
from tests.bot.samples import VIEW, approve_next, cells, numbered, type_translation
from tests.loopback.installation import until
from tests.loopback.rules import Refused

REVIEWS = [numbered(number) for number in range(file_analysis.BATCH + 2 * cores.BATCHES_ALONE)]
FILE = "\n".join(review.ljust(cores.BATCH_CHARACTERS) + "。" for review in REVIEWS).encode()
"""Each review is a worker's whole batch, and quick to analyse."""


def running(field, value):
    """The live processes whose `field` in /proc is this."""
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            text = status.read_text()
            found += [int(status.parent.name)] if f"\n{field}:\t{value}\n" in text and "(zombie)" not in text else []
    return found


def children(pids):
    return [child for pid in pids for child in running("PPid", pid)]


async def test_an_unfinished_file_delays_nobody_and_carries_on_after_a_restart(bot, reader, other, admin, monkeypatch):
    monkeypatch.setattr("bot.digests.LARGE_REVIEWS", 0)
    monkeypatch.setattr("bot.handlers.admin.LARGE_LESSON", 0)
    monkeypatch.setattr("bot.delivery.dispatcher.CLOSING_SECONDS", 0)
    await type_translation(other, "絕美", REVIEWS[-1])
    await approve_next(admin)
    await admin.send("/learn")
    with monkeypatch.context() as stuck:
        stuck.setattr(Progress, "advance", lambda progress, done: asyncio.Event().wait())
        reader.post_file("a.txt", FILE)
        await until(lambda: bot.sql("SELECT 1 FROM collections WHERE size"))
        admin.post(VIEW)
        await until(lambda: "夜景：" in admin.received[-1].text)
        await bot.stop()
    assert bot.sql("SELECT size FROM collections") == [(file_analysis.BATCH,)]
    await bot.start()
    *_, summary, sheet = await reader.replies()
    assert f"共 {len(REVIEWS)} 則" in summary.text
    rows = [row for row in cells(sheet) if "綺麗" in row]
    assert [row[-2] for row in rows] == REVIEWS
    assert "絕美" in rows[-1]
    assert not any(bot.folder.glob("*-outbox/*"))


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs /proc and two cores")
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_a_large_file_uses_every_core_and_no_process_outlives_the_bot(installation, telegram, how):
    telegram.fail("sendMessage", Refused("Bad Gateway", 502), times=1000)  # the file waits for its progress message
    await installation.spawn()
    reader, bot = installation.person(10), [installation.process.pid]
    reader.post_file("a.txt", FILE)
    await until(lambda: len(children(children(bot))) == len(os.sched_getaffinity(0)))
    descendants = children(bot) + children(children(bot))
    await installation.stop(how)
    await until(lambda: not any(running("Pid", pid) for pid in descendants))
    assert "Traceback" not in installation.log.read_text()
    telegram.before = None
    await installation.spawn()
    assert f"共 {len(REVIEWS)} 則" in (await reader.replies())[-2].text


def test_a_worker_that_is_not_forked_answers_alike(translator):
    taught = translator.taught(learn(translator, [Example(VIEW, 3, 5, "綺麗", sense="clear")]))
    analyse = file_analysis.Analyser(taught, user=10)
    assert pickle.loads(pickle.dumps(analyse))([(1, VIEW)]) == analyse([(1, VIEW)])


def test_the_workshops_processes_import_nothing_of_telegrams():
    modules = "sys, bot.workshop, bot.file_analysis, bot.digests, bot.teaching"
    script = f"import {modules}; print({{'telegram', 'aiohttp'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


async def test_what_a_killed_process_left_is_swept_at_the_start(installation):
    left = installation.folder / "bot.db-outbox" / "scratch"
    left.mkdir(parents=True)
    (left / "rows").write_text(VIEW, encoding="utf-8")
    await installation.start()
    await installation.settle()
    assert not left.exists()
