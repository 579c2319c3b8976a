"""Keeps Excel from running users' text in a CSV file as a formula."""

import re

# Apostrophes before the sign are matched too, so that text which only looks protected survives the round trip.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def protect_cell(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def restore_cell(cell: str) -> str:
    """The inverse of `protect_cell`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
