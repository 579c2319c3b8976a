"""Lays figures out as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from benchmarks.speed.shell import Cost

CLI, PYTHON, BOT = "command line", "Python", "bot"


class Job(NamedTuple):
    name: str
    through: str
    size: str


Costs = dict[Job, Cost]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)]
    return "\n".join([f"### {title}", "", *lines])


def growth_rows(measure: Callable[[int], Costs], sizes: tuple[int, int]) -> list[list[str]]:
    """`measure` gives the same jobs in the same order at each size, but may leave the last ones out of the larger."""
    usual, larger = map(measure, sizes)
    rows = [[*job, *_cells(cost), "–", "–", "–"] for job, cost in usual.items()]
    for row, before, after in zip(rows, usual.values(), larger.values(), strict=False):
        row[-3:] = [*_cells(after), f"{after.seconds / before.seconds:.1f}×"]
    return rows


def growth_table(title: str, rows: Iterable[Sequence[str]]) -> str:
    return table(
        title, ["Job", "Through", "Usual size", "Time", "Memory", "Time at 10×", "Memory at 10×", "Growth"], rows
    )


def duration(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:,.0f} s"


def memory(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def _cells(cost: Cost) -> list[str]:
    return [duration(cost.seconds), memory(cost.megabytes)]
