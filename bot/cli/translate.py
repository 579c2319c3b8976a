"""`kuchikomi translate`: the bot's answer in the terminal."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from bot import json_report, report
from bot.cli.review_input import TOO_LONG, ReviewInput
from bot.cores import Review, spread
from bot.learned import load_translator
from engine.analysis import MAX_REVIEW_LENGTH, METHODS, Analysis, Method
from engine.errors import InputError
from engine.files.atomic import replacing
from engine.summary import Summary, summarise
from engine.translator import Translator


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", metavar="TEXT", help="a review (default: each line of standard input)")
    source.add_argument("--file", type=Path, help="a TXT, CSV, TSV or XLSX file of reviews")
    parser.add_argument(
        "--column", help="the heading, or the number from 1, of the file's column of reviews; A+B joins two"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each review")
    parser.add_argument("--method", choices=METHODS, default="default", help="all but default are the paper's")
    parser.add_argument("--explain", action="store_true", help="show why each translation was chosen")
    parser.add_argument("--summary", action="store_true", help="print one summary instead of each review")
    parser.add_argument(
        "--spreadsheet", type=Path, metavar="XLSX", help="write one row for each opinion, and print the summary"
    )
    parser.add_argument("--simplified", action="store_true", help="answer in Simplified Chinese")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    reviews = ReviewInput(args)
    job = Job(args.method, args.json, args.explain, args.simplified, numbered=args.text is None)
    if args.summary or args.spreadsheet:
        analyses = chain.from_iterable(spread(job.analyse, reviews))
        summary = _write_spreadsheet(analyses, args) if args.spreadsheet else summarise(analyses)
        _print(job.render_summary(summary))
    else:
        for answers in spread(job.answer, reviews):
            _print(answers)
    return 1 if reviews.refused else 0


@dataclass(frozen=True)
class Job:
    """What to do with each batch of reviews. It is sent to the workers, so it holds options and no models."""

    method: Method
    json: bool
    explain: bool
    simplified: bool
    numbered: bool

    def analyse(self, reviews: list[Review]) -> list[Analysis]:
        texts = (text if len(text) <= MAX_REVIEW_LENGTH else "" for _, text in reviews)
        return list(_translator(self.method).translate_many(texts))

    def answer(self, reviews: list[Review]) -> bytes:
        answers = []
        for (number, text), analysis in zip(reviews, self.analyse(reviews), strict=True):
            if len(text) > MAX_REVIEW_LENGTH:
                answers.append(json_report.refusal_json(TOO_LONG) if self.json else b"")
            elif self.json:
                explanations = _translator(self.method).explain(text) if self.explain else None
                answers.append(json_report.review_json(analysis, explanations, self.simplified))
            elif text.strip() or not self.numbered:
                answers.append(self._report(number, analysis).encode())
        return b"".join(answers)

    def render_summary(self, summary: Summary) -> bytes:
        if self.json:
            return json_report.summary_json(summary, self.simplified)
        return f"{report.summary_report(summary, self.simplified)}\n".encode()

    def _report(self, number: int, analysis: Analysis) -> str:
        answer = report.review_report(analysis, self.simplified) + "\n"
        if self.explain and analysis.opinions:
            explanations = _translator(self.method).explain(analysis.text)
            answer += f"\n{report.explanation_report(analysis.text, explanations, self.simplified)}\n"
        if self.numbered:
            return f"{report.review_heading(number, analysis.text, self.simplified)}\n{answer}\n"
        return answer


@cache
def _translator(method: Method) -> Translator:
    return load_translator(method)


def _check_options(args: argparse.Namespace) -> None:
    if args.explain and (args.summary or args.spreadsheet):
        raise InputError("--explain is about single reviews: leave out --summary and --spreadsheet")
    if args.spreadsheet and args.spreadsheet.suffix.lower() != ".xlsx":
        raise InputError("the name of the --spreadsheet must end in .xlsx, or Excel will not open it")
    if args.spreadsheet and args.file and args.spreadsheet.exists() and args.spreadsheet.samefile(args.file):
        raise InputError("--spreadsheet would overwrite the reviews in --file: give it another name")


def _write_spreadsheet(analyses: Iterable[Analysis], args: argparse.Namespace) -> Summary:
    from bot.spreadsheet import write_opinions  # only a spreadsheet pays for importing XlsxWriter

    summary = Summary()

    def counted() -> Iterator[Analysis]:
        for analysis in analyses:
            summary.add(analysis)
            yield analysis

    with replacing(args.spreadsheet) as file:
        write_opinions(file, counted(), args.simplified)
    return summary


def _print(output: bytes) -> None:
    sys.stdout.buffer.write(output)
    sys.stdout.buffer.flush()
