"""`kuchikomi evaluate`: the paper's tables 5 and 6 for a gold file or an export."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from bot.learned import load_translator
from bot.wording import CONTROLS
from engine.evaluation.senses import Evaluation, Mistake, evaluate
from engine.evaluation.significance import SAMPLE_SHARE, SAMPLES
from engine.evaluation.tables import FEWEST_ROWS, Comparison, Scores
from engine.files.lines import replace_surrogates
from engine.gold import read_gold


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="a gold file or an export, in JSONL or CSV")
    parser.add_argument("--errors", action="store_true", help="list the rows that the default method gets wrong")
    parser.add_argument("--json", action="store_true", help="print everything, errors too, as one JSON object")


def run(args: argparse.Namespace) -> None:
    gold = read_gold(args.gold)
    evaluation = evaluate(load_translator(), gold)
    if args.json:
        print(replace_surrogates(json.dumps(asdict(evaluation), ensure_ascii=False)))
        return
    sections = [_table_5(evaluation), _table_6(evaluation)]
    if args.errors:
        sections.append(_errors(evaluation.errors))
    print("\n\n".join("\n".join(lines) for lines in [*sections, _notes(evaluation)]))


def _named_scores(evaluation: Evaluation) -> list[tuple[str, Scores]]:
    """Names go last on a line, where the width of Japanese cannot upset the columns."""
    words = [(CONTROLS.sub(" ", word), scores) for word, scores in evaluation.words.items()]
    return [*words, ("micro", evaluation.micro), ("macro", evaluation.macro)]


def _table_5(evaluation: Evaluation) -> Iterator[str]:
    yield "Table 5: accuracy"
    yield f"{'rows':>7}" + "".join(f"{system:>11}" for system in evaluation.micro.accuracy) + "  word"
    for name, scores in _named_scores(evaluation):
        yield f"{scores.rows:>7}" + "".join(f"{share:>11.3f}" for share in scores.accuracy.values()) + f"  {name}"


def _table_6(evaluation: Evaluation) -> Iterator[str]:
    yield "Table 6: significance"
    named = _named_scores(evaluation)
    tested = {name: scores.comparisons for name, scores in named if scores.comparisons}
    if len(tested) < len(named):
        yield f"Nothing is tested on fewer than {FEWEST_ROWS} rows."
    if tested:
        yield f"Means and two-tailed paired t-tests use {SAMPLES} samples of {SAMPLE_SHARE:.0%} of each word's rows."
        yield "Those samples overlap, so the t-tests overstate significance: trust the paired bootstrap over sentences."
    for comparisons in zip(*tested.values(), strict=True):
        baseline, system = comparisons[0].baseline, comparisons[0].system
        yield f"\n{baseline:>9}{system:>11}{'t-test p':>11}{'gain':>9}{'95% interval':>17}{'bootstrap p':>13}  word"
        for name, comparison in zip(tested, comparisons, strict=True):
            yield f"{_figures(comparison)}  {name}"


def _figures(comparison: Comparison) -> str:
    low, high = comparison.gain_interval
    sampled = f"{comparison.baseline_mean:>9.3f}{comparison.system_mean:>11.3f}{comparison.t_test_p:>11.2g}"
    return f"{sampled}{comparison.gain:>+9.3f}{low:>+10.3f}{high:>+7.3f}{comparison.bootstrap_p:>13.4f}"


def _errors(errors: list[Mistake]) -> Iterator[str]:
    yield f"Errors of the default method: {len(errors):,}"
    if errors:
        yield "word\texpected\tpredicted\ttext"
    for error in errors:
        marked = f"{error.text[: error.start]}【{error.text[error.start : error.end]}】{error.text[error.end :]}"
        cells = error.word, error.expected, error.predicted or "(not found)", marked
        yield "\t".join(CONTROLS.sub(" ", cell) for cell in cells)


def _notes(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.calibration_error is not None:
        yield f"Expected calibration error of the default method: {evaluation.calibration_error:.3f}"
    if evaluation.passed_over:
        yield f"Rows passed over, being of a kind other than sense or typed: {evaluation.passed_over:,}"
    seen = {
        "The shipped model was": evaluation.rows_in_shipped_training,
        "The lessons were": evaluation.rows_in_lessons,
    }
    for subject, rows in seen.items():
        if rows:
            share = f"{rows:,} of {evaluation.micro.rows:,} rows"
            yield f"{subject} trained on the sentences of {share}, which flatters the default method."
    yield f"Signature: {evaluation.signature}"
