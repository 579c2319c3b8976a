"""What admins do, in a database of very many votes."""

import asyncio
import re
import time
from functools import partial

from benchmarks.speed import ballots
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.shell import Cost, Shell
from benchmarks.speed.stage import kuchikomi
from benchmarks.speed.tables import BOT, CLI, Costs, Job, growth_rows, growth_table
from tests.loopback.installation import ADMIN
from tests.loopback.server import Message

VOTES = 100_000


def report(inputs: Inputs, shell: Shell) -> str:
    return growth_table("Votes", growth_rows(partial(_measure, inputs, shell), inputs.sizes(VOTES)))


def _measure(inputs: Inputs, outer: Shell, votes: int) -> Costs:
    size = f"{votes:,} votes"
    shell = outer.within(size)
    ballots.fill(shell.database, inputs.occurrences, votes)
    commands = {
        "`export`": shell.kuchikomi("export"),
        "`export --format csv`": shell.kuchikomi("export", "--format", "csv"),
        "`backup`": shell.kuchikomi("backup", "copy.db"),
    }
    chat = asyncio.run(_administer(shell, inputs.reviews[0]))
    return {Job(name, way, size): cost for way, costs in ((CLI, commands), (BOT, chat)) for name, cost in costs.items()}


async def _administer(shell: Shell, review: str) -> dict[str, Cost]:
    started = time.monotonic()
    async with kuchikomi(shell) as stage:
        costs = {"Starting": Cost(time.monotonic() - started, stage.megabytes)}
        admin = stage.bot.person(ADMIN)
        costs["A review"] = await stage.ask(admin, partial(admin.post, review))
        costs["`/queue`"] = await stage.ask(admin, partial(admin.post, "/queue"))
        costs["Approving an item"] = await stage.tap(admin, admin.received[-1], "核准")
        costs["`/stats`"] = await stage.ask(admin, partial(admin.post, "/stats"))
        costs["`/export`"] = await stage.ask(admin, partial(admin.post, "/export"), _is_last_file)
    return costs


def _is_last_file(message: Message) -> bool:
    """A large export comes in parts, captioned 第 2 / 9 個檔案."""
    place = re.search(r"(\d+) / (\d+)", message.text)
    return bool(message.content) and (place is None or place[1] == place[2])
