"""`build`, into a copy of the data, so that the shipped models stay as they are."""

import shutil

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.shell import Shell
from benchmarks.speed.tables import duration, memory, table
from engine.datafiles import DATA

PATIENCE_SECONDS = 2 * 3600


def report(inputs: Inputs, shell: Shell) -> str:
    data = shutil.copytree(DATA, shell.folder / "data")
    cost = shell.kuchikomi("build", inputs.corpora.folder, "--data", data, patience=PATIENCE_SECONDS)
    row = ["`kuchikomi build`", duration(cost.seconds), duration(cost.cpu_seconds), memory(cost.megabytes)]
    return table("Building", ["Job", "Time", "CPU time", "Memory"], [row])
