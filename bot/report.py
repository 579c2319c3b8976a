"""Answers as plain text, for the terminal."""

from collections.abc import Iterator, Sequence

from bot.scripts import in_script
from bot.wording import ASPECT_NAMES, POLARITY_MARKS, common_point_line, point_line, printable, unread_line
from engine.analysis import Analysis, Explanation
from engine.summary import Summary, join_repeats

INDENT = "　"
POINTS_SHOWN = 3
LONGEST_EXCERPT = 60


def review_report(analysis: Analysis, simplified: bool = False) -> str:
    """Complaints first, each point above the Japanese that it came from."""
    lines = []
    for point in join_repeats(analysis):
        quotes = dict.fromkeys(_printable(analysis.text[slice(*opinion.quote)]) for opinion in point.opinions)
        repeats = f" ×{len(point.opinions)}" if len(point.opinions) > 1 else ""
        lines.append(_printable(point_line(point.opinion, simplified)) + repeats)
        lines.extend(INDENT + quote for quote in quotes)
    if not lines:
        lines.append(in_script("沒有找到評價。", simplified))
    if unread := analysis.unread:
        lines.append(unread_line(len(unread), simplified))
    return "\n".join(lines)


def review_heading(number: int, text: str, simplified: bool = False) -> str:
    """Tells one review from the next."""
    return in_script(f"── 第 {number:,} 則：", simplified) + _excerpt(text)


def explanation_report(text: str, explanations: Sequence[Explanation], simplified: bool = False) -> str:
    """For each opinion: every candidate's score, and the words that pulled on the choice."""
    return "\n\n".join("\n".join(_explain(text, explanation, simplified)) for explanation in explanations)


def summary_report(summary: Summary, simplified: bool = False) -> str:
    """Per aspect, how many reviews complain and praise, then its commonest points with a sentence for each."""
    lines = [in_script(f"共 {summary.reviews:,} 則評論", simplified)]
    for name, aspect in summary.mentioned.items():
        counts = f"{POLARITY_MARKS[-1]} {aspect.complaints:,} 則　{POLARITY_MARKS[1]} {aspect.praise:,} 則"
        lines += ["", in_script(f"【{ASPECT_NAMES[name]}】{counts}", simplified)]
        for point in aspect.commonest(-1, POINTS_SHOWN) + aspect.commonest(1, POINTS_SHOWN):
            mention = min(point.mentions, key=lambda mention: len(mention.text))
            source = in_script(f"第 {mention.review + 1:,} 則：", simplified)
            lines += [_printable(common_point_line(point, simplified)), INDENT + source + _excerpt(mention.text)]
    if not summary.mentioned:
        lines.append(in_script("沒有找到評價。", simplified))
    if summary.unread:
        lines += ["", unread_line(summary.unread, simplified)]
    return "\n".join(lines)


def _explain(text: str, explanation: Explanation, simplified: bool) -> Iterator[str]:
    opinion = explanation.opinion
    yield f"{opinion.word} → {in_script(opinion.translation, simplified)}"
    yield INDENT + _printable(text[slice(*opinion.quote)])
    yield INDENT + in_script("  分數   式 1  候選翻譯", simplified)
    for candidate in opinion.candidates:
        paper_score = explanation.paper_scores.get(candidate.sense)
        scores = f"{candidate.score:6.3f} " + ("     -" if paper_score is None else f"{paper_score:6.3f}")
        meaning = candidate.translation + (f"（{candidate.gloss}）" if candidate.gloss else "")
        yield f"{INDENT}{scores}  {_printable(in_script(meaning, simplified))}"
    if explanation.related:
        yield INDENT + in_script("  權重    FOA  距離  相關詞", simplified)
    for related in explanation.related:
        translations = f"（{in_script('、'.join(related.translations), simplified)}）" if related.translations else ""
        figures = f"{related.weight:6.3f} {related.foa:6.3f} {related.distance:5d}"
        yield f"{INDENT}{figures}  {_printable(related.word + translations)}"


def _excerpt(text: str) -> str:
    line = _printable(text)
    return line if len(line) <= LONGEST_EXCERPT else line[:LONGEST_EXCERPT] + "…"


def _printable(text: str) -> str:
    return printable(text.strip())
