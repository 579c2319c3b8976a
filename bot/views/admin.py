"""Reports for admins."""

from collections.abc import Callable, Sequence

from bot import texts
from bot.buttons import Action, View, button
from bot.markup import verbatim
from bot.teaching import Teaching
from engine.learning.report import WordReport
from storage.statistics import Statistics

MOST_WORDS = 30
MOST_BLOCKED = 50


def statistics_view(figures: Statistics) -> View:
    lines = [
        "<b>統計</b>",
        f"保存中的評論：{figures.reviews:,} 則",
        f"使用者：{figures.users:,} 人",
        f"投票：{figures.votes:,} 票（修正 {figures.corrections:,}、確認 {figures.votes - figures.corrections:,}）",
        f"修正票佔所有投票：{_share(figures.corrections, figures.votes)}",
        f"累計給出的答案：{figures.answers:,} 個（{figures.answers_corrected:,} 個被修正）",
        f"被修正的答案佔所有答案：{_share(figures.answers_corrected, figures.answers)}",
        f"待審核：{figures.queue:,} 項",
    ]
    if figures.most_corrected:
        lines += ["", "<b>最常被修正的詞</b>"]
        lines += [f"{verbatim(word)}：{count:,} 次" for word, count in figures.most_corrected]
    return View("\n".join(lines))


def learning_view(teaching: Teaching) -> View:
    words = sorted(teaching.words, key=lambda word: (-word.changed, -word.examples))
    lines = [f"學習完成，共 {len(teaching.examples):,} 個範例，現在就會生效。", "", *map(_learned, words[:MOST_WORDS])]
    if len(words) > MOST_WORDS:
        lines.append(f"…另有 {len(words) - MOST_WORDS:,} 個詞")
    return View("\n".join([*lines, "", "用 /learn undo 可以復原。"]))


def blocked_view(blocked: Sequence[int], pseudonym: Callable[[int], str]) -> View:
    if not blocked:
        return View(texts.NOBODY_BLOCKED)
    keyboard = [[button(f"解除封鎖 {pseudonym(user)}", Action.UNBLOCK, user)] for user in blocked[:MOST_BLOCKED]]
    return View(f"已封鎖 {len(blocked):,} 人。點一個來解除，或用 /unblock 加上 ID 或代號。", keyboard)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "—"


def _learned(word: WordReport) -> str:
    added = [f"{word.examples:,} 個範例，{word.changed:,} 個答案改變"] if word.examples else []
    dropped = [f"移除 {word.dropped:,} 個舊範例"] if word.dropped else []
    line = f"{verbatim(word.word, 20)}：{'，'.join(added + dropped)}"
    if word.accuracy_before is None or word.accuracy_after is None:
        return line
    return f"{line}；交叉驗證正確率 {word.accuracy_before:.0%} → {word.accuracy_after:.0%}"
