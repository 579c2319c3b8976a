"""`learn` and `evaluate`. No gold file is large enough, so the labels are made up: only the cost is real."""

import asyncio
import random
from functools import partial

import orjson

from benchmarks.speed import ballots
from benchmarks.speed.inputs import OCCURRENCES, SEED, Inputs
from benchmarks.speed.shell import Cost, Shell
from benchmarks.speed.stage import kuchikomi
from benchmarks.speed.tables import BOT, CLI, PYTHON, Costs, Job, growth_rows, growth_table
from engine.example import Example
from storage import connection, decisions, votes
from storage.items import Occurrence
from tests.loopback.installation import ADMIN


def report(inputs: Inputs, shell: Shell) -> str:
    return growth_table("Learning", growth_rows(partial(_measure, inputs, shell), inputs.sizes(OCCURRENCES // 10)))


def _measure(inputs: Inputs, shell: Shell, count: int) -> Costs:
    occurrences, size = inputs.occurrences[:count], f"{count:,} examples"
    gold = shell.write("gold.jsonl", _as_gold(occurrences))
    return {
        Job("`learn`", CLI, size): shell.within(f"command {count}").kuchikomi("learn", gold),
        Job("`learn`", PYTHON, size): shell.python("learn", gold),
        Job("`/learn`", BOT, size): asyncio.run(_learn_in_chat(shell.within(f"chat {count}"), occurrences)),
        Job("`evaluate`", CLI, size): shell.kuchikomi("evaluate", gold),
        Job("`evaluate`", PYTHON, size): shell.python("evaluate", gold),
    }


def _as_gold(occurrences: list[Occurrence]) -> bytes:
    chance = random.Random(SEED)
    examples = (Example(*one[:4], sense=ballots.answer(one, chance).sense) for one in occurrences)
    return b"\n".join(map(orjson.dumps, examples))


async def _learn_in_chat(shell: Shell, occurrences: list[Occurrence]) -> Cost:
    ballots.fill(shell.database, occurrences, len(occurrences) * ballots.VOTES_AN_ITEM)
    with connection.opened(shell.database) as db, connection.transaction(db):
        for (item_id,) in db.execute("SELECT id FROM items").fetchall():
            decisions.decide(db, item_id, ADMIN, "approved", votes.tally(db, item_id)[0].answer)
    async with kuchikomi(shell) as stage:
        admin = stage.bot.person(ADMIN)
        cost = await stage.ask(admin, partial(admin.post, "/learn"))
        if not stage.bot.sql("SELECT 1 FROM lessons"):
            raise RuntimeError(f"the bot learned nothing: {admin.received[-1].text}")
        return cost
