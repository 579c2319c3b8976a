"""Soaks the real `kuchikomi run` on loopback: mixed updates, SIGKILLs and faults. Exits with 1 if anything was lost.

    python -m benchmarks.soak

All the kills fall in the first half, so that the second half shows whether one process's memory stays flat.
"""

import argparse
import asyncio
import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from bot.buttons import Action, button, parse
from bot.delivery.api import TIMEOUT_SECONDS
from bot.delivery.sender import MAX_UNRECORDED
from storage import connection, users
from tests.loopback.installation import Installation, until
from tests.loopback.people import Person
from tests.loopback.rules import Refused
from tests.loopback.server import Telegram, too_many_requests

SUBJECTS = ["部屋", "朝食", "お風呂", "フロントの対応", "駐車場", "ベッド", "料金", "隣の音", "ロビー", "夕食"]
VERDICTS = ["広かった", "少し古い", "良くない", "素晴らしい", "残念でした", "もっと安ければ良かった", "冷たかった"]
MIX = {"review": 60, "vote": 28, "command": 5, "sticker": 3, "repeat": 3.8, "file": 0.2}
VOTES = {
    "sense": (Action.SENSE, 1),
    "polarity": (Action.POLARITY, -1),
    "not-opinion": (Action.NOT_OPINION,),
    None: (Action.WITHDRAW,),
}
MOST_AHEAD = 400
"""How far the users run ahead of the bot."""
MOST_GROWTH_MB = 15


class Crowd:
    """Sends the updates, and keeps the books on what must come of them."""

    def __init__(self, bot: Installation, chats: int, chance: random.Random) -> None:
        self.bot, self.chance = bot, chance
        self.people = [bot.person(100 + n, -100 - n if n % 10 == 0 else None) for n in range(chats)]
        self.owed: dict[int, int] = {}
        """How many replies each message is owed."""
        self.votes: dict[tuple[int, str], str | None] = {}
        self._sentences: dict[int, str] = {}
        self._last: dict[str, Any] | None = None

    def act(self) -> None:
        person, (kind,) = self.chance.choice(self.people), self.chance.choices(list(MIX), list(MIX.values()))
        private = person.chat["type"] == "private"
        if kind == "repeat" and self._last:
            self.bot.telegram.push(self._last)
        elif kind == "vote" and self._vote(person):
            pass
        elif kind == "command":
            self._owe(person.post(self.chance.choice(["/help", "/privacy", "/collections", "/export"])))
        elif kind == "sticker" and private:
            self._owe(person.post(sticker={"file_id": "sticker"}))
        elif kind == "file" and private:
            self._owe(person.post_file("a.txt", "\n".join(self._remarks() for _ in range(100)).encode()), replies=2)
        else:
            sentence = f"{len(self.owed)}階の夜景が綺麗。"
            message_id = self._owe(person.post(("" if private else "/translate ") + sentence + self._remarks()))
            self._sentences[message_id] = sentence

    def _remarks(self) -> str:
        subjects = self.chance.sample(SUBJECTS, self.chance.randint(1, 6))
        return "".join(f"{subject}は{self.chance.choice(VERDICTS)}。" for subject in subjects)

    def _owe(self, update: dict[str, Any], replies: int = 1) -> int:
        self._last, message_id = update, int(update["message"]["message_id"])
        self.owed[message_id] = replies
        return message_id

    def _vote(self, person: Person) -> bool:
        replies = [reply for reply in person.received[-5:] if any("綺麗" in label for label in reply.labels)]
        if not replies:
            return False
        reply, kind = self.chance.choice(replies), self.chance.choice(list(VOTES))
        action, *choice = VOTES[kind]
        _, place = parse(reply.data("綺麗"))
        self._last = person.post_tap(reply, button("", action, *place, *choice).data)
        self.votes[person.id, self._sentences[reply.reply_to]] = kind
        return True


class Weather:
    """Refuses or stalls a share of the bot's requests."""

    def __init__(self, chance: random.Random) -> None:
        self.chance, self.counts = chance, Counter[str]()

    async def before(self, method: str, parameters: dict[str, Any]) -> None:
        if self._strikes("429", 0.003 if method == "getUpdates" else 0.01):
            raise too_many_requests()
        if self._strikes("5xx", 0.01):
            raise Refused("Bad Gateway", self.chance.choice([500, 502, 503]))

    async def after(self, method: str, parameters: dict[str, Any]) -> None:
        if self._strikes("short stall", 0.005):
            await asyncio.sleep(0.5)
        elif method == "sendMessage" and self._strikes("stall past the timeout", 0.001):
            await asyncio.sleep(TIMEOUT_SECONDS + 5)

    def _strikes(self, fault: str, share: float) -> bool:
        struck = self.chance.random() < share
        self.counts[fault] += struck
        return struck


