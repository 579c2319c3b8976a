"""The engine's CPU time beside fugashi's and GiNZA's, and one sentence from the shell."""

from importlib.util import find_spec
from statistics import median

from benchmarks.speed.inputs import Inputs, as_lines
from benchmarks.speed.programs import WARM_UP
from benchmarks.speed.shell import Cost, Shell
from benchmarks.speed.tables import duration, memory, table

SENTENCES = 15_000
FEW_SENTENCES = 300
ROUNDS = 3
STARTS = 9
FUGASHI = "fugashi, reading each word's `feature`"


def report(inputs: Inputs, shell: Shell) -> str:
    many, few = inputs.size(SENTENCES), inputs.size(FEW_SENTENCES)
    timed = [(name, many, cost) for name, cost in _batches(inputs.sentences[:many], shell).items()]
    file = shell.write("few.txt", as_lines(inputs.sentences[:few]))
    timed.append(("`Translator.translate`, one at a time", few, shell.python("translate", file)))
    notes = [
        f"Start-up is left out. Figures for {many:,} sentences are the best of {ROUNDS} runs.",
        _one_sentence(shell),
    ]
    if find_spec("ja_ginza"):
        timed.append(("GiNZA", few, shell.python("ginza", file)))
    else:
        notes.append("GiNZA was not timed, since ja-ginza is not installed.")
    baseline = many / timed[0][2].cpu_seconds
    rows = [_row(name, count, cost, baseline) for name, count, cost in timed]
    header = ["Program", "Sentences", "Sentences a CPU second", "CPU time over fugashi's", "Memory"]
    return f"{table('Sentences', header, rows)}\n\n{' '.join(notes)}"


def _batches(sentences: list[str], shell: Shell) -> dict[str, Cost]:
    """The programs take turns, so that a busy spell on the machine does not fall on one alone."""
    batch, one = shell.write("batch.txt", as_lines(sentences)), shell.write("one.txt", as_lines([WARM_UP]))
    rounds = [
        (
            shell.python("fugashi", batch),
            shell.kuchikomi("translate", "--json", stdin=batch),
            shell.kuchikomi("translate", "--json", stdin=one),
            shell.python("translate_many", batch),
        )
        for _ in range(ROUNDS)
    ]
    fugashi, command, start_up, api = (min(runs, key=lambda run: run.cpu_seconds) for runs in zip(*rounds, strict=True))
    command = command._replace(cpu_seconds=command.cpu_seconds - start_up.cpu_seconds)
    return {
        FUGASHI: fugashi,
        "`kuchikomi translate --json`": command,
        "`Translator.translate_many`": api,
    }


def _one_sentence(shell: Shell) -> str:
    seconds = median(shell.kuchikomi("translate", WARM_UP).seconds for _ in range(STARTS))
    return f"`kuchikomi translate` answers one sentence in {duration(seconds)} from the shell (median of {STARTS})."


def _row(name: str, count: int, cost: Cost, baseline: float) -> list[str]:
    rate = count / cost.cpu_seconds
    return [name, f"{count:,}", f"{rate:,.0f}", f"{baseline / rate:.1f}×", memory(cost.megabytes)]
