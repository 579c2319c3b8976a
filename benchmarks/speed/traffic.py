"""The bot under load: reviews a second beside an echo bot, and how long a reply or a tap takes."""

import asyncio
import time
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.shell import Shell
from benchmarks.speed.stage import Stage, echo_bot, kuchikomi
from benchmarks.speed.tables import duration, memory, table
from bot.buttons import Action, button, parse
from tests.loopback.people import Person
from tests.loopback.server import Message

REVIEWS = 3_000
CHATS = 200
ECHOES_AT_ONCE = (1, 8)
"""The library's default, and a small pool. The faster of the two is the baseline."""
UPDATES_A_SECOND = 30
PAIRS = 450
"""A review and a tap each: half a minute of updates."""


class Tap(NamedTuple):
    person: Person
    message: Message
    data: str


def report(inputs: Inputs, shell: Shell) -> str:
    return asyncio.run(_report(inputs, shell))


async def _report(inputs: Inputs, shell: Shell) -> str:
    burst, steady = inputs.reviews[: inputs.size(REVIEWS)], inputs.reviews[-inputs.size(PAIRS) :]
    rates = {}
    for at_once in ECHOES_AT_ONCE:
        async with echo_bot(shell, at_once) as stage:
            rates[f"python-telegram-bot echoing, {at_once} at a time"] = await _rate(stage, burst), stage.megabytes
    best = max(rate for rate, _ in rates.values())
    async with kuchikomi(shell) as stage:
        rate, waits = await _rate(stage, burst), await _waits(stage, steady)
        rates["`kuchikomi run`"] = rate, stage.megabytes
    throughput = table(
        f"{len(burst):,} whole reviews at once, from {CHATS} chats",
        ["Bot", "Reviews a second", "Share of the faster echo", "Memory"],
        ([name, f"{rate:,.0f}", f"{rate / best:.0%}", memory(peak)] for name, (rate, peak) in rates.items()),
    )
    latency = table(
        f"Waiting at {UPDATES_A_SECOND} updates a second",
        ["Update", "Count", "Median", "99th percentile", "Longest"],
        ([name, str(len(one)), *map(duration, np.percentile(one, [50, 99, 100]))] for name, one in waits.items()),
    )
    return f"{throughput}\n\n{latency}"


def _people(stage: Stage) -> list[Person]:
    return [stage.bot.person(100 + number) for number in range(CHATS)]


async def _rate(stage: Stage, reviews: list[str]) -> float:
    people, started = _people(stage), time.monotonic()
    for person, review in zip(cycle(people), reviews):
        person.post(review)
    await stage.wait(lambda: stage.sent >= len(reviews))
    return len(reviews) / float(max(reply.sent_at for person in people for reply in person.received) - started)


async def _waits(stage: Stage, reviews: list[str]) -> dict[str, list[float]]:
    """Updates keep to the clock, however slow the bot is. A tap is over when it is answered and its message edited."""
    people, expected = _people(stage), stage.sent + len(reviews)
    posted, tapped, beats = {}, {}, _beats()
    for person, review, tap in zip(cycle(people), reviews, list(_taps(people))):
        await asyncio.sleep(next(beats))
        posted[person.post(review)["message"]["message_id"]] = time.monotonic()
        await asyncio.sleep(next(beats))
        tapped[tap.person.post_tap(tap.message, tap.data)["callback_query"]["id"], tap.message.id] = time.monotonic()
    await stage.wait(lambda: stage.sent >= expected and all(one in stage.touched for ids in tapped for one in ids))
    replies = [reply for person in people for reply in person.received if reply.reply_to in posted]
    return {
        "A review": [reply.sent_at - posted[reply.reply_to] for reply in replies],
        "A tap, to open a word or to vote": [max(stage.touched[one] for one in ids) - at for ids, at in tapped.items()],
    }


def _beats() -> Iterator[float]:
    """How long to sleep until each next update is due."""
    due = time.monotonic()
    while True:
        due += 1 / UPDATES_A_SECOND
        yield due - time.monotonic()


def _taps(people: list[Person]) -> Iterator[Tap]:
    """One for each earlier reply that offers a word. The chats take turns."""
    actions = cycle([Action.WORD, Action.NOT_OPINION])
    replies = sorted(
        ((reply, person) for person in people for reply in person.received), key=lambda one: one[0].reply_to
    )
    for reply, person in replies:
        first = parse(reply.buttons[0][1]) if reply.buttons else None
        if first and first[0] == Action.WORD:
            yield Tap(person, reply, button("", next(actions), *first[1]).data)