def resident_megabytes(bot: Installation) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[0]) / 1024


async def catch_up(bot: Installation) -> None:
    backlog = "SELECT (SELECT count(*) FROM inbox WHERE chat_id IS NOT NULL) + (SELECT count(*) FROM outbox)"
    await until(lambda: len(bot.telegram.updates) + bot.sql(backlog)[0][0] < MOST_AHEAD, seconds=300)


async def drive(bot: Installation, crowd: Crowd, updates: int, kills: int) -> list[float]:
    """Returns the memory of the last process, sampled from when it is warm."""
    kill_at = {(updates // 2) * (kill + 1) // kills for kill in range(kills)}
    memory = []
    await bot.spawn()
    await bot.settle()
    for number in range(1, updates + 1):
        crowd.act()
        if number % 50 == 0:
            await catch_up(bot)
        if number in kill_at:
            await asyncio.sleep(crowd.chance.random() * 0.3)
            await bot.stop(signal.SIGKILL)
            await bot.spawn()
        if number >= updates * 0.65 and number % 100 == 0:
            memory.append(resident_megabytes(bot))
    await bot.settle(seconds=300)
    return memory


def audit(bot: Installation, crowd: Crowd, most_repeats: int, memory: list[float]) -> list[tuple[str, object, bool]]:
    """Each figure's name and value, and whether it passes."""
    replies = [reply for chat in bot.telegram.chats.values() for reply in chat if reply.reply_to]
    answered = Counter(reply.reply_to for reply in replies)
    unanswered = sum(answered[message] < owed for message, owed in crowd.owed.items())
    repeats = sum(max(0, answered[message] - owed) for message, owed in crowd.owed.items())
    set_aside = sum("略過" in reply.text for reply in replies)
    orders = [[reply.reply_to for reply in chat if reply.reply_to] for chat in bot.telegram.chats.values()]
    disordered = sum(order != sorted(order) for order in orders)
    with connection.opened(bot.database) as db:
        name = users.pseudonyms(db)
    expected = Counter((name(user), sentence, kind) for (user, sentence), kind in crowd.votes.items() if kind)
    stored = Counter((row["user"], row["text"], row["kind"]) for row in bot.rows())
    ((integrity,),) = bot.sql("PRAGMA integrity_check")
    return [
        ("messages unanswered", f"{unanswered} of {len(crowd.owed):,}", not unanswered),
        ("updates set aside", set_aside, not set_aside),
        ("replies repeated", f"{repeats} (at most {most_repeats})", repeats <= most_repeats),
        ("chats answered out of order", disordered, not disordered),
        ("votes lost", f"{(expected - stored).total()} of {expected.total():,}", not expected - stored),
        ("votes doubled or stale", (stored - expected).total(), not stored - expected),
        ("requests that break the API's rules", len(bot.telegram.violations), not bot.telegram.violations),
        ("integrity_check", integrity, integrity == "ok"),
        ("memory, MB", f"{memory[0]:.0f} to {memory[-1]:.0f}", max(memory) - memory[0] < MOST_GROWTH_MB),
    ]


async def soak(folder: Path, args: argparse.Namespace) -> bool:
    telegram, weather = Telegram(), Weather(random.Random(args.seed))
    telegram.before, telegram.after = weather.before, weather.after
    await telegram.start()
    bot = Installation(telegram, folder)
    crowd, started = Crowd(bot, args.chats, random.Random(args.seed)), time.monotonic()
    try:
        memory = await drive(bot, crowd, args.updates, args.kills)
    finally:
        await bot.stop()
        await telegram.stop()
    print(f"{args.updates:,} updates, {args.chats} chats, {args.kills} SIGKILLs, {time.monotonic() - started:.0f} s")
    print("faults:", ", ".join(f"{fault} {count}" for fault, count in weather.counts.items()))
    figures = audit(bot, crowd, MAX_UNRECORDED * args.kills + weather.counts["stall past the timeout"], memory)
    for name, value, passed in figures:
        print(f"{'ok  ' if passed else 'FAIL'}  {name}: {value}")
    return all(passed for _, _, passed in figures)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option, default in {"--updates": 20_000, "--chats": 500, "--kills": 20, "--seed": 1}.items():
        parser.add_argument(option, type=int, default=default, help=f"default: {default}")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(soak(Path(folder), parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
