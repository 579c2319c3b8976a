"""`project` and `classify`, from English into Russian. The larger inputs repeat the usual ones ten times."""

from functools import partial
from pathlib import Path

from benchmarks.speed.inputs import Inputs, as_lines
from benchmarks.speed.shell import Shell
from benchmarks.speed.tables import CLI, PYTHON, Costs, Job, growth_rows, growth_table

PARALLEL = "projection/parallel-en-ru.tsv.gz"
LEXICON = "projection/lexicon-en.tsv"
LABELLED = "projection/labelled-ru.tsv.gz"


def report(inputs: Inputs, shell: Shell) -> str:
    return growth_table("Projection", growth_rows(partial(_measure, inputs, shell), (1, 10)))


def _measure(inputs: Inputs, shell: Shell, times: int) -> Costs:
    (english,), russian = inputs.corpora.paths(LEXICON), shell.folder / "lexicon-ru.tsv"
    parallel, pairs = _repeated(inputs, shell, PARALLEL, times)
    labelled, reviews = _repeated(inputs, shell, LABELLED, times)
    project = ["--source", "en", "--target", "ru", "--merge-by", "domain", "--output", str(russian)]
    classify = ["--lexicon", str(russian), "--language", "ru"]
    return {
        Job("`project`", CLI, f"{pairs:,} pairs"): shell.kuchikomi("project", parallel, "--lexicon", english, *project),
        Job("`project`", PYTHON, f"{pairs:,} pairs"): shell.python("project", parallel, english),
        Job("`classify`", CLI, f"{reviews:,} reviews"): shell.kuchikomi("classify", labelled, *classify),
        Job("`classify`", PYTHON, f"{reviews:,} reviews"): shell.python("classify", labelled, russian),
    }


def _repeated(inputs: Inputs, shell: Shell, name: str, times: int) -> tuple[Path, int]:
    """A table's file, and its number of rows."""
    header, *rows = inputs.corpora.lines(name)
    rows = rows[:: round(1 / inputs.scale)] * times
    return shell.write(Path(name).stem, as_lines([header, *rows])), len(rows)
