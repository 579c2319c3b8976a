"""Runs commands and Python programs, each in a fresh process, in a folder that holds no settings and no lessons."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tests.loopback.installation import MAIN

CHECKOUT = Path(__file__).parents[2]
PATIENCE_SECONDS = 300


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The resident peak of the largest process."""
    cpu_seconds: float = 0.0
    """Of all threads and children. The bot's is not measured."""


@dataclass(frozen=True)
class Shell:
    folder: Path
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def database(self) -> Path:
        """The same file that a bot in this folder uses."""
        return self.folder / "bot.db"

    @property
    def environment(self) -> dict[str, str]:
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        return direct | {"PYTHONPATH": str(CHECKOUT), "DATABASE_PATH": str(self.database)} | self.settings

    def write(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def within(self, name: str) -> "Shell":
        """A shell with a database of its own."""
        (self.folder / name).mkdir()
        return Shell(self.folder / name)

    def kuchikomi(self, *arguments: str | Path, stdin: Path | None = None, patience: int = PATIENCE_SECONDS) -> Cost:
        return self._meter(["-c", MAIN, *arguments], stdin, patience)

    def python(self, program: str, *files: Path) -> Cost:
        """Runs one of `programs`, which times its own work and so leaves start-up out."""
        cost = self._meter(["-m", "benchmarks.speed.programs", program, *files], None, PATIENCE_SECONDS)
        return cost._replace(**json.loads((self.folder / "stdout").read_text()))

    def _meter(self, arguments: list[str | Path], stdin: Path | None, patience: int) -> Cost:
        result = self.folder / "cost.json"
        command = [sys.executable, "-m", "benchmarks.speed.meter", result, str(patience), sys.executable, *arguments]
        with (stdin or Path(os.devnull)).open("rb") as source, (self.folder / "stdout").open("wb") as output:
            ended = subprocess.run(
                command, stdin=source, stdout=output, stderr=subprocess.PIPE, cwd=self.folder, env=self.environment
            )
        if ended.returncode:
            raise RuntimeError(f"{arguments} failed, or took over {patience} s:\n{ended.stderr.decode()}")
        return Cost(**json.loads(result.read_text()))
