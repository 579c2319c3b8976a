import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery import pacing
from storage.outbox import Call, Lane


async def send_times(monkeypatch, chats, limited=True):
    """When each of these sends would go, on a clock that moves only while the pacer sleeps."""
    clock = [0.0]

    async def sleep(seconds):
        clock[0] += seconds + 1e-9

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep, Lock=asyncio.Lock))
    pacer, slots, times = pacing.Pacer(limited), asyncio.Semaphore(len(chats)), []
    for chat in chats:
        await pacer.acquire(Call(Lane(chat, False), "sendMessage", {}), slots)
        times.append(clock[0])
    return times


@pytest.mark.parametrize(
    ("chats", "seconds", "limit"), [([5] * 200, 60, 63), ([-5] * 200, 60, 20), (list(range(1, 3000)), 1, 30)]
)
async def test_sends_keep_under_each_limit_and_close_to_it(monkeypatch, chats, seconds, limit):
    times = await send_times(monkeypatch, chats)
    busiest = max(
        sum(start <= time <= start + seconds for time in times[at : at + 99]) for at, start in enumerate(times)
    )
    assert 0.9 * limit <= busiest <= limit


async def test_limits_can_be_lifted(monkeypatch):
    assert set(await send_times(monkeypatch, [5] * 100, limited=False)) == {0}
