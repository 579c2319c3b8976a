"""The spreadsheet that a reader takes away: one row per opinion."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from bot.scripts import in_script, target_name
from bot.wording import ASPECT_NAMES, POLARITY_NAMES
from engine.analysis import Analysis, Opinion
from engine.files.spreadsheet import Cell, write_spreadsheet

WIDTHS = {
    "評論編號": 11,
    "面向": 8,
    "評價": 8,
    "對象": 16,
    "意見": 20,
    "日文詞": 14,
    "把握度": 9,
    "也可能指": 12,
    "日文原句": 90,
    "未解讀的句子": 90,
}
UNREAD = "未解讀"


def write_opinions(file: BinaryIO, analyses: Iterable[Analysis], simplified: bool = False) -> None:
    """Takes the analyses one at a time. A review with no opinion gets one row, so that none goes missing."""
    widths = {in_script(heading, simplified): width for heading, width in WIDTHS.items()}
    write_spreadsheet(file, widths, _rows(analyses, simplified))


def _rows(analyses: Iterable[Analysis], simplified: bool) -> Iterator[list[Cell]]:
    """A review's unread sentences stand in its first row, since they may hold a complaint that was missed."""
    for number, analysis in enumerate(analyses, 1):
        unread = "\n".join(analysis.text[start:end] for start, end in analysis.unread) or None
        for opinion in analysis.opinions:
            yield [number, *_cells(opinion, simplified), analysis.text[slice(*opinion.sentence)], unread]
            unread = None
        if not analysis.opinions:
            yield [number, None, in_script(UNREAD, simplified), None, None, None, None, None, analysis.text, unread]


def _cells(opinion: Opinion, simplified: bool) -> list[Cell]:
    return [
        in_script(ASPECT_NAMES[opinion.aspect], simplified),
        in_script(POLARITY_NAMES[opinion.polarity], simplified),
        target_name(opinion.target.label, simplified) if opinion.target else None,
        in_script(opinion.phrase, simplified),
        opinion.word,
        round(opinion.confidence, 2),
        in_script(opinion.runner_up.translation, simplified) if opinion.runner_up else None,
    ]
