"""What learning from corrections does to accuracy: python -m benchmarks.learning CORPORA"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path
from statistics import fmean

from engine.build.labels import cue_examples
from engine.build.output import save_arrays
from engine.build.senses import fit_senses
from engine.datafiles import DATA, load_arrays
from engine.example import Example
from engine.gold import read_gold
from engine.learning.fit import learn
from engine.lexicon import read_entries
from engine.translator import Translator

TAUGHT = 700
SHUFFLES = 10
ROUND = 100
CONFIRMED = 0.2
"""Simulated users correct every wrong answer, and confirm this share of the right ones."""


def right(translator: Translator, rows: list[Example]) -> list[bool]:
    analyses = translator.translate_many(row.text for row in rows)
    return [
        any(found.overlaps(row.start, row.end) and found.sense == row.sense for found in analysis.opinions)
        for row, analysis in zip(rows, analyses, strict=True)
    ]


def accuracy(translator: Translator, rows: list[Example]) -> float:
    return fmean(right(translator, rows))


def teach_the_shipped_model(rows: list[Example], other_words: list[Example], chance: random.Random) -> None:
    shipped = Translator()
    figures: dict[str, list[tuple[float, float]]] = {}
    for _ in range(SHUFFLES):
        shuffled = chance.sample(rows, len(rows))
        taught = shipped.taught(learn(shipped, shuffled[:TAUGHT]))
        for name, part in (
            ("taught", shuffled[:TAUGHT]),
            ("same words", shuffled[TAUGHT:]),
            ("other words", other_words),
        ):
            figures.setdefault(f"{name} ({len(part)})", []).append((accuracy(shipped, part), accuracy(taught, part)))
    print("sentences", "before", "after", "worst change", sep="\t")
    for name, pairs in figures.items():
        means = (f"{fmean(column):.3f}" for column in zip(*pairs, strict=True))
        print(name, *means, f"{min(after - before for before, after in pairs):+.3f}", sep="\t")


def beginner(folder: Path) -> Translator:
    """A copy of the engine that knows senses from the lexicon's cue words alone."""
    data = shutil.copytree(DATA, folder / "data")
    reader = load_arrays(data, "reader")
    save_arrays(data, "reader", reader | {"sense.table": 0 * reader["sense.table"]})
    fit_senses(data, list(cue_examples(read_entries(data))))
    return Translator(data=data)


def simulate(start: Translator, stream: list[Example], unseen: list[Example], chance: random.Random) -> None:
    translator, approved = start, list[Example]()
    print("\nanswers seen", "approved", "accuracy on unseen", sep="\t")
    for seen in range(0, len(stream) + 1, ROUND):
        print(seen, len(approved), f"{accuracy(translator, unseen):.3f}", sep="\t")
        rows = stream[seen : seen + ROUND]
        answers = zip(rows, right(translator, rows), strict=True)
        approved += [row for row, was_right in answers if not was_right or chance.random() < CONFIRMED]
        translator = start.taught(learn(start, approved))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    gold = parser.parse_args().corpora / "gold"
    rows, chance = read_gold(gold / "ten-words.jsonl"), random.Random(1)
    chance.shuffle(rows)
    teach_the_shipped_model(rows, read_gold(gold / "twenty-words.jsonl"), chance)
    with tempfile.TemporaryDirectory() as folder:
        simulate(beginner(Path(folder)), rows[:TAUGHT], rows[TAUGHT:], chance)


if __name__ == "__main__":
    main()
