"""The folder of corpora that a build reads. docs/building.md lists its files."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from engine.errors import InputError


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def lines(self, pattern: str) -> Iterator[str]:
        paths = sorted(self.folder.glob(pattern))
        if not paths:
            raise InputError(f"{self.folder} has no {pattern}")
        for path in paths:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
                yield from (line.removesuffix("\n") for line in file if line.strip())

    def rows(self, pattern: str) -> list[dict[str, Any]]:
        return [orjson.loads(line) for line in self.lines(pattern)]

    @cached_property
    def sentences(self) -> list[str]:
        return list(self.lines("corpora/ja-*-sentences.txt.gz"))

    @cached_property
    def reviews(self) -> list[str]:
        return [row["text"] for row in self.rows("corpora/ja-*-reviews.jsonl.gz")]
