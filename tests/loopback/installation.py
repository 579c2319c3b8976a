"""A bot with its database, pointed at the loopback server: as a task in this process, or as the real command."""

import asyncio
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing

from bot.app import serve
from bot.config import load_settings
from storage import connection, feedback
from tests.loopback.people import Person
from tests.loopback.server import TOKEN

ADMIN = 1
MAIN = "import sys; from bot.cli.main import main; sys.exit(main())"
PATIENCE_SECONDS = 120
"""Only a test that fails waits this long, so it can be far more than a busy machine needs."""


async def until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.003)
    return result


class Installation:
    def __init__(self, telegram, folder, translator=None):
        self.telegram, self.folder, self.translator = telegram, folder, translator
        self.database = folder / "bot.db"
        self.log = folder / "output.log"
        self.settings = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": telegram.url,
            "DATABASE_PATH": str(self.database),
            "ADMIN_IDS": str(ADMIN),
            "SEND_LIMITS": "off",
        }
        self.task = self.process = None

    def person(self, user_id, group_id=None, topic=None):
        return Person(self.telegram, self.settle, user_id, group_id, topic)

    async def start(self, **settings):
        """In this process, which is quick and lets a test patch the bot."""
        connection.create(self.database)
        connection.check(self.database)
        self._stop = asyncio.Event()
        self.task = asyncio.create_task(serve(load_settings(self.settings | settings), self.translator, self._stop))

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    async def spawn(self, **settings):
        """As `kuchikomi run`. All that it prints goes to `log`."""
        with self.log.open("ab") as log:
            self.process = await self._execute(["run"], settings, stdout=log, stderr=log)

    async def command(self, *arguments, **settings):
        """The exit status, output and errors of another `kuchikomi` command."""
        pipe = asyncio.subprocess.PIPE
        process = await self._execute(arguments, settings, stdout=pipe, stderr=pipe)
        try:
            output, errors = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.decode(), errors.decode()

    async def stop(self, how=signal.SIGTERM):
        """Returns a process's exit status."""
        task, process, self.task, self.process = self.task, self.process, None, None
        if task:
            self._stop.set()
            await task
        if process and process.returncode is None:
            process.send_signal(how)
        return process and await process.wait()

    async def settle(self, seconds=PATIENCE_SECONDS):
        """Waits until every update is confirmed and handled, and every reply is sent."""
        await until(self._is_idle, seconds)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(f"file:{self.database}?mode=rw", uri=True, timeout=10)) as db, db:
            return db.execute(statement, parameters).fetchall()

    def rows(self, status=None):
        with connection.opened(self.database) as db:
            return list(feedback.rows(db, feedback.Filter(status)))

    def stored_bytes(self):
        return b"".join(file.read_bytes() for file in self.folder.rglob("*") if file.is_file() and file != self.log)

    def _is_idle(self):
        if self.task and self.task.done():
            self.task.result()
        assert not (self.process and self.process.returncode is not None), self.log.read_text()
        busy = "SELECT 1 FROM inbox WHERE chat_id IS NOT NULL UNION ALL SELECT 1 FROM outbox LIMIT 1"
        return not self.telegram.updates and self.telegram.menus and not self.sql(busy)

    async def _execute(self, arguments, settings, **streams):
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        environment = inherited | self.settings | settings
        command = [sys.executable, "-c", MAIN, *map(str, arguments)]
        return await asyncio.create_subprocess_exec(*command, env=environment, cwd=self.folder, **streams)
