"""Runs a command and writes down what it cost: python -m benchmarks.speed.meter RESULT PATIENCE COMMAND...

It is a process of its own because Linux starts a child's peak memory at its parent's, and the benchmark is large.
"""

import json
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path


def main(result: str, patience: str, *command: str) -> int:
    started = time.perf_counter()
    with subprocess.Popen(command) as process:
        signal.signal(signal.SIGALRM, lambda *_: process.kill())  # a timeout on `wait` would poll, and blur the time
        signal.alarm(int(patience))
    seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cost = {"seconds": seconds, "megabytes": usage.ru_maxrss / 1024, "cpu_seconds": usage.ru_utime + usage.ru_stime}
    Path(result).write_text(json.dumps(cost))
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
