"""The folder of corpora that a build reads. docs/building.md lists its files."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from engine.errors import InputError

JAPANESE_SENTENCES = "corpora/ja-*-sentences.txt.gz"
JAPANESE_REVIEWS = "corpora/ja-*-reviews.jsonl.gz"
CHINESE_REVIEWS = "corpora/zh-*.txt.gz"
TREEBANKS = "treebanks/*-train.jsonl.gz"


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def check(self) -> None:
        """A build takes minutes, so a missing file is named before it starts."""
        for pattern in (JAPANESE_SENTENCES, JAPANESE_REVIEWS, CHINESE_REVIEWS, TREEBANKS):
            self.paths(pattern)

    def paths(self, pattern: str) -> list[Path]:
        if paths := sorted(self.folder.glob(pattern)):
            return paths
        raise InputError(f"{self.folder} has no {pattern}")

    def lines(self, pattern: str) -> Iterator[str]:
        for path in self.paths(pattern):
            with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
                yield from (line.removesuffix("\n") for line in file if line.strip())

    def rows(self, pattern: str) -> list[dict[str, Any]]:
        return [orjson.loads(line) for line in self.lines(pattern)]

    @cached_property
    def sentences(self) -> list[str]:
        return list(self.lines(JAPANESE_SENTENCES))

    @cached_property
    def reviews(self) -> list[str]:
        return [row["text"] for row in self.rows(JAPANESE_REVIEWS)]
