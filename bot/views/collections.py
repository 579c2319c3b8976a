"""Collections: their list, the summary of one, and several side by side."""

from collections.abc import Sequence

from bot import texts
from bot.buttons import Action, View, button, in_rows
from bot.markup import verbatim
from bot.wording import ASPECT_NAMES, POLARITY_MARKS, common_point_line, unread_line
from engine.analysis import ASPECTS, Aspect
from engine.summary import AspectSummary, Summary
from storage.collections import Collection

Summarised = Sequence[tuple[Collection, Summary]]

POINTS_IN_SUMMARY = 2
POINTS_IN_ASPECT = 5
LONGEST_POINT = 36
LONGEST_SENTENCE = 140
LONGEST_LABEL = 24
MOST_COMPARED = 5
NUMERALS = "①②③④⑤"
FEW_REVIEWS = 10


def collection_list(collections: Sequence[Collection], open_id: int | None) -> View:
    if not collections:
        return View(texts.NO_COLLECTIONS)
    keyboard = [
        [button(_label(one) + (" 📥" if one.id == open_id else ""), Action.SUMMARY, one.id)] for one in collections
    ]
    if len(collections) > 1:
        keyboard.append([button("⚖️ 比較", Action.PICK)])
    lines = ["<b>你的評論集</b>", *(f"・{_label(one)}" for one in collections), "", "點一個來看摘要、繼續加入或刪除。"]
    return View("\n".join(lines), keyboard)


def summary_view(summarised: Summarised, simplified: bool) -> View:
    ((collection, summary),) = summarised
    lines = [f"📁 <b>{verbatim(collection.name)}</b>：共 {summary.reviews:,} 則評論"]
    for name, aspect in summary.mentioned.items():
        lines += ["", _aspect_heading(name, aspect)]
        for point in aspect.commonest(-1, POINTS_IN_SUMMARY) + aspect.commonest(1, POINTS_IN_SUMMARY):
            lines.append("　" + verbatim(common_point_line(point, simplified), LONGEST_POINT))
    lines += ["", "點一個面向，可以看更多意見和日文原句。" if summary.mentioned else "還沒有找到評價。"]
    if summary.unread:
        lines.append(unread_line(summary.unread))
    aspects = [
        button(ASPECT_NAMES[name], Action.ASPECT, collection.id, ASPECTS.index(name)) for name in summary.mentioned
    ]
    sheet = [button("📊 試算表", Action.SHEET, collection.id)] if summary.reviews else []
    actions = [button("📥 繼續加入", Action.COLLECT, collection.id), button("🗑 刪除", Action.ASK_DELETE, collection.id)]
    return View("\n".join(lines), [*in_rows(aspects, 4), [*sheet, *actions], [button("↩️ 評論集", Action.COLLECTIONS)]])


def aspect_view(name: Aspect, summarised: Summarised, simplified: bool) -> View:
    """Each point above the shortest sentence that made it."""
    ((collection, summary),) = summarised
    aspect = summary.aspects[name]
    lines = [f"📁 {verbatim(collection.name)}：共 {summary.reviews:,} 則評論", _aspect_heading(name, aspect), ""]
    for point in aspect.commonest(-1, POINTS_IN_ASPECT) + aspect.commonest(1, POINTS_IN_ASPECT):
        mention = min(point.mentions, key=lambda mention: len(mention.text))
        lines.append(verbatim(common_point_line(point, simplified), LONGEST_POINT))
        lines.append(f"　{verbatim(mention.text, LONGEST_SENTENCE)}（第 {mention.review + 1:,} 則）")
    return View("\n".join(lines), [[button("↩️ 返回摘要", Action.SUMMARY, collection.id)]])


def picker(collections: Sequence[Collection], picked: Sequence[int]) -> View:
    """Each button carries the choice that tapping it would leave."""
    keyboard = []
    for one in collections:
        chosen = one.id in picked
        after = [other for other in picked if other != one.id] if chosen else [*picked, one.id][-MOST_COMPARED:]
        keyboard.append([button(("☑️ " if chosen else "⬜ ") + _label(one), Action.PICK, *after)])
    if len(picked) > 1:
        keyboard.append([button(f"⚖️ 比較這 {len(picked)} 個", Action.COMPARE, *picked)])
    return View(f"要比較哪幾個評論集？請選 2 到 {MOST_COMPARED} 個。", keyboard)


def comparison_view(compared: Summarised, simplified: bool) -> View:
    """One short line for each collection under each aspect: a table would wrap on a phone."""
    rows = [(numeral, *pair) for numeral, pair in zip(NUMERALS, compared, strict=False)]
    lines = []
    for numeral, collection, summary in rows:
        warning = "　⚠️ 則數少，僅供參考" if summary.reviews < FEW_REVIEWS else ""
        lines.append(f"{numeral} <b>{verbatim(collection.name)}</b>：{summary.reviews:,} 則{warning}")
    for name in ASPECTS:
        if any(summary.aspects[name].points for _, summary in compared):
            lines += ["", f"<b>{ASPECT_NAMES[name]}</b>"]
            lines += [f"{numeral} {_shares(summary.aspects[name], summary.reviews)}" for numeral, _, summary in rows]
    lines += ["", "數字是給負評（好評）的則數／總則數。"]
    summaries = [button(f"{numeral} 摘要", Action.SUMMARY, collection.id) for numeral, collection, _ in rows]
    return View("\n".join(lines), [summaries])


def _label(collection: Collection) -> str:
    return f"{verbatim(collection.name, LONGEST_LABEL)}（{collection.size:,} 則）"


def _aspect_heading(name: Aspect, aspect: AspectSummary) -> str:
    counts = f"{POLARITY_MARKS[-1]} {aspect.complaints:,} 則　{POLARITY_MARKS[1]} {aspect.praise:,} 則"
    return f"<b>{ASPECT_NAMES[name]}</b>　{counts}"


def _shares(aspect: AspectSummary, reviews: int) -> str:
    if not aspect.points:
        return "沒有人提到"
    counts = ((POLARITY_MARKS[-1], aspect.complaints), (POLARITY_MARKS[1], aspect.praise))
    return "　".join(f"{mark} {count}/{reviews} ({count / reviews:.0%})" for mark, count in counts)
