"""The reply to a review, and the list of its unread sentences."""

from collections import Counter

from bot.buttons import Action, Button, View, button, in_rows, pager
from bot.markup import chinese, fill_pages, marked, verbatim
from bot.scripts import target_name
from bot.shown import Line, Shown
from bot.wording import POLARITY_MARKS, unread_line
from engine.analysis import Opinion

INDENT = "　"
LONGEST_LINE = 70
LONGEST_QUOTE = 60
"""With these two, a full page of characters that each count twice is still under 4,096."""
LONGEST_LABEL = 14
LONGEST_SENTENCE = 1500
UNREAD_BUDGET = 3500
CORRECTED, CONFIRMED = " ✏️", " ✓"


def review_page(shown: Shown, page: int, simplified: bool) -> View:
    page = min(max(page, 0), len(shown.pages) - 1)
    lines = shown.pages[page]
    body = [_point(shown, line, simplified) for line in lines if line.opinions[0].polarity]
    if not any(opinion.polarity for opinion in shown.analysis.opinions):
        body.append("沒有找到評價。")
    if neutral := [line.opinions[0] for line in lines if not line.opinions[0].polarity]:
        words = (f"{verbatim(shown.word(word))}（{chinese(word.phrase)}）{_mark(shown, word)}" for word in neutral)
        body.append(f"{POLARITY_MARKS[0]} 不帶褒貶：{'、'.join(words)}")
    text = "\n\n".join(filter(None, ["\n".join(body), "\n".join(_footer(shown, page))]))
    return View(text, _keyboard(shown, page, simplified))


def unread_page(shown: Shown, page: int) -> View:
    text, review_id = shown.analysis.text, shown.review.id
    lines = ("・" + verbatim(text[start:end], LONGEST_SENTENCE) for start, end in shown.analysis.unread)
    pages = list(fill_pages(lines, UNREAD_BUDGET)) or [["（沒有了）"]]
    page = min(max(page, 0), len(pages) - 1)
    heading = "這些句子裡沒有找到好評或負評，但我可能漏看了："
    back = [button("↩️ 返回", Action.PAGE, review_id, 0)] if shown.private else []
    return View("\n".join([heading, *pages[page]]), [pager(page, len(pages), Action.UNREAD, review_id), back])


def _point(shown: Shown, line: Line, simplified: bool) -> str:
    heading = verbatim(shown.line(line.opinions[0], simplified), LONGEST_LINE)
    repeats = f" ×{line.repeats}" if line.repeats > 1 else ""
    corrected = CORRECTED if any(_mark(shown, opinion) == CORRECTED for opinion in line.opinions) else ""
    quotes = dict.fromkeys(_quote(shown.analysis.text, opinion) for opinion in line.opinions)
    return "\n".join([heading + repeats + corrected, *(INDENT + quote for quote in quotes)])


def _quote(text: str, opinion: Opinion) -> str:
    start, end = min(opinion.quote[0], opinion.start), max(opinion.quote[1], opinion.end)
    return marked(text[start:end], opinion.start - start, opinion.end - start, LONGEST_QUOTE)


def _mark(shown: Shown, opinion: Opinion) -> str:
    vote = shown.vote_on(opinion)
    return "" if vote is None else CONFIRMED if vote.confirmation else CORRECTED


def _footer(shown: Shown, page: int) -> list[str]:
    footer = []
    if unread := shown.analysis.unread:
        footer.append(unread_line(len(unread)))
    if len(shown.pages) > 1:
        counts = Counter(opinion.polarity for opinion in shown.analysis.opinions)
        footer.append(f"第 {page + 1} / {len(shown.pages)} 頁（全文 {counts[-1]} 個負評、{counts[1]} 個好評）")
    if shown.votes:
        counts = Counter(vote.confirmation for vote in shown.votes.values())
        saved = [f"{counts[kind]} 個{name}" for kind, name in ((False, "修正"), (True, "確認")) if counts[kind]]
        footer.append(f"✅ 已儲存你的 {'、'.join(saved)}")
    if shown.collection:
        footer.append(f"📁 已加入「{verbatim(shown.collection)}」")
    return footer


def _keyboard(shown: Shown, page: int, simplified: bool) -> list[list[Button]]:
    review_id, opinions = shown.review.id, shown.on_page(page)
    labels = _labels(shown, opinions, simplified)
    buttons = [
        button(label + _mark(shown, opinion), Action.WORD, review_id, opinion.start)
        for label, opinion in zip(labels, opinions, strict=True)
    ]
    if opinions:
        buttons.append(button("✅ 都正確", Action.CONFIRM, review_id, page))
    extras = []
    if unread := shown.analysis.unread:
        extras.append(button(f"📄 未解讀的 {len(unread)} 句", Action.UNREAD, review_id))
    if shown.private:
        extras.append(button("➕ 補上漏掉的詞", Action.MISSED, review_id))
    return [*in_rows(buttons, 2), extras, pager(page, len(shown.pages), Action.PAGE, review_id)]


def _labels(shown: Shown, opinions: list[Opinion], simplified: bool) -> list[str]:
    """Two buttons that would read the same name their targets too, and if those are alike, are numbered."""
    labels = [
        f"{verbatim(shown.word(one), LONGEST_LABEL)} → {chinese(one.translation, LONGEST_LABEL)}" for one in opinions
    ]
    counts = Counter(labels)
    named = [
        f"{label}（{verbatim(target_name(opinion.target.name, simplified), 6)}）"
        if counts[label] > 1 and opinion.target
        else label
        for label, opinion in zip(labels, opinions, strict=True)
    ]
    return [
        f"{label} #{named[:at].count(label) + 1}" if named.count(label) > 1 else label for at, label in enumerate(named)
    ]
